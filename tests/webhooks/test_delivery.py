from datetime import timedelta

import pytest
from django.utils import timezone
from standardwebhooks import Webhook as Verifier
from standardwebhooks import WebhookVerificationError

from brainhub.tenants.journal import emit, journal_grew
from brainhub.tenants.models import Tenant
from brainhub.tenants.scope import tenant_scope
from brainhub.webhooks import feed, sending, services
from brainhub.webhooks.models import Attempt, Delivery, Webhook


def verify(secret, request):
    return Verifier(secret).verify(request.body, request.headers)


def fall_due():
    Delivery.objects.exclude(due_at=None).update(due_at=timezone.now())


def test_chosen_events_arrive_once_in_order_and_signed(webhook, sweep, other_tenant, monkeypatch):
    monkeypatch.setattr(feed, "BATCH", 2)
    for kind in ("avatar.created", "document.added", "key.created", "document.ready", "avatar.deleted"):
        emit(kind, name="自行车")
    with tenant_scope(other_tenant.pk):
        emit("avatar.updated")

    events = [verify(webhook.secret, request) for request in sweep()]

    assert [event["type"] for event in events] == ["avatar.created", "document.ready", "avatar.deleted"]
    assert events[0]["data"] == {"name": "自行车"}
    assert sweep() == []
    assert webhook.secret.removeprefix("whsec_") not in str(Webhook.objects.values().get())


def test_a_new_webhook_is_not_told_of_the_past(actor, avatar, receiver, sweep):
    services.webhook_create(actor=actor, url=receiver.url)
    emit("key.created")

    assert [request.event["type"] for request in sweep()] == ["key.created"]


def test_announcing_an_entry_costs_no_query(tenant, count_queries):
    assert count_queries(lambda: journal_grew.send(None, tenant_id=tenant.pk)) == 0


def test_retries_keep_their_id_wait_ever_longer_and_end(webhook, receiver, sweep):
    receiver.status = 307
    emit("avatar.created")
    requests, waits = sweep(), []
    assert sweep() == []
    while due_at := Delivery.objects.get().due_at:
        waits.append(round((due_at - Attempt.objects.last().created_at) / timedelta(minutes=1)))
        fall_due()
        requests += sweep()

    assert waits == [0, 1, 5, 30, 120, 300, 600, 1440, 1440]
    assert [request.headers["webhook-id"] for request in requests] == [str(Delivery.objects.get().pk)] * 10
    assert (Delivery.objects.get().status, Webhook.objects.get().off_because) == ("failed", "failing")


def test_410_switches_off_and_what_happens_meanwhile_is_not_sent(actor, webhook, receiver, sweep):
    receiver.status = 410
    emit("avatar.created")
    emit("avatar.updated")
    assert len(sweep()) == 1
    assert Webhook.objects.values_list("is_on", "off_because").get() == (False, "gone")

    receiver.status = 200
    emit("avatar.deleted")
    services.webhook_update(actor=actor, webhook_id=webhook.pk, is_on=True)

    assert [request.event["type"] for request in sweep()] == ["avatar.updated"]


def test_a_delivery_whose_sender_died_is_sent_after_its_lease(webhook, sweep):
    emit("avatar.created")
    feed.deliveries_queue()
    assert sending.delivery_take(webhook.pk)
    assert sweep() == []

    fall_due()

    assert len(sweep()) == 1


def test_a_suspended_tenant_sends_nothing_until_it_is_open(tenant, webhook, sweep):
    emit("avatar.created")
    feed.deliveries_queue()
    Tenant.objects.filter(pk=tenant.pk).update(suspended_at=timezone.now())
    assert (sweep(), sending.delivery_take(webhook.pk)) == ([], None)

    Tenant.objects.update(suspended_at=None)

    assert len(sweep()) == 1


def test_the_old_secret_signs_until_the_overlap_ends(actor, webhook, sweep):
    _, new = services.webhook_rotate(actor=actor, webhook_id=webhook.pk)
    emit("avatar.created")
    [during] = sweep()
    Webhook.objects.update(old_secret_until=timezone.now())
    emit("avatar.updated")
    [after] = sweep()

    assert verify(new, during) == verify(webhook.secret, during)
    assert verify(new, after)["type"] == "avatar.updated"
    with pytest.raises(WebhookVerificationError):
        verify(webhook.secret, after)


def test_the_log_says_why_an_attempt_failed(actor, webhook, receiver, sweep, settings, monkeypatch):
    emit("avatar.created")
    settings.BRAINHUB_ALLOW_PRIVATE_ADDRESSES = False
    assert sweep() == []

    settings.BRAINHUB_ALLOW_PRIVATE_ADDRESSES = True
    monkeypatch.setattr(sending, "SECONDS", 0.05)
    services.webhook_update(actor=actor, webhook_id=webhook.pk, url=f"{receiver.url}/slow")
    fall_due()
    sweep()

    settings.SECRET_KEY = "another installation"
    fall_due()
    sweep()

    assert [attempt.fault for attempt in Attempt.objects.all()] == ["private", "slow", "secret"]


def test_old_deliveries_are_pruned(webhook, sweep):
    emit("avatar.created")
    emit("avatar.updated")
    sweep()
    Delivery.objects.filter(kind="avatar.created").update(created_at=timezone.now() - timedelta(days=31))

    assert sweep() == []
    assert Attempt.objects.get().delivery == Delivery.objects.get(kind="avatar.updated")
    assert Delivery.objects.count() == 1
