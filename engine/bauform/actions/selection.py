"""Abstract, Variants and Refine on the selection in a document."""

from dataclasses import replace
from typing import Literal

import numpy as np

from bauform.actions.abstraction import job_for, job_for_set
from bauform.actions.lanes import abstracted_together
from bauform.actions.refining import refine_group
from bauform.actions.subjects import Renderer, Subject, selected, subjects_of
from bauform.actions.varying import variant_name, variants
from bauform.errors import BauformError
from bauform.files.document import Document
from bauform.files.images import put_away
from bauform.files.markup import (
    LABEL,
    Element,
    matrix_text,
    name_of,
    own_style,
    set_style,
    title_of,
    transform_of,
)
from bauform.files.paths import contours_of
from bauform.files.reader import SHAPE_ELEMENTS, data_of, frame_of
from bauform.files.results import CUT_SHORT, fill_result, grid_places, was_edited
from bauform.files.tags import is_result
from bauform.files.writer import new_group
from bauform.fit.deadline import Deadline
from bauform.parts.sets import agreeing
from bauform.settings import Settings, Style
from bauform.shapes.curves import Outline
from bauform.shapes.pose import Affine

Original = Literal["hide", "beside", "delete"]


class Selection:
    """One run: a document, what is selected in it, and one deadline for all of that."""

    def __init__(self, document: Document, ids: list[str], render: Renderer, seconds: float) -> None:
        self.document, self._render, self._deadline = document, render, Deadline(seconds)
        self._elements = selected(document, ids)

    def abstract(self, settings: Settings, original: Original = "hide", focus: bool = False) -> None:
        """With `focus`, the selected plain shapes are not abstracted but mark where the detail goes."""
        job = job_for(settings)
        markers = [each for each in self._elements if focus and name_of(each) in SHAPE_ELEMENTS]
        subjects = subjects_of([each for each in self._elements if each not in markers], self.document, self._render)
        if len(subjects) > 1:
            job = job_for_set(job, (subject.placed.picture for subject in subjects))
        tasks = [(each.placed.picture, replace(job, focus=self._outlines_on(each, markers))) for each in subjects]
        compositions = abstracted_together(tasks, self._deadline.seconds_left)
        for subject, composition in zip(
            subjects, agreeing(compositions) if subjects[1:] and settings.method == "fit" else compositions, strict=True
        ):
            name = title_of(subject.element)
            group = self._regroup(subject) if subject.is_result else self._group_over(subject, original)
            source = "" if original == "delete" and not subject.is_result else f"#{subject.source.get('id')}"
            fill_result(group, composition, self.document, name, source, settings)
        for subject in subjects:
            if not subject.is_result and original != "beside":
                put_away(subject.element, self.document, delete=original == "delete")
        self.document.drop_unused_definitions()

    def variants(self, settings: Settings, counts: list[int], styles: list[Style]) -> None:
        """Lays the variants in rows to the right of the selection, which stays as it is."""
        subjects = subjects_of(self._elements, self.document, self._render)
        boxes = [self._page_box(subject) for subject in subjects]
        corner = complex(
            max((low + size).real + size.real / 8 for low, size in boxes), min(low.imag for low, _ in boxes)
        )
        for (subject, seconds), (low, size) in zip(self._deadline.shared_by(subjects), boxes, strict=True):
            results = variants(subject.placed.picture, replace(settings, time_limit=seconds), counts, styles)
            *places, below = grid_places(size, len(results) + 1, len(counts))
            name = title_of(subject.element).removesuffix(CUT_SHORT)
            for (used, composition), place in reversed(list(zip(results, places, strict=True))):
                group = self._new_group(subject, corner + place - low)
                self.document.name_afresh(group, "variant")
                fill_result(
                    group, composition, self.document, variant_name(name, used), f"#{subject.source.get('id')}", used
                )
            corner += below

    def refine(self, recolor: bool) -> None:
        if not (groups := list(filter(is_result, self._elements))):
            raise BauformError("Select a result of Abstract first.")
        for subject, seconds in self._deadline.shared_by(subjects_of(groups, self.document, self._render)):
            refine_group(subject.element, self.document, subject.placed.picture, recolor, seconds)

    def _parent_to_page(self, subject: Subject) -> Affine:
        return self.document.to_page(subject.element.getparent())

    def _place_of(self, subject: Subject) -> Affine:
        """From the picture's pixels to the parent's coordinates; for a result, where it now lies."""
        if not subject.is_result:
            return subject.placed.to_parent
        (width, height), picture = frame_of(subject.element, self.document), subject.placed.picture
        return transform_of(subject.element) @ Affine(width / picture.width, 1j * height / picture.height)

    def _page_box(self, subject: Subject) -> tuple[complex, complex]:
        """The corner and the size."""
        width, height = subject.placed.picture.width, subject.placed.picture.height
        corners = (self._parent_to_page(subject) @ self._place_of(subject)).points(
            np.array([0, width, 1j * height, width + 1j * height])
        )
        return complex(corners.real.min(), corners.imag.min()), complex(np.ptp(corners.real), np.ptp(corners.imag))

    def _outlines_on(self, subject: Subject, markers: list[Element]) -> tuple[Outline, ...]:
        """In its pixels."""
        to_pixels = (self._parent_to_page(subject) @ self._place_of(subject)).inverse()
        return tuple((to_pixels @ self.document.to_page(each)).contours(contours_of(data_of(each))) for each in markers)

    def _new_group(self, subject: Subject, shift: complex = 0) -> Element:
        """An empty result just above the subject, moved from it by `shift` on the page."""
        to_page, group = self._parent_to_page(subject), new_group()
        moved = to_page.inverse() @ Affine(origin=shift) @ to_page if shift else Affine()
        group.set("transform", matrix_text(moved @ self._place_of(subject)))
        subject.element.addnext(group)
        return group

    def _group_over(self, subject: Subject, original: Original) -> Element:
        size = self._page_box(subject)[1]
        group = self._new_group(subject, grid_places(size, 2, 2)[1] if original == "beside" else 0)
        # Inkscape selects the same ids again after a run, so the result takes the id over.
        self.document.hand_over_id(subject.element, group)
        return group

    def _regroup(self, subject: Subject) -> Element:
        """An untouched result is emptied for the new one. An edited one stays, beneath it."""
        group = subject.element
        if was_edited(group, self.document):
            self.document.hand_over_id(group, fresh := self._new_group(subject))
            group.set(LABEL, f"{title_of(group)}, edited")
            return fresh
        if frame_of(group, self.document) != (subject.placed.picture.width, subject.placed.picture.height):
            group.set("transform", matrix_text(self._place_of(subject)))
        del group[:]
        if (own_style(group, "clip-path") or "").startswith("url(#bf-"):
            set_style(group, "clip-path", None)
        return group
