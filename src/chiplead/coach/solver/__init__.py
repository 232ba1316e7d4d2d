"""The sums behind the advice, compiled with Numba. The way in is `solve.solve`."""
