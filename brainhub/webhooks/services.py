from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from brainhub.net import parse_url
from brainhub.providers.services import address_checked
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit
from brainhub.tenants.models import JournalEntry
from brainhub.tenants.scope import tenant_lock
from brainhub.webhooks.bell import ring
from brainhub.webhooks.feed import delivery_for, journal_end, known_kinds
from brainhub.webhooks.models import Delivery, Webhook
from brainhub.webhooks.selectors import delivery_get, webhook_get, webhook_list
from brainhub.webhooks.signing import secret_renew

MAX_WEBHOOKS = 20
OVERLAP_HOURS = 24
MAX_OVERLAP_HOURS = 7 * 24


def webhook_create(*, actor: Actor, url: str, kinds: Iterable[str] = (), is_on: bool = True) -> tuple[Webhook, str]:
    """Returns the webhook and its secret, which is not shown again. It hears of what happens from now on."""
    actor.require_tenant_wide(Ability.MANAGE)
    webhook = Webhook(kinds=_checked(kinds), url=address_checked(url), is_on=is_on)
    secret = secret_renew(webhook)
    with transaction.atomic():
        tenant_lock("webhooks")
        if Webhook.objects.count() >= MAX_WEBHOOKS:
            raise ValidationError(_("A workspace may have at most %(count)d webhooks.") % {"count": MAX_WEBHOOKS})
        _emit("webhook.created", webhook, actor)
        webhook.position = journal_end()
        webhook.save()
    return webhook, secret


def webhook_update(
    *,
    actor: Actor,
    webhook_id: UUID,
    url: str | None = None,
    kinds: Iterable[str] | None = None,
    is_on: bool | None = None,
) -> Webhook:
    """What happened while a webhook was off is not sent when it is switched on."""
    # Checked before the transaction, because a look-up can be slow.
    is_moved = url not in (None, webhook_get(actor=actor, webhook_id=webhook_id).url)
    address = address_checked(url or "") if is_moved else None
    with transaction.atomic():
        webhook = _locked(actor, webhook_id)
        webhook.url = address or webhook.url
        webhook.kinds = webhook.kinds if kinds is None else _checked(kinds)
        _emit("webhook.updated", webhook, actor)
        if is_on and not webhook.is_on:
            webhook.position, webhook.off_because = journal_end(), ""
        webhook.is_on = webhook.is_on if is_on is None else is_on
        webhook.save()
    return webhook


@transaction.atomic
def webhook_rotate(*, actor: Actor, webhook_id: UUID, overlap_hours: int = OVERLAP_HOURS) -> tuple[Webhook, str]:
    """Returns the webhook and its new secret. The one before signs too until the overlap ends."""
    webhook = _locked(actor, webhook_id)
    webhook.sealed_old_secret = webhook.sealed_secret if overlap_hours else ""
    webhook.old_secret_until = timezone.now() + timedelta(hours=overlap_hours) if overlap_hours else None
    secret = secret_renew(webhook)
    webhook.save()
    _emit("webhook.rotated", webhook, actor)
    return webhook, secret


@transaction.atomic
def webhook_delete(*, actor: Actor, webhook_id: UUID) -> None:
    webhook = _locked(actor, webhook_id)
    _emit("webhook.deleted", webhook, actor)
    webhook.delete()


@transaction.atomic
def webhook_test(*, actor: Actor, webhook_id: UUID) -> Delivery:
    """Queues an event that is for this webhook alone, and not in the journal."""
    webhook = _switched_on(actor, webhook_id)
    delivery = delivery_for(webhook, JournalEntry(kind="webhook.test", subject=webhook.pk))
    delivery.save()
    transaction.on_commit(lambda: ring(tenant_id=actor.tenant_id))
    return delivery


@transaction.atomic
def delivery_replay(*, actor: Actor, webhook_id: UUID, delivery_id: UUID) -> Delivery:
    """Sends it again with the same id, and with all its retries."""
    delivery = delivery_get(actor=actor, webhook_id=webhook_id, delivery_id=delivery_id)
    webhook = _switched_on(actor, webhook_id)
    delivery.status, delivery.due_at, delivery.failures = Delivery.Status.PENDING, timezone.now(), 0
    delivery.save(update_fields=["status", "due_at", "failures"])
    _emit("webhook.replayed", webhook, actor)
    return delivery


def _locked(actor: Actor, webhook_id: UUID) -> Webhook:
    return get_object_or_404(webhook_list(actor=actor).select_for_update(), pk=webhook_id)


def _switched_on(actor: Actor, webhook_id: UUID) -> Webhook:
    if not (webhook := _locked(actor, webhook_id)).is_on:
        raise ValidationError(_("Switch the webhook on first."))
    return webhook


def _checked(kinds: Iterable[str]) -> list[str]:
    wanted = set(kinds)
    if unknown := wanted - known_kinds():
        raise ValidationError({"kinds": _("There is no event or topic “%(kind)s”.") % {"kind": min(unknown)[:64]}})
    return sorted(wanted)


def _emit(kind: str, webhook: Webhook, actor: Actor) -> None:
    # The host alone, because a path often holds a token.
    emit(kind, subject=webhook, actor=actor, name=parse_url(webhook.url).host)
