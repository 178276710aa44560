"""The goal `study`. See docs/goals.md."""
