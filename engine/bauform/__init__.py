"""Turns bitmaps into a few clean, editable, tagged primitives."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bauform.actions.abstraction import abstract, refine, variants
    from bauform.actions.batch import abstract_files
    from bauform.actions.editing import recolor, replace, tag
    from bauform.actions.evaluation import Scores, evaluate
    from bauform.actions.finishing import clean_files, flatten_files, outline_files
    from bauform.actions.generation import generate
    from bauform.actions.health import Check, doctor
    from bauform.actions.installing import install
    from bauform.actions.interpolation import animate, interpolate
    from bauform.actions.learning import label, train
    from bauform.actions.planning import Outcome
    from bauform.actions.recognizing import recognize
    from bauform.actions.splitting import split
    from bauform.actions.teaching import Accuracy, evaluate_recognizer, train_recognizer
    from bauform.actions.tidying import tidy
    from bauform.errors import BauformError
    from bauform.files.results import load, save, to_svg
    from bauform.parts.sets import agreeing
    from bauform.recognition.recognizer import Guess
    from bauform.settings import (
        GenerateSettings,
        InterpolateSettings,
        RecognizerSettings,
        ReplaceSettings,
        Settings,
        TrainSettings,
    )
    from bauform.shapes.paint import Color, Gradient, Hole
    from bauform.shapes.shape import Composition, Shape

__version__ = "0.1.0"
__all__ = [
    "Accuracy",
    "BauformError",
    "Check",
    "Color",
    "Composition",
    "GenerateSettings",
    "Gradient",
    "Guess",
    "Hole",
    "InterpolateSettings",
    "Outcome",
    "RecognizerSettings",
    "ReplaceSettings",
    "Scores",
    "Settings",
    "Shape",
    "TrainSettings",
    "abstract",
    "abstract_files",
    "agreeing",
    "animate",
    "clean_files",
    "doctor",
    "evaluate",
    "evaluate_recognizer",
    "flatten_files",
    "generate",
    "install",
    "interpolate",
    "label",
    "load",
    "outline_files",
    "recognize",
    "recolor",
    "refine",
    "replace",
    "save",
    "split",
    "tag",
    "tidy",
    "to_svg",
    "train",
    "train_recognizer",
    "variants",
]

_HOMES = {
    "actions.abstraction": ("abstract", "refine", "variants"),
    "actions.batch": ("abstract_files",),
    "actions.editing": ("recolor", "replace", "tag"),
    "actions.interpolation": ("animate", "interpolate"),
    "actions.generation": ("generate",),
    "actions.evaluation": ("Scores", "evaluate"),
    "actions.learning": ("label", "train"),
    "actions.tidying": ("tidy",),
    "actions.recognizing": ("recognize",),
    "actions.teaching": ("Accuracy", "evaluate_recognizer", "train_recognizer"),
    "recognition.recognizer": ("Guess",),
    "actions.finishing": ("clean_files", "flatten_files", "outline_files"),
    "actions.installing": ("install",),
    "actions.splitting": ("split",),
    "actions.planning": ("Outcome",),
    "parts.sets": ("agreeing",),
    "actions.health": ("Check", "doctor"),
    "errors": ("BauformError",),
    "files.results": ("load", "save", "to_svg"),
    "settings": (
        "GenerateSettings",
        "InterpolateSettings",
        "RecognizerSettings",
        "ReplaceSettings",
        "Settings",
        "TrainSettings",
    ),
    "shapes.paint": ("Color", "Gradient", "Hole"),
    "shapes.shape": ("Composition", "Shape"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # Imported on first use, so that each action pays only for what it needs.
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"bauform.{module}"), name)
        raise AttributeError(f"module 'bauform' has no attribute {name!r}")
