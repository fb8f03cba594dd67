"""Pairs of drawings that are hard to morph."""

from support.drawing import svg
from support.faces import face

LINE = 'fill="none" stroke="#123" stroke-width="7" stroke-linecap="round" stroke-linejoin="round"'
DISC, SQUARE = (
    '<circle cx="52" cy="52" r="36" fill="#d22"/>',
    '<rect x="44" y="44" width="66" height="66" fill="#14a"/>',
)
STOPS = '<stop stop-color="#fc0"/><stop offset="1" stop-color="#d13"/>'
DOTS = "".join(
    f'<circle cx="{14 + 20 * (at % 6)}" cy="{20 + 22 * (at // 6)}" r="8" fill="#{at % 9}4{9 - at % 7}"/>'
    for at in range(30)
)

PAIRS = {
    "ring to frame": (
        svg('<circle cx="64" cy="64" r="40" fill="none" stroke="#111" stroke-width="18"/>'),
        svg('<path d="M14 14H114V114H14ZM34 34H94V94H34Z" fill-rule="evenodd" fill="#d22"/>'),
    ),
    "arc to zigzag": (
        svg(f'<path d="M20 80A45 45 0 0 1 108 80" {LINE}/>'),
        svg(f'<polyline points="110,40 88,90 64,40 40,90 18,40" {LINE}/>'),
    ),
    "depths swap": (svg(DISC + SQUARE), svg(SQUARE + DISC)),
    "three to thirty": (svg(DISC + SQUARE + '<path d="M10 120H50L30 90Z" fill="#fc0"/>'), svg(DOTS)),
    "face to face": (svg(face("white, iris, glint and lid")), svg(face("wink"))),
    "gradients and a ground": (
        svg(
            f'<linearGradient id="g" y2="1">{STOPS}</linearGradient>'
            '<rect x="9" y="30" width="100" height="50" fill="url(#g)"/>'
        ),
        svg(
            f'<radialGradient id="g">{STOPS}</radialGradient><rect width="128" height="128" fill="#024"/>'
            + DISC.replace("#d22", "url(#g)")
        ),
    ),
    "outlines, clips and opacity": (
        svg(f'<g stroke="#000" stroke-width="5" stroke-dasharray="9 4">{SQUARE}</g><g opacity=".5">{DISC}</g>'),
        svg(f'<clipPath id="c">{DISC}</clipPath><g clip-path="url(#c)">{SQUARE}</g><path d="M9 120L60 100" {LINE}/>'),
    ),
    "small to large": (
        svg('<path d="M2 22H22L12 3Z"/>', 24, 24),
        svg('<circle cx="600" cy="500" r="300"/>', 1024, 1024),
    ),
}
