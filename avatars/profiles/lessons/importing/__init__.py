"""Lessons from files: question-and-answer sheets and transcripts."""
