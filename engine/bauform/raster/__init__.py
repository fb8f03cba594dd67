"""Numba kernels. They see only arrays, and never branch on a kind."""
