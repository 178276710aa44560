"""Benchmarks of the central brain. docs/brain-figures.md gives their methods and results."""
