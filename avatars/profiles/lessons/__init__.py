"""What an avatar is taught: skills, boundaries, imports, and what it still has to learn."""
