"""Patterns in which several members answer one question: panel, debate and review."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

from django.utils.translation import gettext as _

from avatars.chat.answering.inquiry import Candidate, Citation, Inquiry
from avatars.expertise.selectors import expertise_of
from avatars.teams.envelopes import Envelope, Hearsay
from avatars.teams.members import Meeting
from avatars.teams.patterns.routing import nobody
from avatars.teams.patterns.voting import Position, Vote, concur, tally
from brainhub.brain.models import Experience
from brainhub.brain.records import Track, mind_tracks
from brainhub.brain.texts import text_key
from knowledge.beliefs.answering.passages import doubts_in, passages_search
from knowledge.beliefs.sieve import Prior, profile_from
from knowledge.library.models import Document
from knowledge.library.search import quote

MOST_ASKED = 9
PASSAGES_READ = 10
ALONE = 0.4  # The part of its score by which a passage leads when it is judged by itself.
HEARSAY = 0.5  # The part of an unknown source's authority that an outside agent has.
Status = Experience.Status


def panel(meeting: Meeting) -> Envelope:
    return _merged(meeting, "panel", _apart(meeting))


def debate(meeting: Meeting) -> Envelope:
    """While they disagree, each may bring one more quotation a round, from a source that is not on the table yet."""
    question, table = meeting.inquiry.question, _apart(meeting)
    answered = [each for each in table if each.is_answered]
    supplies = [_further_evidence(each) for each in answered if not isinstance(each.result, Hearsay)]
    for number in range(2, meeting.team.budget + 1):
        votes = [_vote(each) for each in table if each.is_answered]
        if len(tally(question, votes)) < 2:
            break
        known, before = set[str]().union(*(vote.grounds for vote in votes)), len(table)
        for supply in supplies:
            if new := next((each for each in supply if _vote(each).grounds.isdisjoint(known)), None):
                table.append(replace(new, constraints={"round": number}))
                known |= _vote(new).grounds
        if len(table) == before:
            break
    return _merged(meeting, "debate", table)


def review(meeting: Meeting) -> Envelope:
    """An answer that rests on the proposer's own source is no check of it."""
    question, asked = meeting.inquiry.question, list[Envelope]()
    proposal = check = None
    waiting = iter(meeting.ranking()[:MOST_ASKED])
    for member in waiting:
        asked.append(each := meeting.ask(member, kind="check" if proposal else "propose"))
        if each.is_answered and proposal and _vote(each).grounds.isdisjoint(_vote(proposal).grounds):
            check = each
            break
        proposal = proposal or (each if each.is_answered else None)
    if not proposal or _guarded(asked):
        return _merged(meeting, "review", asked)
    if check and not concur(question, _vote(proposal), _vote(check)):
        # One word against another, so the rest are heard too.
        return _merged(meeting, "review", [*asked, *(meeting.ask(member, kind="check") for member in waiting)])
    result = _result(proposal)
    with meeting.inquiry.in_its_language():
        if check and isinstance(check.result, Hearsay):
            verdict = _("%(name)s gives the same answer, but shows no source.") % {"name": check.who}
        elif check:
            verdict = _("%(name)s has checked this against a source of its own.") % {"name": check.who}
        else:
            verdict = _("No other member has evidence of its own, so this is unchecked.")
    citations = (*result.citations, *(_result(check).citations if check else ()))
    told = replace(result, text=f"{result.text}\n\n{verdict}", citations=citations, is_final=True)
    return Envelope("review", question, result=told, parts=asked)


def _apart(meeting: Meeting) -> list[Envelope]:
    return [meeting.ask(member) for member in meeting.ranking()[:MOST_ASKED]]


def _guarded(asked: Sequence[Envelope]) -> Candidate | None:
    """Anyone's red flag stands. So does the refusal of the best placed, or of anyone where none answers."""
    results = [_result(each) for each in asked]
    refusing = results[:1] if any(each.is_answered for each in asked) else results
    flags = (each for each in results if each.status == Status.HANDED_OFF)
    return next(flags, None) or next((each for each in refusing if each.status == Status.REFUSED), None)


