"""The passage from one still to another."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bauform.morph.depth import Layer, covering_of, layers_of
from bauform.morph.outlines import Shares
from bauform.morph.paints import Ink, blended_inks
from bauform.morph.partners import Couple, Hosts, couples_of
from bauform.morph.tracks import Track, blended_poses
from bauform.shapes.extent import extent_of
from bauform.shapes.paint import CLEAR
from bauform.shapes.pose import Affine, Pose
from bauform.shapes.shape import Caption, Composition, Shape, Tags
from bauform.shapes.still import Still
from bauform.shapes.strokes import inked


class Passage:
    """Shapes blend in the first still's frame, so that the picture changes evenly whatever the frames' sizes."""

    def __init__(self, first: Still, second: Still, pins: Sequence[Couple] = ()) -> None:
        self.first, self.second = first, second
        a, b = first.composition, second.composition.transformed(_between(second.frame, first.frame))
        self._backdrops = a.backdrop, b.backdrop
        self._captions = a.captions, b.captions
        self._set_name = a.set_name if a.set_name == b.set_name else ""
        seen = [replace(each, shapes=tuple(map(inked, each.shapes))) for each in (a, b)]
        seen[1] = replace(seen[1], width=a.width, height=a.height)
        extents = [[extent_of(shape.outline()) for shape in each.shapes] for each in seen]
        couples = couples_of(seen[0], seen[1], pins)
        pairs = dict(each for each in couples if min(each) >= 0)
        leaving = Hosts(a, b, extents[0], extents[1], pairs)
        coming = Hosts(b, a, extents[1], extents[0], {j: i for i, j in pairs.items()})
        ends = [
            (a.shapes[i] if i >= 0 else coming.seed_of(j), b.shapes[j] if j >= 0 else leaving.seed_of(i))
            for i, j in couples
        ]
        self._tracks = list(itertools.starmap(Track, ends))

        indices = np.array(couples, int).reshape(-1, 2).T
        # The added row and column are for the index -1.
        coverings = [
            np.pad(covering_of(each.shapes), (0, 1))[np.ix_(at, at)] for each, at in zip(seen, indices, strict=True)
        ]
        ranks = np.ma.masked_less(indices / [[len(a.shapes) + 1], [len(b.shapes) + 1]], 0).mean(axis=0)
        areas = [sum(own[at].area for own, at in zip(extents, each, strict=True) if at >= 0) for each in couples]
        self._layers = layers_of(np.array(coverings), np.asarray(ranks), np.array(areas))
        self._tags = _tags_of(self._layers, ends)

    def stills(self, shares: Shares, fading: bool = True) -> list[Still]:
        """The ends are the very inputs. Without `fading`, a shape changes its depth at once, halfway."""
        between = iter(self.blends(shares[(shares > 0) & (shares < 1)], fading))
        return [self.first if share <= 0 else self.second if share >= 1 else next(between) for share in shares]

    def blends(self, shares: Shares, fading: bool = True) -> list[Still]:
        """With `fading`, all have the same shapes in the same order, with the same nodes."""
        a, b = self.first, self.second
        tracks = [track.shapes(shares) for track in self._tracks]
        backdrops: Sequence[Ink | None] = [None] * len(shares)
        if any(self._backdrops):
            backdrops = blended_inks(self._backdrops[0] or CLEAR, self._backdrops[1] or CLEAR, shares, Affine())
        places = blended_poses(Pose.of(a.place @ _around(a.frame)), Pose.of(b.place @ _around(b.frame)), shares)
        captions = _blended_captions(*self._captions, shares)
        stills = []
        for at, share in enumerate(shares.tolist()):
            end, frame = int(share >= 0.5), a.frame + share * (b.frame - a.frame)
            shapes = tuple(
                (layer.shown(tracks[layer.track][at], share) if fading else tracks[layer.track][at]).tagged(tags[end])
                for layer, tags in zip(self._layers, self._tags, strict=True)
                if fading or layer.end in (None, end)
            )
            composition = Composition(
                frame.real,
                frame.imag,
                shapes,
                backdrops[at],
                set_name=self._set_name,
                captions=tuple(each[at] for each in captions),
            )
            size = a.size + share * (b.size - a.size)
            stills.append(
                Still(
                    composition if a.frame == b.frame else composition.transformed(_between(a.frame, frame)),
                    places[at].affine @ _around(frame).inverse(),
                    a.corner + share * (b.corner - a.corner),
                    size,
                    abs((1 - share) * a.pixels * a.size + share * b.pixels * b.size) / abs(size),
                    a.clipped or b.clipped,
                    a.opacity + share * (b.opacity - a.opacity),
                )
            )
        return stills


def _blended_captions(first: Sequence[Caption], second: Sequence[Caption], shares: Shares) -> list[list[Caption]]:
    """The same text travels, and any other fades."""
    others = list(second)
    ends = []
    for caption in first:
        if twin := next((each for each in others if each.markup == caption.markup), None):
            others.remove(twin)
        ends.append((caption, twin or caption._replace(opacity=0)))
    ends += [(each._replace(opacity=0), each) for each in others]
    return [
        [
            Caption(
                a.markup,
                Affine(*((1 - t) * np.array(a.place) + t * np.array(b.place)).tolist()),
                a.opacity + t * (b.opacity - a.opacity),
            )
            for t in shares.tolist()
        ]
        for a, b in ends
    ]


def _around(frame: complex) -> Affine:
    """From a frame of unit size around the origin to this one."""
    return Affine.similarity(frame.real + frame.imag, frame / 2)


def _between(frame: complex, other: complex) -> Affine:
    return _around(other) @ _around(frame).inverse()


def _tags_of(layers: Sequence[Layer], ends: Sequence[tuple[Shape, Shape]]) -> list[tuple[Tags, Tags]]:
    """For each layer, its tags in the first half and in the second. Its slot stays, and is unique."""
    fresh = itertools.count(max((shape.tags.slot for each in ends for shape in each), default=0) + 1)
    owners: dict[int, Layer] = {}
    for layer in sorted(layers, key=lambda each: (each.is_upper, each.track)):
        slot = ends[layer.track][0].tags.slot
        owners[next(fresh) if slot < 0 or slot in owners else slot] = layer
    slots = {layer: slot for slot, layer in owners.items()}
    return [
        (first.tags._replace(slot=slots[layer]), second.tags._replace(slot=slots[layer]))
        for layer in layers
        for first, second in [ends[layer.track]]
    ]
