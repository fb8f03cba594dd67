"""Lengths and page sizes as a designer writes them."""

import re

from bauform.errors import BauformError

PAPERS = {
    **{
        f"a{at}": size + "mm"
        for at, size in enumerate(("841x1189", "594x841", "420x594", "297x420", "210x297", "148x210", "105x148"))
    },
    "letter": "8.5x11in",
    "tabloid": "11x17in",
}
PX = {"": 1.0, "px": 1.0, "pt": 96 / 72, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96.0}
_LENGTH = rf"(\d+\.?\d*|\.\d+)\s*({'|'.join(PX)})"
_SIDES, _MOST_OBLONG = (8, 200_000), 20


def read_length(text: str, name: str) -> float:
    """In px."""
    if not (match := re.fullmatch(_LENGTH, text.strip().lower())):
        raise BauformError(f"{name} must be a length such as 12 (px) or 5mm, not {text!r}.")
    return float(match[1]) * PX[match[2]]


def read_size(text: str) -> tuple[complex, tuple[str, str]]:
    """In px, and as SVG's width and height."""
    words = text.strip().lower()
    paper, _, turn = words.partition("-")
    is_wide = paper in PAPERS and turn == "landscape"
    if not (
        match := re.fullmatch(rf"{_LENGTH}\s*[x\u00d7]\s*{_LENGTH}", PAPERS.get(paper if is_wide else words, words))
    ):
        raise BauformError(f"size must be like 800x600, 210x297mm, A3 or A4-landscape, not {text!r}.")
    width, height = (match[1] + (match[2] or match[4]), match[3] + (match[4] or match[2]))[:: -1 if is_wide else 1]
    return checked_size(complex(read_length(width, "size"), read_length(height, "size"))), (width, height)


def checked_size(size: complex) -> complex:
    short, long = sorted((size.real, size.imag))
    if not _SIDES[0] <= short <= long <= min(_SIDES[1], _MOST_OBLONG * short):
        raise BauformError(
            f"A layout's sides must be from {_SIDES[0]} to {_SIDES[1]} px, and at most {_MOST_OBLONG} to 1;"
            f" not {size.real:g} by {size.imag:g}."
        )
    return size
