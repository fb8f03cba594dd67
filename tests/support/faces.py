"""Faces of many builds, as plain vector art and as results."""

from functools import cache

from bauform import Settings, abstract
from bauform.files.artworks import artworks_of
from bauform.files.document import Document
from support.drawing import art, root_of, svg

HEAD = '<circle cx="64" cy="64" r="58" fill="#f7c531"/>'
SMILE = '<path d="M40 84q24 22 48 0" fill="none" stroke="#432" stroke-width="6" stroke-linecap="round"/>'


def pair(markup):
    return f'<g>{markup}</g><g transform="matrix(-1 0 0 1 128 0)">{markup}</g>'


DOT = '<ellipse cx="44" cy="52" rx="7" ry="10" fill="#432"/>'
CLOSED = '<path d="M34 52q10 9 20 0" fill="none" stroke="#432" stroke-width="4"/>'
BROW = '<path d="M32 36q10-8 22-2" fill="none" stroke="#432" stroke-width="3"/>'
EYES = {
    "dots": pair(DOT),
    "closed under brows": pair(CLOSED + BROW),
    "wink": DOT + CLOSED.replace("M34", "M74"),
    "two colors": DOT.replace("#432", "#0c0") + DOT.replace("#432", "#00f").replace("44", "84"),
    "white, iris, glint and lid": pair(
        '<circle cx="44" cy="52" r="14" fill="#fff"/><circle cx="45" cy="54" r="8" fill="#147"/>'
        '<circle cx="47" cy="53" r="2" fill="#fff"/><rect x="28" y="35" width="32" height="9" fill="#f7c531"/>'
    ),
    "sunglasses": '<path d="M20 42h88v6l-6 16H74l-6-16h-8l-6 16H26l-6-16Z" fill="#111"/>',
}


def face(eyes="dots", more=""):
    return HEAD + EYES[eyes] + SMILE + more


def drawn(body):
    """Plain vector art as a composition."""
    document = Document(root_of(svg(body)))
    return artworks_of([document.root], document)[0].composition


@cache
def result(name):
    return abstract(art(name), Settings(time_limit=600))


def with_role(composition, role):
    return [shape for shape in composition.shapes if shape.tags.role == role]
