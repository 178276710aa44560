"""What the brain learned from one person's words. Call these inside `changing()`."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.text import Truncator

from avatars.chat.privacy.quotations import GAP, quotations_erase
from brainhub.brain.learning.examples import examples_add, examples_prepare, examples_remove
from brainhub.brain.learning.insights import insight_revise
from brainhub.brain.learning.skills import NAME_FROM_REQUEST
from brainhub.brain.models import Example, Feedback, Holding, Insight, Layer, Version
from brainhub.brain.sharing.queueing import spread_soon
from brainhub.brain.sharing.withdrawal import descendants, insight_close
from brainhub.brain.texts import text_key
from brainhub.language.privacy import scrub
from brainhub.tenants.models import EndUser

OPENING = 300


def opening_of(reply: str, length: int = OPENING) -> str:
    """The start of an expert's reply, to stand in for a name or an example that was somebody else's words."""
    return Truncator(" ".join(reply[: 4 * length].split())).chars(length)


def versions_worded_by(corrections: QuerySet[Feedback]) -> QuerySet[Version]:
    """The replies that are end users' corrections, accepted as they were written."""
    accepted = corrections.filter(review=Feedback.Review.ACCEPTED).values_list("correction", "created_at")
    written = {text_key(words): at for words, at in accepted.order_by("-created_at")}
    same = Version.objects.filter(text_key__in=written, insight__layer=Layer.SKILL)
    # Where an expert had written the same before, the words are the expert's.
    earlier = {key for key, at in same.values_list("text_key", "created_at") if at < written[key]}
    return same.exclude(text_key__in=earlier)


def lessons_unlearn(end_user: EndUser) -> None:
    """Their requests and corrections leave every mind. The replies that experts wrote stay."""
    examples = Example.objects.filter(end_user=end_user)
    touched = list(Insight.objects.filter(holdings__examples__end_user=end_user).values_list("pk", flat=True))
    named = Version.objects.filter(named_by=end_user)
    # A thought is named by the words that its skills' requests share.
    thoughts = Insight.objects.filter(pk__in=touched, layer=Layer.THOUGHT).exclude(signature="")
    phrases = [*examples.values_list("text", flat=True), *named.values_list("name", flat=True)]
    quotations_erase([*phrases, *map(scrub, phrases)], since=end_user.created_at)

    _corrections_unlearn(end_user)
    lessons_erase(thoughts.values_list("pk", flat=True))
    examples_remove(Q(end_user=end_user))
    for version in named:
        named.filter(pk=version.pk).update(name=opening_of(version.text, NAME_FROM_REQUEST) or GAP, named_by=None)
        # Processes read a lesson again only if its holding has changed.
        Holding.objects.filter(version=version).update(changed_at=timezone.now())
    own = Holding.objects.filter(insight__in=touched, insight__layer=Layer.SKILL, transfer=None, closed_at=None)
    for skill in own.exclude(Exists(Example.objects.filter(holding=OuterRef("pk"), positive=True))):
        # A skill with no example would be withdrawn, and the expert's reply with it.
        examples_add(skill, examples_prepare([opening_of(skill.version.text)]))
    if touched:
        spread_soon()


def lessons_erase(insight_ids: Iterable[UUID]) -> None:
    """Deletes insights from every mind, with what was derived from them and wherever they were quoted."""
    ids = set(insight_ids)
    insights = Insight.objects.filter(pk__in=ids | descendants(ids))
    for insight in insights:
        insight_close(insight)
        # A thought's text is the steps that its skills share, which are the expert's words.
        fields = ("name",) if insight.layer == Layer.THOUGHT else ("name", "text")
        words = {each for row in insight.versions.values_list(*fields) for each in row}
        quotations_erase(words, since=insight.created_at)
    insights.delete()


def _corrections_unlearn(end_user: EndUser) -> None:
    """A skill that one of their corrections made is deleted, and one that it rewrote says what it said before."""
    corrections = Feedback.objects.filter(author=end_user, review=Feedback.Review.ACCEPTED)
    theirs = Version.objects.filter(pk__in=list(versions_worded_by(corrections).values_list("pk", flat=True)))
    for insight in Insight.objects.filter(pk__in=theirs.values("insight")):
        own = theirs.filter(insight=insight)
        if not (clean := insight.versions.exclude(pk__in=own).order_by("number").last()):
            lessons_erase([insight.pk])
            continue
        quotations_erase(own.values_list("text", flat=True), since=end_user.created_at)
        # Only what was derived while it had their words: an edit withdraws the rest.
        later = Insight.objects.filter(
            pk__in=descendants([insight.pk]), created_at__gte=own.earliest("number").created_at
        )
        lessons_erase(later.values_list("pk", flat=True))
        if holding := Holding.objects.filter(version__in=own, transfer=None, closed_at=None).first():
            insight_revise(holding, text=clean.text)
            spread_soon()
        own.update(text=clean.text, text_key=clean.text_key)
    # Accepting a correction copies it into the expert's own feedback.
    copied = corrections.filter(experience=OuterRef("experience"), correction=OuterRef("correction"))
    Feedback.objects.filter(Exists(copied), by_expert=True).delete()
