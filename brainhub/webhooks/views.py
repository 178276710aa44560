from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from brainhub.tenants.views.shared import PAGE_SIZE
from brainhub.web.paging import page_of
from brainhub.web.submit import errors_as_toasts, errors_into, posted
from brainhub.webhooks import services
from brainhub.webhooks.forms import RotationForm, WebhookForm
from brainhub.webhooks.models import Delivery
from brainhub.webhooks.selectors import delivery_list, webhook_get, webhook_list


@requires(Ability.MANAGE)
def index(request: ActorRequest) -> HttpResponse:
    return render(request, "webhooks/list.html", {"webhooks": webhook_list(actor=request.actor)})


@never_cache
@requires(Ability.MANAGE)
def create(request: ActorRequest) -> HttpResponse:
    form = WebhookForm(posted(request))
    if form.is_valid():
        with errors_into(form):
            webhook, secret = services.webhook_create(actor=request.actor, **form.values())
            return render(request, "webhooks/secret.html", {"webhook": webhook, "secret": secret})
    return render(request, "webhooks/form.html", {"form": form, "title": _("New webhook"), "shows_secret": True})


@requires(Ability.MANAGE)
def detail(request: ActorRequest, webhook_id: UUID) -> HttpResponse:
    webhook = webhook_get(actor=request.actor, webhook_id=webhook_id)
    status = request.GET["status"] if request.GET.get("status") in Delivery.Status.values else ""
    deliveries = delivery_list(actor=request.actor, webhook_id=webhook_id, status=status)
    page = page_of(request, deliveries, PAGE_SIZE)
    context = {"webhook": webhook, "page": page, "status": status, "statuses": Delivery.Status.choices}
    is_busy = webhook.is_on and any(each.due_at and not each.failures for each in page)
    return render(request, "webhooks/detail.html", {**context, "is_busy": is_busy})


@requires(Ability.MANAGE)
def edit(request: ActorRequest, webhook_id: UUID) -> HttpResponse:
    webhook = webhook_get(actor=request.actor, webhook_id=webhook_id)
    form = WebhookForm(posted(request), initial=WebhookForm.initial_for(webhook))
    if form.is_valid():
        with errors_into(form):
            services.webhook_update(actor=request.actor, webhook_id=webhook_id, **form.values())
            return redirect("webhooks:detail", webhook_id)
    return render(request, "webhooks/form.html", {"form": form, "title": _("Edit webhook"), "webhook": webhook})


@never_cache
@requires(Ability.MANAGE)
def rotate(request: ActorRequest, webhook_id: UUID) -> HttpResponse:
    webhook, form = webhook_get(actor=request.actor, webhook_id=webhook_id), RotationForm(posted(request))
    if form.is_valid():
        webhook, secret = services.webhook_rotate(actor=request.actor, webhook_id=webhook_id, **form.cleaned_data)
        return render(request, "webhooks/secret.html", {"webhook": webhook, "secret": secret})
    context = {"form": form, "title": _("Replace the secret"), "webhook": webhook, "shows_secret": True}
    return render(request, "webhooks/form.html", context)


@require_POST
@requires(Ability.MANAGE)
def delete(request: ActorRequest, webhook_id: UUID) -> HttpResponse:
    services.webhook_delete(actor=request.actor, webhook_id=webhook_id)
    messages.success(request, _("The webhook is deleted."))
    return redirect("webhooks:list")


@require_POST
@requires(Ability.MANAGE)
def send_test(request: ActorRequest, webhook_id: UUID) -> HttpResponse:
    with errors_as_toasts(request):
        services.webhook_test(actor=request.actor, webhook_id=webhook_id)
    return redirect("webhooks:detail", webhook_id)


@require_POST
@requires(Ability.MANAGE)
def replay(request: ActorRequest, webhook_id: UUID, delivery_id: UUID) -> HttpResponse:
    with errors_as_toasts(request):
        services.delivery_replay(actor=request.actor, webhook_id=webhook_id, delivery_id=delivery_id)
    return redirect("webhooks:detail", webhook_id)
