"""The dialogs Split, Flatten, Outline and Clean."""

from bauform.actions.cleaning import clean_elements
from bauform.actions.flattening import flatten_elements
from bauform.actions.outlining import outline_elements
from bauform.cli.request import Click
from bauform.errors import BauformError
from bauform.settings import OUTLINE_COLOR, OUTLINE_WIDTH


def split(click: Click) -> None:
    from bauform.actions.splitting import split_elements

    split_elements(click.document, click.selected("a bitmap with several stickers on it"))


def flatten(click: Click) -> None:
    flatten_elements(click.document, click.selected("a drawing"), "The selection")


def outline(click: Click) -> None:
    width, color = float(click.controls.get("width", OUTLINE_WIDTH)), click.controls.get("color", OUTLINE_COLOR)
    outline_elements(click.document, click.selected("a drawing"), width, color)


def clean(click: Click) -> None:
    if not clean_elements(click.document, click.selected() or [click.document.root]):
        raise BauformError("There is no hidden original to delete.")
