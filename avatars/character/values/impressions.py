"""A conclusion that is reached repeatedly becomes an impression."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from avatars.character.models import Inkling
from avatars.memory.facts import impression_note
from avatars.memory.models import Episode
from avatars.memory.owners import Owner

TOPIC = "impression/"  # Sets its facts apart from those that the user stated.
LONGEST = 180
MOST_AT_ONCE = 10


def conclusions_note(*, owner: Owner, episode: Episode, topics: Sequence[str]) -> None:
    """A conclusion counts once for each conversation and day. Call it in a transaction."""
    wanted = list(dict.fromkeys(topic[:LONGEST] for topic in topics))[:MOST_AT_ONCE]
    day = episode.local_time.date()
    inklings = owner.rows(Inkling).filter(topic__in=wanted).select_related("episode").defer("episode__vector")
    earlier = {each.topic: each for each in inklings}
    Inkling.objects.bulk_create(
        Inkling(**owner.fields, episode=episode, topic=topic, day=day) for topic in wanted if topic not in earlier
    )
    for topic, first in earlier.items():
        if (first.conversation_id, first.day) != (owner.conversation_id, day):
            text = _("This has come up more than once: %(topic)s.") % {"topic": topic}
            impression_note(owner=owner, topic=TOPIC + topic, text=text, episodes=[first.episode, episode])
            first.delete()  # So that an impression which the user deletes has to be earned again.
