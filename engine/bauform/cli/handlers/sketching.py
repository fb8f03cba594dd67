"""The dialogs Tidy and Recognize."""

from bauform.actions.recognizing import label_sketch, read_recognizer, recognize_elements
from bauform.actions.tidying import tidy_elements
from bauform.cli.request import Click


def tidy(click: Click) -> str:
    left = tidy_elements(click.document, click.selected("some pencil strokes"), "The selection")
    return f"Left as they are, since they are empty, filled or linked to: {', '.join(left)}." if left else ""


def recognize(click: Click) -> None:
    selected, recognizer = click.selected("a pencil sketch"), read_recognizer(click.file("model"))
    for each in recognize_elements(click.document, selected, recognizer, "The selection"):
        label_sketch(each, click.document, click.is_on("captions", True))
