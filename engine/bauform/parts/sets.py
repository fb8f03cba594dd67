"""Makes compositions agree: the same part has the same slot in each, and one ink one color."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bauform.parts.pairing import Traits, cheapest_pairs, traits_of, unlikeness
from bauform.shapes.colors import distances, to_lab
from bauform.shapes.paint import Color, Paint
from bauform.shapes.shape import Composition

_SAME_PART = 1.0
_SAME_INK = 0.02
_MOST_SLOTS = 2000


def agreeing(compositions: Sequence[Composition]) -> list[Composition]:
    traits = [traits_of(each) for each in compositions]
    slots = _shared_slots(traits)
    name = hashlib.sha256(repr([np.round(each.places, 3).tolist() for each in traits]).encode()).hexdigest()[:6]
    results = []
    for composition, own_slots, inks in zip(compositions, slots, _shared_inks(compositions), strict=True):
        shapes = tuple(
            replace(shape, tags=shape.tags._replace(slot=slot), paint=inks.get(shape.paint, shape.paint))
            for shape, slot in zip(composition.shapes, own_slots, strict=True)
        )
        backdrop = composition.backdrop and inks.get(composition.backdrop, composition.backdrop)
        results.append(replace(composition, shapes=shapes, backdrop=backdrop, set_name=name))
    return results


def _shared_slots(traits: list[Traits]) -> list[list[int]]:
    """Each slot is known by its first shape and the mean place and size of all that have joined it."""
    order = sorted(range(len(traits)), key=lambda at: (-traits[at].leads.sum(), -len(traits[at].kinds)))
    known, counts = traits_of(Composition(0, 0)), np.zeros(0)
    slots: list[list[int]] = [[] for _ in traits]
    for at in order:
        own = traits[at]
        costs = unlikeness(own, known)
        if (own.roles == "").all():
            # What is no face takes no slot that means an eye.
            costs[:, known.roles != ""] += _SAME_PART
        pairs = cheapest_pairs(costs, _SAME_PART if len(counts) < _MOST_SLOTS else 50.0)
        for shape, slot in pairs.items():
            counts[slot] += 1
            known.places[slot] += (own.places[shape] - known.places[slot]) / counts[slot]
            known.sizes[slot] += (own.sizes[shape] - known.sizes[slot]) / counts[slot]
        new = sorted(set(range(len(own.kinds))) - pairs.keys(), key=lambda shape: (not own.leads[shape], shape))
        pairs |= {shape: len(counts) + number for number, shape in enumerate(new)}
        known = Traits(*(np.concatenate((old, added[new])) for old, added in zip(known, own, strict=True)))
        counts = np.append(counts, np.ones(len(new)))
        slots[at] = [pairs[shape] for shape in range(len(pairs))]
    return slots


def _shared_inks(compositions: Sequence[Composition]) -> list[dict[Paint, Color]]:
    """The commonest of some near colors stands for them all, but two inks of one picture stay two."""
    used = [
        list(dict.fromkeys(p for p in (each.backdrop, *(s.paint for s in each.shapes)) if isinstance(p, Color)))
        for each in compositions
    ]
    colors = [color for color, _ in Counter(color for each in used for color in each).most_common()]
    lab, leaders, leader_of = to_lab(colors), list[int](), {}
    for at, color in enumerate(colors):
        apart = distances(lab[at : at + 1], lab[leaders])[0]
        if not leaders or apart.min() >= _SAME_INK:
            leaders.append(at)
        leader_of[color] = color if leaders[-1] == at else colors[leaders[apart.argmin()]]
    changes: list[dict[Paint, Color]] = []
    for own in used:
        taken, changed = set(own), dict[Paint, Color]()
        for color in own:
            if leader_of[color] not in taken:
                taken.add(changed.setdefault(color, leader_of[color]))
        changes.append(changed)
    return changes
