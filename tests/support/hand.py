"""Strokes as an unsteady hand draws them."""

import itertools

import numpy as np


def through(*corners, seed=0, wobble=1.2):
    points = np.concatenate(
        [np.linspace(a, b, 14, endpoint=False) for a, b in itertools.pairwise(corners)] + [[corners[-1]]]
    )
    return shaken(points, seed, wobble)


def around(center, radius, start=0.0, sweep=6.5, seed=0, wobble=1.2):
    return shaken(center + radius * np.exp(1j * np.linspace(start, start + sweep, 50)), seed, wobble)


def shaken(points, seed, wobble):
    knots = np.random.default_rng(seed).normal(0, wobble, (9, 2)) @ [1, 1j]
    return points + np.interp(np.linspace(0, 8, len(points)), np.arange(9), knots)


def pairs(points):
    return np.column_stack((points.real, points.imag))


def path(points, more='fill="none" stroke="#14a" stroke-width="2"'):
    return f'<path d="M{" ".join(f"{each.real:.2f},{each.imag:.2f}" for each in points)}" {more}/>'


def smiley():
    eyes = [around(44 + 50j, 6, wobble=0.2), around(84 + 52j, 5, seed=1, wobble=0.2)]
    return [around(64 + 64j, 54), *eyes, around(64 + 64j, 32, 0.6, 1.9, wobble=0.4)]
