"""Tags on elements. Each is written twice, because only `class` survives all of Inkscape's operations."""

from bauform.errors import BauformError
from bauform.files.markup import Element, lineage

VERSION = 1
BACKGROUND, OUTLINE = "background", "outline"
TAG_NAMES = ("slot", "primitive", "part", "role")


def write_tags(element: Element, group: str, **tags: str) -> None:
    """Replaces Bauform's tags, and keeps the user's own classes."""
    tags = {name: value for name, value in tags.items() if value}
    for name in TAG_NAMES:
        element.attrib.pop(f"data-{name}", "")
    element.attrib.update({f"data-{name}": value for name, value in tags.items()})
    ours = [f"bf{VERSION}", *(f"bf-{name}-{value}" for name, value in ({"group": group} | tags).items() if value)]
    others = [word for word in element.get("class", "").split() if word != ours[0] and not word.startswith("bf-")]
    element.set("class", " ".join(others + ours))


def read_tag(element: Element, name: str) -> str:
    prefix = f"bf-{name}-"
    in_class = (word.removeprefix(prefix) for word in element.get("class", "").split() if word.startswith(prefix))
    return element.get(f"data-{name}") or next(in_class, "")


def is_result(element: Element) -> bool:
    version = element.get("data-bauform")
    if version not in (None, str(VERSION)):
        raise BauformError(f"This group is in format {version}, which is newer than this Bauform; update Bauform.")
    return version is not None


def result_around(element: Element) -> Element | None:
    """The result that an element is, or is a shape of."""
    if not (is_result(element) or read_tag(element, "group")):
        return None
    return next(filter(is_result, lineage(element)), None)
