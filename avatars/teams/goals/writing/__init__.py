"""The goal `write`, and what `study` shares with it: the material and the finished piece. See docs/goals.md."""
