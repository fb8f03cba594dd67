"""Trains Neural Primitive Assembly (Chen et al., ICCV 2023). It needs the `train` extra."""
