"""The avatar's own view, where it is asked for one or for a choice. It leans on who asks, so it is never cached."""

from collections.abc import Iterator

from django.utils import timezone
from django.utils.translation import gettext as _

from avatars.character.values.asking import asked_in
from avatars.character.values.opinions import options_of, view_on
from avatars.character.values.people import person_of
from avatars.character.values.selectors import values_of
from avatars.character.values.telling import reason_text
from avatars.character.values.utility import Appraisal
from avatars.chat.answering.choosing import OWN_DOCUMENTS
from avatars.chat.answering.inquiry import Candidate, Inquiry
from avatars.memory.reading.statements import claims_in
from brainhub.language.matching import SURE
from brainhub.language.text import language_of


def from_values(inquiry: Inquiry) -> Iterator[Candidate]:
    if not (asked := asked_in(inquiry.question)) or (inquiry.skill and inquiry.skill.confidence >= SURE):
        return
    values = values_of(inquiry.avatar)
    if not (options := options_of(values, asked)):
        return
    with inquiry.in_its_language():
        view = view_on(
            values,
            options,
            character=inquiry.character,
            repertoire=inquiry.repertoire,
            person=person_of(values, inquiry.facts, claims_in(inquiry.said, timezone.now())),
            language=language_of(inquiry.question),
        )
    if not view:
        return
    for appraisal in view.appraisals:
        _explain(inquiry, appraisal)
    # A document can settle a choice. It cannot say what the avatar thinks, and knows of no allergy.
    is_its_own = asked.for_opinion or any(each.barred for each in view.appraisals)
    yield Candidate(
        view.text,
        confidence=1 if is_its_own else SURE,
        reason=_("This is the avatar's own view, weighed by what it values."),
        precedence=OWN_DOCUMENTS if is_its_own else 0,
        is_final=True,
        is_personal=any(each.is_personal for each in view.appraisals),
    )


def _explain(inquiry: Inquiry, appraisal: Appraisal) -> None:
    for reason in appraisal.reasons[:1] if appraisal.barred else appraisal.reasons:
        text = reason_text(appraisal.thing, reason)
        inquiry.note("gather", text if appraisal.barred else f"{text} ({reason.amount:+.2f})")
    if appraisal.reasons and not appraisal.barred:
        about = {"thing": appraisal.thing, "utility": f"{appraisal.utility:+.2f}"}
        inquiry.note("gather", _("The utility of %(thing)s is %(utility)s.") % about)
