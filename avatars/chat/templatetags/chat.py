from django import template
from django.utils.translation import pgettext_lazy

from avatars.chat.doors import Door
from avatars.chat.models import Message
from avatars.chat.selectors import message_beliefs
from brainhub.brain.models import Feedback, Layer
from brainhub.tenants.end_users import own_end_user

register = template.Library()
register.filter("beliefs", message_beliefs)

STEPS = {
    "recall": pgettext_lazy("step of an answer", "Recall"),
    "guard": pgettext_lazy("step of an answer", "Guard"),
    "reflex": pgettext_lazy("step of an answer", "Reflex"),
    "gather": pgettext_lazy("step of an answer", "Gather"),
    "consult": pgettext_lazy("step of an answer", "Consult"),
    "choose": pgettext_lazy("step of an answer", "Choose"),
    "believe": pgettext_lazy("step of an answer", "Belief"),
    "word": pgettext_lazy("step of an answer", "Word"),
}


@register.filter
def step_label(step: str) -> str:
    return str(STEPS.get(step, step))


@register.filter
def layer_label(layer: str) -> str:
    return str(Layer(layer).label)


@register.simple_tag
def own_feedback(answer: Message, door: Door) -> Feedback | None:
    own = own_end_user(door.actor)
    given = answer.experience.feedback.all() if answer.experience else []
    return next((each for each in given if (each.author.kind, each.author.name) == (own["kind"], own["name"])), None)
