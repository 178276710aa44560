"""The provider that quotes the avatar's documents."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from avatars.chat.answering.beliefs import citations_of
from avatars.chat.answering.choosing import OWN_DOCUMENTS
from avatars.chat.answering.inquiry import Candidate, Citation, Inquiry
from avatars.chat.answering.telling import stance_reason, stance_text
from brainhub.brain.sharing.examiner import CERTAIN
from brainhub.language.text import sentence_spans
from knowledge.beliefs.answering.conflicts import contradicts
from knowledge.beliefs.answering.passages import Doubt, doubts_in, passages_search
from knowledge.beliefs.answering.stances import Stance
from knowledge.library.search import Quotation, quote
from knowledge.library.search.quoting import THRESHOLDS, is_row, with_other_rows

PASSAGES_READ = 5
PASSAGES_TRACED = 3


def from_passages(inquiry: Inquiry) -> Iterator[Candidate]:
    outlook = inquiry.outlook
    hits = passages_search(outlook, query=inquiry.question, k=PASSAGES_READ, vector=inquiry.vector, to_quote=True)
    if not hits:
        inquiry.note("gather", _("The documents hold no passage to search."))
        return
    places = dict.fromkeys(" › ".join(dict.fromkeys([hit.title, *hit.headings[-1:]])) for hit in hits[:PASSAGES_TRACED])
    found = _("Searched the documents by words and by meaning. Closest: %(places)s.")
    inquiry.note("gather", found % {"places": "; ".join(places)})

    least = THRESHOLDS[inquiry.avatar.strictness]
    quotation = quote(question=inquiry.question, hits=hits, vector=inquiry.vector, min_confidence=least)
    if quotation is None:
        inquiry.note("gather", _("No sentence in those passages answers the question."))
        return
    about = {"title": quotation.hit.title}
    if doubts := doubts_in(outlook, quotation):
        inquiry.note("gather", _("What “%(title)s” says is disputed, rejected or out of date.") % about)
        if not _asks_for_the_rest(inquiry.stance, doubts):
            yield from _amended(inquiry, quotation, doubts)
    elif _is_overruled(quotation, inquiry.stance):
        inquiry.note("gather", _("What “%(title)s” says goes against a firm belief, so it is not quoted.") % about)
    else:
        reason = _("Quoted word for word from “%(title)s”, which fits the question best.") % about
        rows = [each for each in with_other_rows(quotation, hits) if each is quotation or not doubts_in(outlook, each)]
        text, citations = "\n".join(each.text for each in rows), tuple(_citation(q, q.start, q.end) for q in rows)
        yield Candidate(text, quotation.confidence, reason, citations=citations, precedence=_precedence(quotation))


def _asks_for_the_rest(asked: Stance | None, doubts: Sequence[Doubt]) -> bool:
    """As where one cell of a row was rejected and the question is about another, whose own belief then answers."""
    if not asked or any(doubt.stance == asked for doubt in doubts):
        return False
    return any(side.is_written and not side.excerpt for side in asked.sides)


def _is_overruled(quotation: Quotation, stance: Stance | None) -> bool:
    """For words of which no claim was made, as where the belief is newer than the document."""
    return bool(stance and stance.firm and not stance.is_only_written and contradicts(quotation.text, stance))


def _amended(inquiry: Inquiry, quotation: Quotation, doubts: Sequence[Doubt]) -> Iterator[Candidate]:
    """The quotation with each doubted sentence given up for what is believed."""
    sentences = [(quotation.start + start, quotation.start + end) for start, end in sentence_spans(quotation.text)]
    core = _core(quotation)
    parts: list[Citation | Doubt] = []
    for start, end in sentences:
        if here := [doubt for doubt in doubts if doubt.start < end and doubt.end > start]:
            if start <= core < end and not any(doubt.stance.sides for doubt in here):
                return  # The sentences around it are no answer by themselves.
            parts += (doubt for doubt in here if doubt.stance.sides)
        elif parts and isinstance(last := parts[-1], Citation) and not any(last.end <= d.start < start for d in doubts):
            parts[-1] = _citation(quotation, last.start, end)
        else:
            parts.append(_citation(quotation, start, end))

    told = dict.fromkeys(part.stance if isinstance(part, Doubt) else part for part in parts)
    stances = tuple(part for part in told if not isinstance(part, Citation))
    with inquiry.in_its_language():
        text = "\n\n".join(part.quote if isinstance(part, Citation) else stance_text(part) for part in told)
    citations = (each for part in told for each in ([part] if isinstance(part, Citation) else citations_of(part)))
    if text:
        yield Candidate(
            text,
            min([quotation.confidence, *(stance.confidence for stance in stances)]),
            stance_reason(stances[0]) if stances else _("Quoted without the words that were found to be wrong."),
            citations=tuple(dict.fromkeys(citations)),
            precedence=_precedence(quotation),
            stances=stances,
        )


def _core(quotation: Quotation) -> int:
    """Where the quoted sentence that fits the question best begins."""
    evidence = quotation.hit.match.evidence
    fits = evidence.in_sentences @ evidence.query.shares + evidence.similarities
    starts = (quotation.hit.start + start for start, _end in evidence.entry.wording.spans)
    return max((fit, at) for fit, at in zip(fits, starts, strict=True) if quotation.start <= at < quotation.end)[1]


def _citation(quotation: Quotation, start: int, end: int) -> Citation:
    words = quotation.text[start - quotation.start : end - quotation.start]
    hit = quotation.hit
    return Citation(str(hit.document_id), hit.title, words, quotation.page, start, end, hit.headings, is_row(quotation))


def _precedence(quotation: Quotation) -> int:
    return OWN_DOCUMENTS if quotation.confidence >= CERTAIN else 0
