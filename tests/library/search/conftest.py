import pytest

from brainhub.brain.models import Domain
from knowledge.library.models import Collection, Document, Passage
from knowledge.library.readers import read_text
from knowledge.library.search import passages_encode, passages_index, quote, search
from knowledge.library.splitting import split


class Shelf:
    """A collection to which a test adds texts and puts questions."""

    def __init__(self):
        domain = Domain.objects.first() or Domain.objects.create(path="notes")
        self.collection = Collection.objects.create(name="Shelf", domain=domain)

    def add(self, text, title="Note"):
        reading = read_text(text)
        document = Document.objects.create(collection=self.collection, title=title, text=reading.text, status="ready")
        passages = [
            Passage(
                document=document,
                collection=self.collection,
                position=position,
                start=excerpt.start,
                end=excerpt.end,
                text=excerpt.text,
                headings=list(excerpt.headings),
            )
            for position, excerpt in enumerate(split(reading))
        ]
        encoded = passages_encode(title=title, passages=passages)
        passages_index(passages=Passage.objects.bulk_create(passages), encoded=encoded)
        return document

    def search(self, query, **options):
        return search(collection_ids=[self.collection.pk], query=query, **options)

    def quote(self, question, **options):
        return quote(question=question, hits=self.search(question), **options)

    def answer(self, question):
        quotation = self.quote(question)
        return quotation and quotation.text


@pytest.fixture
def make_shelf(tenant):
    return Shelf


@pytest.fixture
def shelf(make_shelf):
    return make_shelf()
