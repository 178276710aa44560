"""The goal `study`. Whoever is asked later is asked what the earlier ones left open."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from django.utils.translation import gettext as _

from avatars.expertise.selectors import expert_name, expertise_of
from avatars.profiles.models import Avatar
from avatars.teams.goals.moves import AskPerson, Done, Fail, Move, Part, Split
from avatars.teams.goals.studying import informants, sifting
from avatars.teams.goals.studying.findings import Ask, Finding, Question, findings_in, state_of, unanswered
from avatars.teams.goals.studying.reading import answers_in, findings_of
from avatars.teams.goals.studying.report import asides_told, report_of
from avatars.teams.goals.writing.arranging import without_repeats
from avatars.teams.goals.writing.material import Reader, notes_on, readers_of
from avatars.teams.goals.writing.notes import Flaw, topic_of
from avatars.teams.goals.writing.steps import speaks
from avatars.teams.models import Step
from brainhub.providers.calling import line_in_force
from brainhub.providers.services import has_provider
from knowledge.library.models import Document, Source

PASSAGES = 40
MOST_FINDINGS = 200  # From one informant.


@speaks("study")
def study(step: Step, parts: Sequence[Step]) -> Move:
    goal, topic = step.goal, topic_of(step.goal.text)
    if not parts and any(map(Reader(goal.avatar).declines, (topic, goal.text))):
        return Fail(_("This avatar does not speak about that subject."))
    others = [
        Part("study.colleague", _("Ask %(name)s") % {"name": each.name}, {"avatar": str(each.pk)})
        for each in informants.colleagues_of(goal.avatar)
    ]
    stages = [
        [Part("study.library", _("Read the library's headings, tables, lists and conditions"))],
        [Part("study.vocabulary", _("Look through the vocabulary"))],
        others + [Part("study.model", _("Ask the language model"))] * has_provider(),
        [Part("study.expert", _("Ask the expert"))] * (goal.options.get("ask_expert") is True),
        [Part("study.sieve", _("Sift the answers"))],
    ]
    for number, stage in enumerate(stages, 1):
        if stage and number > step.state.get("stage", 0):
            return Split(stage, state={"stage": number})
    if parts[-1].status == Step.Status.FAILED:
        return Fail(parts[-1].result)
    return report_of(topic, sifting.judged(_still_cited(findings_in(parts[-1].state)), goal.avatar, topic))


@speaks("study.library")
def library(step: Step, parts: Sequence[Step]) -> Move:
    topic = topic_of(step.goal.text)
    notes = notes_on(topic, readers=readers_of(step.goal.avatar), passages=PASSAGES)
    order = {pk: rank for rank, pk in enumerate(dict.fromkeys(note.document_id for note in notes))}
    notes = without_repeats(sorted(notes, key=lambda note: (order[note.document_id], note.start)))
    found = list(findings_of([note for note in notes if not note.flaw], topic))
    barred = [each for each in findings_of([note for note in notes if note.flaw == Flaw.BARRED], topic) if each.state]
    # What is barred for a member stays out for its team.
    return _found([*found, *(replace(each, aside=sifting.Aside.BOUNDARY) for each in barred)])


@speaks("study.vocabulary")
def vocabulary(step: Step, parts: Sequence[Step]) -> Move:
    return _found(informants.from_vocabulary(step.goal.avatar, topic_of(step.goal.text), _known(step)))


@speaks("study.colleague")
def colleague(step: Step, parts: Sequence[Step]) -> Move:
    if not (other := Avatar.objects.select_related("mind__domain").filter(pk=step.constraints["avatar"]).first()):
        return _found([])
    found = informants.from_colleague(other, step.goal.avatar, topic_of(step.goal.text), _known(step))
    return replace(_found(found), who=other.name)


@speaks("study.model")
def model(step: Step, parts: Sequence[Step]) -> Move:
    if not (line := line_in_force()):
        return _found([])
    found = informants.from_model(topic_of(step.goal.text), _known(step))
    return _found(replace(each, source=line.model, kind=Source.Kind.MODEL) for each in found)


@speaks("study.expert")
def expert(step: Step, parts: Sequence[Step]) -> Move:
    """One question of each kind that is still open. To pass on one ends the interview."""
    topic, heard, kinds = topic_of(step.goal.text), findings_in(step.state), list(Ask)
    name = expert_name(expertise_of(step.goal.avatar)) or _("The expert")
    if last := step.state.get("asked"):
        if not (reply := (step.reply or "").strip()):
            return _found(heard)
        question = Question(Ask(last[0]), *last[1:])
        read = answers_in(reply, question, is_reply=True)
        heard += (replace(each, source=name, kind=Source.Kind.EXPERT) for each in read)
        kinds = kinds[kinds.index(question.ask) + 1 :]
    known = [each for each in _known(step) if each.kind != Source.Kind.MODEL] + heard
    pending = [*unanswered(known), Question(Ask.FURTHER)]
    if not (asked := next((each for kind in kinds for each in pending if each.ask == kind), None)):
        return _found(heard)
    state = state_of(heard) | {"asked": [asked.ask, asked.dimension, asked.state]}
    return AskPerson(asked.worded(topic), state=state, who=name)


@speaks("study.sieve")
def sieve(step: Step, parts: Sequence[Step]) -> Move:
    topic, reader = topic_of(step.goal.text), Reader(step.goal.avatar)
    findings = sifting.sifted(_still_cited(_gathered(step)), reader, topic)
    claims = [(each.question.worded(topic), each) for each in sifting.claims_among(findings, reader, topic)]
    told = _("Answers: %(answers)d. Entered as claims: %(claims)d.") % {"answers": len(findings), "claims": len(claims)}
    effect = partial(sifting.findings_claim, avatar=reader.avatar, questions=claims) if claims else None
    return Done(f"{told} {asides_told(findings)}", state=state_of(findings), effect=effect)


def _gathered(step: Step) -> list[Finding]:
    earlier = Step.objects.filter(parent=step.parent_id, status=Step.Status.DONE).order_by("created_at")
    return [finding for each in earlier for finding in findings_in(each.state)]


def _known(step: Step) -> list[Finding]:
    return [each for each in _gathered(step) if not each.aside]


def _still_cited(findings: Sequence[Finding]) -> list[Finding]:
    cited = {citation["document_id"] for each in findings for citation in each.citations}
    gone = cited - set(map(str, Document.objects.filter(pk__in=cited).values_list("pk", flat=True)))
    return [each for each in findings if gone.isdisjoint(citation["document_id"] for citation in each.citations)]


def _found(findings: Iterable[Finding]) -> Done | Fail:
    if not (found := list(islice(findings, MOST_FINDINGS))):
        return Fail(_("No answer to any of the questions."))
    sound = [each for each in found if not each.aside]
    counts = {
        "dimensions": len({each.subject[0] for each in sound if each.dimension}),
        "states": len({each.subject for each in sound if each.state}),
        "implications": sum(bool(each.implies) for each in sound),
        "questions": sum(bool(each.further) for each in sound),
    }
    told = _(
        "Dimensions: %(dimensions)d. States: %(states)d. Implications: %(implications)d. "
        "Further questions: %(questions)d."
    )
    who = ", ".join(dict.fromkeys(each.source for each in found))[:200]
    cited = {(c["document_id"], c["start"]): c for each in sound for c in each.citations}
    return Done(told % counts, list(cited.values()), state=state_of(found), who=who)
