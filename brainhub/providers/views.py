from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from brainhub.providers.forms import ProviderForm
from brainhub.providers.selectors import USAGE_DAYS, provider_get, usage_list
from brainhub.providers.services import provider_remove, provider_save, provider_test
from brainhub.providers.wording import PRESETS, PURPOSES
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from brainhub.web.submit import errors_into, posted


@sensitive_post_parameters("key")
@require_http_methods(["GET", "POST"])
@requires(Ability.MANAGE)
def edit(request: ActorRequest) -> HttpResponse:
    setting = provider_get(actor=request.actor)
    preset = next((each for each in PRESETS if each.name == request.GET.get("preset")), None)
    shown = preset or setting
    initial = {"url": shown.url, "model": shown.model} if shown.url else {}
    form = ProviderForm(posted(request), initial=initial, has_key=setting.has_key)
    if form.is_valid():
        with errors_into(form):
            provider_save(actor=request.actor, **form.values())
            messages.success(request, _("Saved."))
            return redirect("providers:edit")
    usage = [{**row, "name": PURPOSES.get(row["purpose"], row["purpose"])} for row in usage_list(actor=request.actor)]
    context = {"form": form, "setting": setting, "presets": PRESETS, "usage": usage, "days": USAGE_DAYS}
    return render(request, "providers/edit.html", context)


@require_POST
@requires(Ability.MANAGE)
def test(request: ActorRequest) -> HttpResponse:
    try:
        trial = provider_test(actor=request.actor)
    except ValidationError as refusal:
        messages.error(request, refusal.messages[0])
    else:
        messages.add_message(request, messages.SUCCESS if trial.ok else messages.ERROR, trial.detail)
    return redirect("providers:edit")


@require_POST
@requires(Ability.MANAGE)
def remove(request: ActorRequest) -> HttpResponse:
    provider_remove(actor=request.actor)
    messages.success(request, _("Language model removed"))
    return redirect("providers:edit")
