"""Tidy: from pen strokes to shapes."""
