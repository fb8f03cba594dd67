"""A repeat as a pattern, which Inkscape lists under Fill and Stroke."""

import copy

from lxml import etree

from bauform.files.document import Document, references_in
from bauform.files.markup import LABEL, Element, detach, new_element, number
from bauform.files.tags import TAG_NAMES
from bauform.shapes.shape import Composition

_TAGS = ("class", "id", *(f"data-{name}" for name in TAG_NAMES))


def define_pattern(group: Element, composition: Composition, document: Document, name: str) -> None:
    size = {"width": number(composition.width), "height": number(composition.height)}
    pattern = new_element("pattern", {"patternUnits": "userSpaceOnUse", **size, LABEL: name})
    pattern.set(
        "patternTransform",
        f"scale({number(0.25 * abs(document.viewport) / abs(complex(composition.width, composition.height)), 6)})",
    )
    pattern.extend(map(copy.deepcopy, group))
    etree.strip_attributes(pattern, *_TAGS)
    document.define(pattern, "bauform-repeat")
    group.set("data-pattern", pattern.get("id", ""))


def drop_pattern(group: Element, document: Document) -> None:
    """The group's own, unless something is filled with it."""
    name = group.get("data-pattern", "")
    if (pattern := document.find(name)) is not None and all(each != name for *_, each in references_in(document.root)):
        detach(pattern)
