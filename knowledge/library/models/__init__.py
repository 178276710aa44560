from knowledge.library.models.documents import Archive, Collection, Document, Feed, Passage, Source
from knowledge.library.models.index import PassageVector, PassageWording, Posting

__all__ = [
    "Archive",
    "Collection",
    "Document",
    "Feed",
    "Passage",
    "PassageVector",
    "PassageWording",
    "Posting",
    "Source",
]
