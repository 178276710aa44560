"""The second tier: the candidates that the same question gathered a moment ago.

Candidates depend on the completed question, on what the avatar knows and on whether a member asks, and on nothing else.
The key holds the mind's revision, so that any change of knowledge leaves the old entries unreachable.
"""

import hashlib
from contextlib import suppress

from django.core.cache import cache
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from redis import RedisError

from avatars.chat.answering.inquiry import Candidate, Citation, Inquiry

SECONDS = 300


def recall(inquiry: Inquiry) -> list[Candidate] | None:
    try:
        kept = cache.get(_key(inquiry))
    except RedisError:
        return None
    if kept is None:
        return None
    candidates, steps = kept
    inquiry.note("reflex", _("The same question was asked a moment ago, and nothing has been learned since."))
    for step in steps:
        inquiry.note(**step)
    return candidates


def keep(inquiry: Inquiry, candidates: list[Candidate], steps: list[dict[str, str]]) -> None:
    with suppress(RedisError):
        cache.set(_key(inquiry), (candidates, steps), SECONDS)


def _key(inquiry: Inquiry) -> str:
    knowledge = inquiry.repertoire
    # The fields stand for the release, whose pickles the next one may not read.
    parts: tuple = (knowledge.revision, knowledge.valid_until, get_language(), inquiry.question, Candidate.__slots__)
    parts += (inquiry.public, inquiry.avatar.strictness, inquiry.avatar.greeting, Citation.__slots__)
    return f"answer:{inquiry.avatar.tenant_id}:{inquiry.avatar.pk}:{hashlib.sha256(repr(parts).encode()).hexdigest()}"
