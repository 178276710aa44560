"""The provider that quotes the avatar's documents."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from avatars.chat.answering.choosing import OWN_DOCUMENTS
from avatars.chat.answering.inquiry import Candidate, Citation, Inquiry
from avatars.profiles.selectors import avatar_collection_ids
from brainhub.brain.sharing.examiner import CERTAIN
from knowledge.library.search import quote, search

PASSAGES_READ = 5
PASSAGES_TRACED = 3


def from_passages(inquiry: Inquiry) -> Iterator[Candidate]:
    collection_ids = avatar_collection_ids(avatar=inquiry.avatar)
    hits = search(collection_ids=collection_ids, query=inquiry.question, k=PASSAGES_READ, vector=inquiry.vector)
    if not hits:
        inquiry.note("gather", _("The documents hold no passage to search."))
        return
    places = dict.fromkeys(" › ".join(dict.fromkeys([hit.title, *hit.headings[-1:]])) for hit in hits[:PASSAGES_TRACED])
    found = _("Searched the documents by words and by meaning. Closest: %(places)s.")
    inquiry.note("gather", found % {"places": "; ".join(places)})

    quotation = quote(question=inquiry.question, hits=hits, vector=inquiry.vector)
    if quotation is None:
        inquiry.note("gather", _("No sentence in those passages answers the question."))
        return
    hit = quotation.hit
    citation = Citation(str(hit.document_id), hit.title, quotation.text, quotation.page, quotation.start, quotation.end)
    reason = _("Quoted word for word from “%(title)s”, which fits the question best.") % {"title": hit.title}
    precedence = OWN_DOCUMENTS if quotation.confidence >= CERTAIN else 0
    yield Candidate(quotation.text, quotation.confidence, reason, citations=(citation,), precedence=precedence)
