from datetime import date
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from brainhub.events.selectors import ACCOUNTS, of_kind
from brainhub.events.wording import TOPICS
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.models import ApiKey, JournalEntry, User

# These matter even where no member or key is behind them, as when the host acts.
ALWAYS = {
    "account": _("Sign-ins and accounts"),
    "tenant": _("Workspace"),
    "member": _("Members"),
    "invitation": _("Invitations"),
    "key": _("API keys"),
}
AUDIT_TOPICS = ALWAYS | {topic: label for topic, label in TOPICS.items() if topic != "job"}
# Use changes nothing, and would bury what does.
USE = Q(kind__in=["answer.given", "consultation.held", "tool.called", "tool.failed"]) | of_kind("job")


def audit_list(
    *, actor: Actor, by: UUID | None = None, topic: str = "", since: date | None = None, until: date | None = None
) -> QuerySet[JournalEntry]:
    """Newest first. `by` is a person or a key, and both days are included."""
    actor.require_tenant_wide(Ability.MANAGE)
    answered_for = Q(user__isnull=False) | Q(key__isnull=False) | Q(*map(of_kind, ALWAYS), _connector=Q.OR)
    entries = JournalEntry.objects.filter(answered_for).exclude(USE)
    if by:
        entries = entries.filter(Q(user=by) | Q(key=by) | ACCOUNTS & Q(subject=by))
    if topic:
        entries = entries.filter(of_kind(topic))
    if since:
        entries = entries.filter(created_at__date__gte=since)
    if until:
        entries = entries.filter(created_at__date__lte=until)
    return entries.select_related("user", "key").order_by("-id")


def author_list(*, actor: Actor) -> tuple[QuerySet[User], QuerySet[ApiKey]]:
    """Everyone in the log, former members included, and every key."""
    people = User.objects.filter(pk__in=audit_list(actor=actor).order_by().values("user"))
    return people.order_by("email"), ApiKey.objects.order_by("name")
