from django.db import models

from avatars.memory.models.base import Remembered


class Episode(Remembered):
    """What was said, and when."""

    message_id = models.CharField(max_length=255)  # A message's here, or the partner's own.
    speaker = models.CharField(max_length=255)
    text = models.TextField()
    at = models.DateTimeField()
    utc_offset = models.SmallIntegerField(default=0)  # In minutes, where it was said.
