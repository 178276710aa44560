from collections.abc import Sequence
from typing import Any

from django.db import transaction

from brainhub.brain.learning.skills import skill_edit, skill_teach
from brainhub.brain.models import Holding, Mind
from brainhub.tenants.actors import Actor


@transaction.atomic
def skill_add(*, actor: Actor, mind: Mind, counter_examples: Sequence[str] = (), **fields: Any) -> Holding:
    """Teaches a skill together with its counter-examples. `fields` are those of `skill_teach`."""
    skill = skill_teach(actor=actor, mind=mind, **fields)
    if counter_examples:
        return skill_edit(actor=actor, insight=skill.insight, counter_examples=counter_examples)
    return skill
