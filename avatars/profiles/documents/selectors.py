from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from avatars.profiles.models import Avatar
from avatars.profiles.selectors import avatar_list
from brainhub.tenants.actors import Actor
from knowledge.library.bundles import Bundle, bundle_of
from knowledge.library.feeds.selectors import feed_list
from knowledge.library.models import Archive, Collection, Document, Feed, Passage
from knowledge.library.selectors import document_list, passage_list


def document_get(*, actor: Actor, document_id: UUID, to_change: bool = False) -> Document:
    return get_object_or_404(_documents(actor, to_change), pk=document_id)


def document_owner(*, actor: Actor, document: Document) -> Avatar | None:
    return avatar_list(actor=actor).filter(collection=document.collection_id).first()


def feed_get(*, actor: Actor, feed_id: UUID, to_change: bool = False) -> Feed:
    return get_object_or_404(_within_reach(actor, feed_list(actor=actor), to_change), pk=feed_id)


def passage_get(*, actor: Actor, document_id: UUID, number: int) -> Passage:
    """One that is to be changed."""
    document = document_get(actor=actor, document_id=document_id, to_change=True)
    return get_object_or_404(passage_list(actor=actor, document=document), position=number - 1)


def addition_get(*, actor: Actor, addition_id: UUID, to_change: bool = False) -> Document | Archive | Feed:
    """Whatever adding a file, a text, a zip or a web address gave this id to."""
    for rows in (Archive.objects.all(), Feed.objects.all()):
        holder = _within_reach(actor, rows, to_change).filter(pk=addition_id).first()
        if holder and not _documents(actor, to_change).filter(pk=addition_id).exists():
            return holder
    return document_get(actor=actor, document_id=addition_id, to_change=to_change)


def bundle_get(*, actor: Actor, holder: Archive | Feed) -> Bundle:
    """A zip is gone with the last of its documents."""
    bundle = bundle_of(actor=actor, holder=holder)
    if isinstance(holder, Archive) and not bundle.documents:
        raise Http404
    return bundle


def _documents(actor: Actor, to_change: bool) -> QuerySet[Document]:
    return _within_reach(actor, document_list(actor=actor).select_related("collection"), to_change)


def _within_reach(actor: Actor, rows: QuerySet[Any], to_change: bool) -> QuerySet[Any]:
    """A key that is limited to one avatar changes only what is that avatar's, and also reads what it borrows."""
    if not actor.avatar_id:
        return rows
    own = Q(avatar=actor.avatar_id)
    return rows.filter(
        collection__in=Collection.objects.filter(own if to_change else own | Q(borrowers=actor.avatar_id))
    )
