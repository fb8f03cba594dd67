"""Abstract by a trained network: its raw prediction, or that polished by the fitter with its slots kept."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from bauform.files.storage import read_file
from bauform.fit.fitter import fit_picture
from bauform.fit.job import Job
from bauform.network.model import FACES, Model
from bauform.parts.pairing import NEVER, cheapest_pairs, traits_of, unlikeness
from bauform.parts.roles import with_parts
from bauform.parts.view import View
from bauform.settings import Settings
from bauform.shapes.picture import Picture
from bauform.shapes.shape import Composition, Tags

_NEEDS_THE_FITTER = ("kinds", "palette", "background", "mirror", "gradients", "trace")
_UNSEEN = 0.03


def read_model(name: str) -> Model:
    """Without a name, the shipped one."""
    path = Path(name).expanduser() if name else FACES
    return Model.from_bytes(read_file(path), str(path))


def predicted(picture: Picture, job: Job, seconds: float) -> Composition:
    model, settings = read_model(job.settings.model), job.settings
    budget = model.slots if settings.shapes == "auto" else min(settings.shapes, model.slots)
    raw = model.predict(picture)
    seen = _most_visible(raw, budget)
    if settings.effort == "preview" and all(
        getattr(settings, name) == getattr(Settings, name) for name in _NEEDS_THE_FITTER
    ):
        result, slots = with_parts(seen), [shape.tags.slot for shape in seen.shapes]
    else:
        job = replace(job, settings=replace(settings, shapes=budget), start=seen.shapes)
        result = with_parts(fit_picture(picture, job, seconds))
        slots = _slots_like(result, _expected(raw, model))
    shapes = (
        shape.tagged(model.parts.get(slot, shape.tags._replace(slot=slot)))
        for shape, slot in zip(result.shapes, slots, strict=True)
    )
    return replace(result, shapes=tuple(shapes), set_name=raw.set_name)


def _most_visible(raw: Composition, count: int) -> Composition:
    """Without the slots that change nothing in this picture."""
    shapes = list(raw.shapes)
    while shapes:
        view = View(replace(raw, shapes=tuple(shapes)), 96)
        everything, shown = range(len(shapes)), view.colors[view.top]
        changes = (
            np.linalg.norm(view.colors[view.painted(each for each in everything if each != at)] - shown, axis=2)
            for at in everything
        )
        effects = [np.maximum(each - _UNSEEN, 0).sum() for each in changes]
        if min(effects) > 0.3 and len(shapes) <= count:
            break
        del shapes[int(np.argmin(effects))]
    return replace(raw, shapes=tuple(shapes))


def usual_parts(predictions: Sequence[Composition]) -> dict[int, Tags]:
    """The slots that stand for one part of a face in most of the predictions that have it, if a third do."""
    faces = [with_parts(_most_visible(each, len(each.shapes))) for each in predictions]
    votes = Counter(
        shape.tags for each in faces for shape, leads in zip(each.shapes, traits_of(each).leads, strict=True) if leads
    )
    totals = Counter(tags.part for tags in votes.elements())
    return {
        tags.slot: tags
        for tags, count in reversed(votes.most_common())
        if count > max(totals[tags.part] / 2, len(faces) / 3)
    }


def _expected(raw: Composition, model: Model) -> Composition:
    """With the parts that its slots stand for: a rough prediction often hides them from the search for roles."""
    if not (known := model.usual | model.parts):
        return with_parts(raw)
    return replace(raw, shapes=tuple(each.tagged(known.get(at, each.tags)) for at, each in enumerate(raw.shapes)))


def _slots_like(result: Composition, raw: Composition) -> list[int]:
    """Each shape takes the slot of the predicted one that it is most like."""
    pairs = cheapest_pairs(unlikeness(traits_of(result), traits_of(raw)), NEVER)
    spare = iter(range(len(raw.shapes), len(raw.shapes) + len(result.shapes)))
    return [pairs[at] if at in pairs else next(spare) for at in range(len(result.shapes))]
