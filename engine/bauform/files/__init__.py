"""SVG, bitmaps and palettes, in and out. Nothing else knows a file format."""
