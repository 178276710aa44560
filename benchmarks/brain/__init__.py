"""Benchmarks of the central brain. docs/benchmarks/brain.md gives their methods and results."""
