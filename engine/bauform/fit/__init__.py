"""From a bitmap to a composition."""
