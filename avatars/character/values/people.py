"""What a user's memory says is good for them."""

from collections.abc import Sequence

from avatars.character.values.asking import parts_of
from avatars.character.values.impressions import TOPIC
from avatars.character.values.names import key_of
from avatars.character.values.utility import Person, Stance, Values
from avatars.memory.models import Fact
from avatars.memory.reading.claims import Claim


def person_of(values: Values, facts: Sequence[Fact], just_said: Sequence[Claim] = ()) -> Person:
    """Takes the oldest first, since the latest word on a taste stands."""
    told: list[Fact | Claim] = [*(fact for fact in facts if not fact.inferred), *just_said]

    def things(fact: Fact | Claim) -> list[str]:
        return parts_of(fact.value, lambda name: key_of(name) in values.names)

    likes = [fact for fact in told if fact.topic == "likes"]
    seeming = [fact.topic.removeprefix(TOPIC) for fact in facts if fact.inferred]
    return Person(
        tastes=[Stance(thing, -1 if fact.denied else 1) for fact in likes for thing in things(fact)],
        allergies=[thing for fact in told if fact.topic == "allergy" and not fact.denied for thing in things(fact)],
        impressions=[part for topic in seeming for part in topic.split(": ")],
    )
