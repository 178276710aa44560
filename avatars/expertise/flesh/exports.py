"""Cases as a sheet that imports again, and as chats for fine-tuning elsewhere."""

import json
from collections.abc import Iterator
from itertools import islice
from tempfile import TemporaryFile

from django.db.models import QuerySet
from django.http import FileResponse, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.translation import gettext as _

from avatars.expertise.flesh.selectors import values_of
from avatars.expertise.learning import derive
from avatars.expertise.models import Case, Expertise
from avatars.expertise.selectors import BATCH, cases_learned, expertise_get, samples_of, skeleton_get
from avatars.expertise.vocabulary import DIAGNOSES, Role, Term, Vocabulary, fold
from avatars.expertise.wording import findings_text, label, value_text
from avatars.profiles.models import Avatar
from brainhub.tenants.actors import Actor
from brainhub.web.exports import csv_response

FORMATS = ("jsonl", "csv")


def export_response(*, actor: Actor, avatar: Avatar, format: str) -> HttpResponseBase:
    expertise = expertise_get(actor=actor, avatar=avatar)
    return _sheet(expertise) if format == "csv" else _chats(expertise)


def _sheet(expertise: Expertise) -> HttpResponse:
    """Every case in use, whoever its author."""
    vocabulary = skeleton_get(expertise).vocabulary
    stored = [term for each in expertise.terms if (term := vocabulary.named(each["name"]))]
    terms = [*(term for term in stored if term.role != Role.OUTCOME), *vocabulary.outcomes]
    cases = Case.objects.filter(avatar=expertise.avatar_id, status=Case.Status.ACTIVE)
    header = ["case id", "author", *map(_header, terms)]
    return csv_response(f"{expertise.avatar.name}.csv", header, _rows(cases, vocabulary, terms))


def _header(term: Term) -> str:
    name = f"{term.name} ({term.unit})" if term.unit else term.name
    return f"{term.name} (outcome)" if term.role == Role.OUTCOME and fold(term.name) != DIAGNOSES[0] else name


def _rows(cases: QuerySet[Case], vocabulary: Vocabulary, terms: list[Term]) -> Iterator[list[object]]:
    last = 0
    while batch := list(cases.filter(pk__gt=last).defer("record").order_by("pk")[:BATCH]):
        for case in batch:
            findings, outcomes = values_of(case, vocabulary)
            values = findings | outcomes
            yield [case.reference or case.pk, case.author, *(_cell(term, values.get(term.name)) for term in terms)]
        last = batch[-1].pk


def _cell(term: Term, value: object) -> object:
    if isinstance(value, bool):
        return int(value) if term.counted else "yes" if value else "no"
    if isinstance(value, list | tuple):
        return "; ".join(value) or "none"
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _chats(expertise: Expertise) -> FileResponse:
    """The cases that it learns from. They are written out first, as a streamed body would run outside the tenant."""
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    file.writelines(f"{json.dumps(chat, ensure_ascii=False)}\n".encode() for chat in chats_of(expertise))
    file.seek(0)
    return FileResponse(
        file, as_attachment=True, filename=f"{expertise.avatar.name}.jsonl", content_type="application/jsonl"
    )


def chats_of(expertise: Expertise) -> Iterator[dict[str, list[dict[str, str]]]]:
    skeleton, avatar = skeleton_get(expertise), expertise.avatar
    vocabulary = skeleton.vocabulary
    role = _("You are %(name)s. Reason from the findings to your conclusions.") % {"name": avatar.name}
    samples = (sample for sample in samples_of(cases_learned(expertise), vocabulary) if sample.outcomes)
    places = {term.name: place for place, term in enumerate(vocabulary)}
    while batch := list(islice(samples, BATCH)):
        for sample, derived in zip(batch, derive(vocabulary, skeleton.rules, batch), strict=True):
            findings = dict(sorted(sample.findings.items(), key=lambda item: places[item[0]]))
            steps = (
                [_("Intermediate conclusions: %(list)s") % {"list": findings_text(vocabulary, derived)}]
                if derived
                else []
            )
            steps += [
                _("%(name)s: %(value)s")
                % {"name": label(term.name), "value": value_text(term, sample.outcomes[term.name])}
                for term in vocabulary.outcomes
                if term.name in sample.outcomes
            ]
            turns = {
                "system": role,
                "user": _("Findings: %(list)s") % {"list": findings_text(vocabulary, findings)},
                "assistant": "\n".join(steps),
            }
            yield {"messages": [{"role": speaker, "content": text} for speaker, text in turns.items()]}
