from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from avatars.gateways.integrate.services import chat_key_create
from avatars.gateways.integrate.snippets import snippet_list
from avatars.gateways.widget.snippets import script_tag
from avatars.profiles.selectors import INSIDERS, avatar_get
from brainhub.tenants.access import ActorRequest, requires


@never_cache
@requires(*INSIDERS)
def page(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    # No redirect: the secret would have to be stored to survive one.
    secret = chat_key_create(actor=request.actor, avatar=avatar)[1] if request.method == "POST" else None
    context = {
        "avatar": avatar,
        "secret": secret,
        "snippets": snippet_list(avatar=avatar, key=secret),
        "widget": script_tag(avatar),
    }
    return render(request, "integrate/page.html", context)
