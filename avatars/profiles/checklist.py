"""The way from an empty workspace to a published avatar. Nothing is stored: each step is read from what exists."""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import Count, Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from avatars.profiles.models import Avatar, Respondent
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.models import EndUser
from knowledge.library.models import Document

# A workspace with an older avatar is past its first run, even if its conversations have since been erased.
FIRST_RUN = timedelta(days=30)


@dataclass(frozen=True)
class Step:
    title: str
    advice: str
    url: str
    done: bool


@dataclass(frozen=True)
class Checklist:
    avatar: Avatar | None
    steps: tuple[Step, ...]

    @property
    def ticked(self) -> int:
        return sum(step.done for step in self.steps)

    @property
    def next(self) -> Step | None:
        return next((step for step in self.steps if not step.done), None)

    @property
    def link(self) -> str | None:
        """What to send to others: the public link, or else the members' chat."""
        if self.avatar is None:
            return None
        return self.avatar.public_url or settings.BRAINHUB_URL + reverse("chat:member", args=[self.avatar.pk])


def checklist_get(*, actor: Actor) -> Checklist | None:
    """The checklist of the avatar that has come furthest, until one is in other people's hands."""
    if not actor.can(Ability.BUILD) or Avatar.objects.filter(created_at__lt=timezone.now() - FIRST_RUN).exists():
        return None
    respondent = Respondent.objects.filter(pk=OuterRef("pk"))
    heard = respondent.annotate(
        people=Count("conversations__end_user", distinct=True),
        outsiders=Count("conversations", filter=~Q(conversations__end_user__kind=EndUser.Kind.MEMBER)),
    )
    progress = Avatar.objects.filter(is_team=False).annotate(
        read=Exists(Document.objects.filter(collection=OuterRef("collection"), status=Document.Status.READY)),
        asked=Exists(respondent.filter(conversations__isnull=False)),
        published=~Q(visibility=Avatar.Visibility.DRAFT),
        shared=Exists(heard.filter(Q(people__gt=1) | Q(outsiders__gt=0))),
    )
    avatar = progress.order_by("-published", "-shared", "-asked", "-read", "created_at").first()
    if avatar is None:
        return Checklist(None, _steps(None))
    if avatar.published and avatar.shared:
        return None
    return Checklist(avatar, _steps(avatar, read=avatar.read, asked=avatar.asked, published=avatar.published))


def _steps(
    avatar: Avatar | None, *, read: bool = False, asked: bool = False, published: bool = False
) -> tuple[Step, ...]:
    def page(route: str) -> str:
        return reverse(route, args=[avatar.pk]) if avatar else ""

    return (
        Step(
            _("Create an avatar"),
            _("An avatar is a replica expert. Give it a name and some documents, and it answers with citations."),
            reverse("profiles:create"),
            avatar is not None,
        ),
        Step(_("Add a document"), _("Upload a file, or paste some text."), page("documents:list"), read),
        Step(
            _("Ask it a question"),
            _("Ask about something in the document, then open the citation."),
            page("chat:member"),
            asked,
        ),
        Step(
            _("Publish it"),
            _("Open it to your members, or to anyone who has the link."),
            page("profiles:publication"),
            published,
        ),
        Step(
            _("Share the link"),
            _("This list goes away once someone else has asked a question."),
            page("profiles:publication"),
            done=False,
        ),
    )
