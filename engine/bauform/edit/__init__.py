"""From compositions to changed compositions, by geometry alone."""