def _merged(meeting: Meeting, kind: str, asked: list[Envelope]) -> Envelope:
    question = meeting.inquiry.question
    by_vote = {_vote(each): _result(each) for each in asked if each.is_answered}
    if (guarded := _guarded(asked)) or not by_vote:
        asking = next((_result(each) for each in asked if _result(each).status == Status.ASKING), None)
        return Envelope(kind, question, result=guarded or asking or nobody(meeting, asked), parts=asked)
    first, *others = positions = tally(question, list(by_vote))
    lead = by_vote[first.votes[0]]
    with meeting.inquiry.in_its_language():
        text = "\n\n".join([lead.text, *map(_dissent, others)])
    about = {"members": ", ".join(first.members), "count": len(first.independent)}
    merged = replace(
        lead,
        text=text,
        confidence=lead.confidence * first.weight / (sum(each.weight for each in positions) or 1),
        reason=_("Held by %(members)s. Independent sources: %(count)d.") % about,
        citations=tuple(dict.fromkeys(c for each in positions for v in each.independent for c in by_vote[v].citations)),
        is_final=lead.is_final or len(by_vote) > 1,
    )
    return Envelope(kind, question, result=merged, parts=asked)


def _dissent(position: Position) -> str:
    about = {"members": ", ".join(position.members), "text": position.votes[0].text}
    return _("Dissent, from %(members)s: %(text)s") % about


def _vote(envelope: Envelope) -> Vote:
    """A document weighs by its source's authority, and anything else by its member's record."""
    if isinstance(said := envelope.result, Hearsay):
        weight = HEARSAY * profile_from(Prior()).authority * (1 + said.confidence) / 2
        return Vote(envelope.who, said.words, weight, frozenset({said.origin}))
    result, speaker = _result(envelope), cast(Inquiry, _result(envelope).speaker)
    documents = Document.objects.filter(pk__in=[each.document_id for each in result.citations])
    rows = list(documents.values_list("pk", "source", "digest")) if result.citations else []
    sources, usual = {source or pk for pk, source, _digest in rows}, profile_from(Prior()).authority
    if sources:
        profiles = speaker.outlook.profiles(sources)
        authority = max(profiles[each].authority if each in profiles else usual for each in sources)
    else:
        authority = (
            usual * mind_tracks([speaker.avatar.mind_id])[speaker.avatar.mind_id].proficiency / Track().proficiency
        )
    grounds = {*sources, *(row[2] for row in rows), *(each.insight_id for each in result.used if each.closeness)}
    grounds |= {stance.belief_id for stance in result.stances}
    if result.advice and speaker.practice:
        grounds.add(text_key(expertise_of(speaker.avatar).rules))  # Copies of one model.
    named = frozenset(map(str, filter(None, grounds))) or frozenset({str(speaker.avatar.pk)})
    return Vote(envelope.who, result.text, authority * (1 + result.confidence) / 2, named, bool(result.citations))


def _further_evidence(opening: Envelope) -> Iterator[Envelope]:
    """Its other passages that answer the question, whichever side they are on. What it was taught outranks them."""
    result, own = _result(opening), cast(Inquiry, _result(opening).speaker)
    for hit in passages_search(own.outlook, query=own.question, k=PASSAGES_READ, vector=own.vector, to_quote=True):
        # By itself, since passages that say the same would each take away the others' lead.
        alone = replace(hit, match=replace(hit.match, lead=max(hit.match.lead, ALONE * hit.score)))
        found = quote(question=own.question, hits=[alone], vector=own.vector)
        if found and not doubts_in(own.outlook, found):
            cited = Citation(
                str(hit.document_id), hit.title, found.text, found.page, found.start, found.end, hit.headings
            )
            evidence = Candidate(found.text, found.confidence, result.reason, citations=(cited,), speaker=own)
            brought = Envelope("evidence", opening.task, opening.who, result=evidence)
            if result.citations or concur(own.question, _vote(opening), _vote(brought)):
                yield brought


def _result(envelope: Envelope) -> Candidate:
    return cast(Candidate, envelope.result)
