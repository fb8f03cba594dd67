"""The layout families. To add one, write a module with a `FAMILY`, and name it in `settings.Layout`."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from bauform.layouts.board import Board


class Family(NamedTuple):
    draw: Callable[[Board], None]
    margin: float = 0.0
    """The share of the page's shorter side that it likes to leave free."""
    title_room: float = 0.0
    """The share of the page's height that it leaves for type, even when there is no title."""
    weaves: bool = False
    """Whether it steps around obstacles by itself."""
    overlays: bool = False
    """Whether, for symmetry, its twin lies over it rather than beside it."""
    needs: tuple[str, ...] = ()
    """The kinds without which a seed does not pick it."""


def family_named(name: str) -> Family:
    return import_module(f"{__name__}.{name}").FAMILY
