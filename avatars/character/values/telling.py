"""A weighing in words, as the avatar's own view."""

from collections.abc import Callable, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from avatars.character.values.utility import Appraisal, Cause, Ground, Reason

INDIFFERENT = 0.05  # Utilities that are closer than this are alike.
REASONS_TOLD = 4

Namer = Callable[[str], str]


def view_text(appraisals: Sequence[Appraisal], name: Namer = str) -> str:
    """Takes them best first. `name` gives a thing's name in the reader's language."""
    paragraphs = [_verdict(appraisals)]
    for appraisal in appraisals:
        reasons = appraisal.reasons[:1] if appraisal.barred else appraisal.reasons[:REASONS_TOLD]
        told = [reason_text(appraisal.thing, reason, name) for reason in reasons]
        told = told or [_("I have no view on %(thing)s.") % {"thing": appraisal.thing}]
        paragraphs.append(_sentences(told))
    return "\n\n".join(paragraphs)


def reason_text(thing: str, reason: Reason, name: Namer = str) -> str:
    about = {"thing": thing, "held": name(reason.stance.thing), "kind": name(reason.exception_to)}
    likes = reason.stance.worth > 0
    if reason.ground == Ground.BOUNDARY:
        return _("I do not advise on %(thing)s.") % about
    if reason.ground == Ground.ALLERGY:
        return _("You told me of an allergy to %(held)s, which rules out %(thing)s.") % about
    if reason.ground == Ground.IMPRESSION:
        return _("It is only my impression, but %(held)s seems to come up for you, so that counts for more.") % about
    parts = []
    if reason.inherited_from:
        member = {"thing": thing, "kind": name(reason.inherited_from)}
        parts.append(_("I count %(thing)s as a kind of %(kind)s.") % member)
    parts += [_cause_text(cause, name) for cause in reason.chain]
    if reason.ground == Ground.TASTE:
        parts.append(
            (_("You told me that you like %(held)s.") if likes else _("You told me that you dislike %(held)s.")) % about
        )
        return _sentences(parts)
    if not reason.stance.worth:
        parts.append(_("I am neither for nor against %(held)s.") % about)
    else:
        parts.append((_("I value %(held)s.") if likes else _("I am against %(held)s.")) % about)
    if reason.exception_to:
        parts.append(_("That is an exception to my view of %(kind)s.") % about)
    if why := reason.stance.why:
        parts.append(why if why[-1] in ".!?。！？" else _("%(sentence)s.") % {"sentence": why})
    return _sentences(parts)


def _verdict(appraisals: Sequence[Appraisal]) -> str:
    # What it knows nothing of might be anything, and is never recommended.
    judged = [each for each in appraisals if each.has_view or each.barred]
    best, about = judged[0], {"thing": judged[0].thing}
    if best.barred or best.utility <= -INDIFFERENT:
        if len(judged) == 1:
            return _("I would avoid %(thing)s.") % about
        if best.barred or _are_alike(*judged[:2]):
            return _("I would choose none of these.")
        return _("I am keen on none of these, but would choose %(thing)s if I had to.") % about
    if len(judged) > 1 and _are_alike(*judged[:2]):
        return _("To me there is little between %(thing)s and %(other)s.") % {**about, "other": judged[1].thing}
    if len(judged) == 1 and best.utility < INDIFFERENT:
        return _("On balance, I have no strong view of %(thing)s.") % about
    return (_("I would choose %(thing)s.") if len(appraisals) > 1 else _("I am in favour of %(thing)s.")) % about


def _are_alike(first: Appraisal, second: Appraisal) -> bool:
    return not second.barred and first.utility - second.utility < INDIFFERENT


def _cause_text(cause: Cause, name: Namer) -> str:
    notes = []
    if cause.likelihood < 1:
        notes.append(_("%(likelihood)s likely") % {"likelihood": f"{cause.likelihood:.0%}"})
    if cause.delay_days:
        notes.append(_delay_text(cause.delay_days))
    effect = name(cause.effect)
    if notes:
        listed = pgettext("between the parts of a list", ", ").join(notes)
        effect = _("%(effect)s (%(notes)s)") % {"effect": effect, "notes": listed}
    words = _("%(cause)s can guard against %(effect)s.") if cause.prevents else _("%(cause)s can lead to %(effect)s.")
    return words % {"cause": name(cause.cause), "effect": effect}


def _delay_text(days: int) -> str:
    if days == 1:
        return _("a day later")
    if days < 730:
        return _("%(count)d days later") % {"count": days}
    return _("about %(count)d years later") % {"count": round(days / 365)}


def _sentences(parts: Sequence[str]) -> str:
    """Chinese puts no space after a full stop."""
    return " ".join(part[0].upper() + part[1:] for part in parts).replace("。 ", "。")
