"""Figures for the sieve: `python -m benchmarks.beliefs FOLDER`."""
