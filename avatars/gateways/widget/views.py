from uuid import UUID

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from avatars.gateways.widget.colours import palette_of
from avatars.gateways.widget.doors import WidgetDoor
from avatars.gateways.widget.forms import WidgetForm
from avatars.gateways.widget.selectors import may_be_shown, widget_of
from avatars.gateways.widget.services import FIELDS, widget_secret_renew, widget_update
from avatars.gateways.widget.snippets import script_tag
from avatars.gateways.widget.visits import visit_for_preview
from avatars.profiles.selectors import avatar_get
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from brainhub.web.submit import errors_into


@never_cache
@requires(Ability.BUILD)
def settings(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    widget = widget_of(avatar=avatar)
    form = WidgetForm(request.POST or None, initial=model_to_dict(widget, FIELDS))
    if form.is_valid():
        with errors_into(form):
            widget_update(actor=request.actor, avatar=avatar, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("widget:settings", avatar.pk)
    context = {
        "avatar": avatar,
        "widget": widget,
        "form": form,
        "script_tag": script_tag(avatar),
        "may_be_shown": may_be_shown(avatar),
        "preview": visit_for_preview(actor=request.actor, language=request.LANGUAGE_CODE).url(widget),
    }
    return render(request, "widget/settings.html", context)


@never_cache
@require_POST
@requires(Ability.BUILD)
def renew_secret(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    secret = widget_secret_renew(actor=request.actor, avatar=avatar)
    return render(request, "widget/secret.html", {"avatar": avatar, "secret": secret})


def colours(request: HttpRequest, door: WidgetDoor) -> HttpResponse:
    """A stylesheet, since the content security policy allows no style in a page."""
    context = {"palette": palette_of(door.widget.colour), "theme": door.widget.theme}
    return render(request, "widget/colours.css", context, content_type="text/css")
