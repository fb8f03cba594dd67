"""What a document's style sheets say of its elements, as Illustrator's exports need."""

from functools import lru_cache

from lxml import etree


@lru_cache(maxsize=2)
def sheet_styles(root: etree._Element) -> dict[etree._Element, dict[str, str]]:
    """As the document was when first asked. What Bauform writes into such a document is inline, and outranks it."""
    if not (text := "\n".join(style.text or "" for style in root.iter("{*}style")).strip()):
        return {}
    import cssselect2
    import tinycss2

    matcher = cssselect2.Matcher()
    for rule in tinycss2.parse_stylesheet(text, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            found = (each for each in tinycss2.parse_blocks_contents(rule.content) if each.type == "declaration")
            values = {each.lower_name: tinycss2.serialize(each.value).strip() for each in found}
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude)
            except cssselect2.SelectorError:
                # CSS drops a rule whose selector it cannot read.
                continue
            for selector in selectors:
                matcher.add_selector(selector, values)
    return {
        each.etree_element: {name: value for *_, values in matches for name, value in values.items()}
        for each in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree()
        if (matches := matcher.match(each))
    }
