"""A person's own ways of signing in."""

from typing import Any

from allauth.account.decorators import reauthentication_required
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from brainhub.tenants.services.security import links_remove
from brainhub.tenants.views.shared import provider_name
from brainhub.web.submit import errors_as_toasts


@login_required
def index(request: Any) -> HttpResponse:
    held = {each.type: each for each in Authenticator.objects.filter(user=request.user)}
    recovery = held.get(Authenticator.Type.RECOVERY_CODES)
    context = {
        "two_factor": Authenticator.Type.TOTP in held,
        "codes_left": len(recovery.wrap().get_unused_codes()) if recovery else 0,
        "provider": provider_name(),
        "linked": SocialAccount.objects.filter(user=request.user).exists(),
    }
    return render(request, "account/security.html", context)


def second_factor(request: HttpRequest) -> HttpResponse:
    from allauth.mfa.base.views import authenticate  # It loads a large library for security keys.

    if request.method == "POST" and "code" not in request.POST:
        return redirect(request.path)  # allauth would take it for a security key, and those are not offered.
    return authenticate(request)


@require_http_methods(["GET", "POST"])
@login_required
@reauthentication_required(app="allauth.socialaccount")
def unlink(request: Any) -> HttpResponse:
    if request.method == "POST":
        with errors_as_toasts(request):
            links_remove(user=request.user)
    return redirect("mfa_index")
