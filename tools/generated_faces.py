"""Faces of many builds and colors, as SVG, for the faces model to learn from."""

import colorsys
from random import Random


def _color(random: Random, light: float, hue: float | None = None) -> str:
    channels = colorsys.hls_to_rgb(random.random() if hue is None else hue, light, random.uniform(0.25, 1))
    return "#" + bytes(round(255 * each) for each in channels).hex()


def _line(data: str, ink: str, width: float) -> str:
    return f'<path d="{data}" fill="none" stroke="{ink}" stroke-width="{width}" stroke-linecap="round"/>'


def _oval(x: float, y: float, across: float, down: float, ink: str) -> str:
    return f'<ellipse cx="{x}" cy="{y}" rx="{across}" ry="{down}" fill="{ink}"/>'


def _eye(random: Random, ink: str) -> str:
    """Around the origin."""
    between, size = random.uniform, random.uniform(4, 8)
    pupil = _oval(between(-2, 2), between(-2, 2), size * 0.7, size * 0.7, ink)
    builds = (
        _oval(0, 0, size, size * between(1, 1.6), ink),
        _oval(0, 0, size * 1.3, size * 1.5, ink) + _oval(-2, -3, size / 2.5, size / 2.5, "#fff"),
        _oval(0, 0, size + 5, size + between(4, 7), "#fff") + pupil,
        _line(f"M{-size - 2} 0Q0 {between(-14, 12)} {size + 2} 0", ink, between(3, 5)),
        _line(f"M{-size} {-size}L{size} 0L{-size} {size}", ink, 4),
        f'<rect x="{-size - 4}" y="{-size}" width="{2 * size + 8}" height="{2 * size}" rx="3" fill="{ink}"/>',
    )
    return random.choices(builds, (5, 1.5, 3, 3, 0.7, 0.7))[0]


def _mouth(random: Random, ink: str) -> str:
    between, half = random.uniform, random.uniform(10, 27)
    grin = f'<path d="M{-half} -5A{half} {between(12, 20)} 0 0 0 {half} -5Z" fill="{ink}"/>'
    builds = (
        _line(f"M{-half} 0Q0 {between(-16, 22)} {half} {between(-3, 3)}", ink, between(3, 6)),
        grin,
        grin + f'<rect x="{-0.75 * half}" y="-3" width="{1.5 * half}" height="6" rx="2" fill="#fff"/>',
        grin + _oval(0, 11, 8, between(5, 10), _color(random, 0.6, 0.97)),
        _oval(0, 2, half / 2, between(6, 12), ink),
    )
    return random.choices(builds, (5, 2, 2, 1, 2))[0]


def generated_face(random: Random) -> str:
    between, chance = random.uniform, random.random
    is_dark = chance() < 0.08
    skin = _color(
        random, between(0.15, 0.3) if is_dark else between(0.48, 0.78), between(0.08, 0.15) if chance() < 0.5 else None
    )
    ink = _color(random, between(0.75, 0.95) if is_dark else between(0.05, 0.25))
    wide, high = between(38, 48), between(40, 48)
    corner = wide if chance() < 0.8 else between(10, 30)
    box = f'x="{-wide}" y="{-high}" width="{2 * wide}" height="{2 * high}"'
    head = f'<rect {box} rx="{corner}" ry="{corner * high / wide}" fill="{skin}"/>'
    apart, level = between(13, 21), between(-16, -1)
    eye = _eye(random, ink)
    side = _oval(0.75 * wide, -0.75 * high, 13, 14, _color(random, between(0.25, 0.6))) * (chance() < 0.2)
    cheek = _oval(apart + 10, level + 18, 8, 6, _color(random, 0.65, 0.98)) * (chance() < 0.2)
    brow = _line(f"M{apart - 6} {level - between(13, 20)}q7 -3 14 {between(-4, 6)}", ink, 3) * (chance() < 0.4)

    def paired(markup: str, other: str = "") -> str:
        return f'{markup}<g transform="scale(-1 1)">{other or markup}</g>'

    left, right = (
        f'<g transform="translate({apart} {level})">{each}</g>'
        for each in (eye, _eye(random, ink) if chance() < 0.1 else eye)
    )
    nose = _oval(0, level + 15, between(3, 7), 4, ink) * (chance() < 0.15)
    mouth = f'<g transform="translate(0 {level + between(24, 33)})">{_mouth(random, ink)}</g>'
    ground = random.choices(("none", "#fff", _color(random, between(0.1, 0.95))), (6, 3, 1))[0]
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-50 -50 100 100">'
        f'<path d="M-50-50H50V50H-50Z" fill="{ground}"/>'
        f'<g transform="rotate({random.gauss(0, 5)}) scale({between(0.92, 1.05)})">'
        f"{paired(side)}{head}{paired(cheek)}{paired(brow)}{paired(left, right)}{nose}{mouth}</g></svg>"
    )
