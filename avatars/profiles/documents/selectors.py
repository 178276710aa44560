from uuid import UUID

from django.db.models import Q
from django.shortcuts import get_object_or_404

from brainhub.tenants.actors import Actor
from knowledge.library.models import Collection, Document
from knowledge.library.selectors import document_list


def document_get(*, actor: Actor, document_id: UUID, to_change: bool = False) -> Document:
    """A key that is limited to one avatar changes only that avatar's documents, and also reads those it borrows."""
    documents = document_list(actor=actor).select_related("collection")
    if actor.avatar_id:
        own = Q(avatar=actor.avatar_id)
        collections = Collection.objects.filter(own if to_change else own | Q(borrowers=actor.avatar_id))
        documents = documents.filter(collection__in=collections)
    return get_object_or_404(documents, pk=document_id)
