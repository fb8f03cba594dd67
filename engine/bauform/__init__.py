"""Turns bitmaps into a few clean, editable, tagged primitives."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bauform.actions.abstraction import abstract as abstract
    from bauform.actions.batch import abstract_files as abstract_files
    from bauform.actions.cleaning import clean_files as clean_files
    from bauform.actions.evaluation import Scores as Scores
    from bauform.actions.evaluation import evaluate as evaluate
    from bauform.actions.flattening import flatten_files as flatten_files
    from bauform.actions.generation import generate as generate
    from bauform.actions.health import Check as Check
    from bauform.actions.health import doctor as doctor
    from bauform.actions.installing import install as install
    from bauform.actions.interpolation import animate as animate
    from bauform.actions.interpolation import interpolate as interpolate
    from bauform.actions.learning import label as label
    from bauform.actions.learning import train as train
    from bauform.actions.outlining import outline_files as outline_files
    from bauform.actions.planning import Outcome as Outcome
    from bauform.actions.recognizing import recognize as recognize
    from bauform.actions.recoloring import recolor as recolor
    from bauform.actions.refining import refine as refine
    from bauform.actions.replacing import replace as replace
    from bauform.actions.splitting import split as split
    from bauform.actions.tagging import tag as tag
    from bauform.actions.teaching import Accuracy as Accuracy
    from bauform.actions.teaching import evaluate_recognizer as evaluate_recognizer
    from bauform.actions.teaching import train_recognizer as train_recognizer
    from bauform.actions.tidying import tidy as tidy
    from bauform.actions.varying import variants as variants
    from bauform.errors import BauformError as BauformError
    from bauform.files.results import load as load
    from bauform.files.results import save as save
    from bauform.files.results import to_svg as to_svg
    from bauform.parts.sets import agreeing as agreeing
    from bauform.recognition.recognizer import Guess as Guess
    from bauform.settings import GenerateSettings as GenerateSettings
    from bauform.settings import InterpolateSettings as InterpolateSettings
    from bauform.settings import RecognizerSettings as RecognizerSettings
    from bauform.settings import ReplaceSettings as ReplaceSettings
    from bauform.settings import Settings as Settings
    from bauform.settings import TrainSettings as TrainSettings
    from bauform.shapes.paint import Color as Color
    from bauform.shapes.paint import Gradient as Gradient
    from bauform.shapes.paint import Hole as Hole
    from bauform.shapes.shape import Composition as Composition
    from bauform.shapes.shape import Shape as Shape

__version__ = "0.1.0"
_HOMES = {
    "actions.abstraction": ("abstract",),
    "actions.batch": ("abstract_files",),
    "actions.cleaning": ("clean_files",),
    "actions.evaluation": ("Scores", "evaluate"),
    "actions.flattening": ("flatten_files",),
    "actions.generation": ("generate",),
    "actions.health": ("Check", "doctor"),
    "actions.installing": ("install",),
    "actions.interpolation": ("animate", "interpolate"),
    "actions.learning": ("label", "train"),
    "actions.outlining": ("outline_files",),
    "actions.planning": ("Outcome",),
    "actions.recognizing": ("recognize",),
    "actions.recoloring": ("recolor",),
    "actions.refining": ("refine",),
    "actions.replacing": ("replace",),
    "actions.splitting": ("split",),
    "actions.tagging": ("tag",),
    "actions.teaching": ("Accuracy", "evaluate_recognizer", "train_recognizer"),
    "actions.tidying": ("tidy",),
    "actions.varying": ("variants",),
    "errors": ("BauformError",),
    "files.results": ("load", "save", "to_svg"),
    "parts.sets": ("agreeing",),
    "recognition.recognizer": ("Guess",),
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
    __all__ = sorted(name for names in _HOMES.values() for name in names)

    def __getattr__(name: str) -> object:
        # Imported on first use, so that each action pays only for what it needs.
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"bauform.{module}"), name)
        raise AttributeError(f"module 'bauform' has no attribute {name!r}")
