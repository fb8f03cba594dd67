"""Interpolate: from two compositions to any number between them."""
