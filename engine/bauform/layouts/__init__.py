"""Generate: composed layouts from a seed."""
