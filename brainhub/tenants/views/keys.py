from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from brainhub.tenants import services
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from brainhub.tenants.forms import KeyForm
from brainhub.tenants.selectors import key_list
from brainhub.tenants.views.shared import PAGE_SIZE
from brainhub.web.paging import page_of
from brainhub.web.submit import errors_into, posted


@requires(Ability.MANAGE)
def index(request: ActorRequest) -> HttpResponse:
    page = page_of(request, key_list(actor=request.actor), PAGE_SIZE)
    return render(request, "tenants/keys.html", {"page": page})


@never_cache
@requires(Ability.MANAGE)
def create(request: ActorRequest) -> HttpResponse:
    form = KeyForm(posted(request))
    if form.is_valid():
        with errors_into(form):
            avatar = form.cleaned_data.pop("avatar")
            key, secret = services.key_create(actor=request.actor, avatar_id=avatar and avatar.pk, **form.cleaned_data)
            # No redirect: the secret would have to be stored to survive one.
            context = {"key": key, "secret": secret, "address": settings.BRAINHUB_URL}
            return render(request, "tenants/key_created.html", context)
    return render(request, "tenants/key_create.html", {"form": form})


@require_POST
@requires(Ability.MANAGE)
def revoke(request: ActorRequest, key_id: UUID) -> HttpResponse:
    services.key_revoke(actor=request.actor, key_id=key_id)
    messages.success(request, _("The key is revoked."))
    return redirect("tenants:keys")
