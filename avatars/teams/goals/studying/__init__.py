"""The goal `study`. See docs/studying.md."""
