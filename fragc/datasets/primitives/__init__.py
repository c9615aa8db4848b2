"""Building blocks for the generator's Numba kernels: random numbers, bit sets and raw bytes."""
