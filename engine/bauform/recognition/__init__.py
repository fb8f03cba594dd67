"""From strokes to a name."""
