"""The dialog Tidy."""

from bauform.actions.tidying import tidy_elements
from bauform.cli.request import Click


def tidy(click: Click) -> str:
    left = tidy_elements(click.document, click.selected("some pencil strokes"), "The selection")
    return f"Left as they are, since they are empty, filled or linked to: {', '.join(left)}." if left else ""
