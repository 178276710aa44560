"""Findings that a language model reads where the reader found none."""

from avatars.expertise.practice import Practice
from avatars.expertise.vocabulary import Findings, Kind, Term, Unreadable, Value
from brainhub.language.quantities import quantities
from brainhub.language.text import normalize
from brainhub.providers.proposing import list_in, propose, text_in

MAX_TERMS = 150
MAX_FINDINGS = 20
TASK = """Find which of the listed findings the message states or denies of the writer's own case. Reply as
{"findings": [{"name": "...", "value": "...", "quote": "its exact words"}]}.
A value is yes, no, a number with its unit, or one that is listed."""


def findings_proposed(practice: Practice, message: str, *, asked: str | None) -> Findings:
    """Each must quote the message, and give a known finding a known value, or a number that the quotation holds."""
    terms = {term.name: term for term in practice.vocabulary.findings[:MAX_TERMS]}
    listed = [{"name": term.name, "kind": term.kind, "values": term.values[:20]} for term in terms.values()]
    proposal = propose(purpose="findings", task=TASK, data={"findings": listed, "asked": asked, "message": message})
    findings = {}
    for each in list_in(proposal, "findings", MAX_FINDINGS):
        term, quote = terms.get(text_in(each, "name", 500)), text_in(each, "quote", len(message))
        quoted = normalize(quote) and normalize(quote) in normalize(message)
        if term and quoted and (value := _value(practice, term, text_in(each, "value", 500), quote)) is not None:
            findings[term.name] = value
    return findings


def _value(practice: Practice, term: Term, given: str, quote: str) -> Value | None:
    try:
        value = practice.reader.value(term, given)
    except Unreadable:
        return None
    if term.kind == Kind.NUMBER:
        return (
            value if {each.value for each in quantities(given)} <= {each.value for each in quantities(quote)} else None
        )
    members = value if isinstance(value, tuple) else (value,)
    return value if term.kind == Kind.FLAG or all(member in term.values for member in members) else None
