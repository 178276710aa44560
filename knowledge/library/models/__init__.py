from knowledge.library.models.documents import Collection, Document, Feed, Passage, Source
from knowledge.library.models.index import PassageVector, PassageWording, Posting

__all__ = ["Collection", "Document", "Feed", "Passage", "PassageVector", "PassageWording", "Posting", "Source"]
