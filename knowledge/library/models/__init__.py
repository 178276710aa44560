from knowledge.library.models.documents import Collection, Document, Passage, Source
from knowledge.library.models.index import PassageVector, PassageWording, Posting

__all__ = ["Collection", "Document", "Passage", "PassageVector", "PassageWording", "Posting", "Source"]
