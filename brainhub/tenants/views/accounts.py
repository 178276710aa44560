"""The ways in: signing in and up, the first admin's link, and invitations."""

import logging
from typing import Any

from allauth.account import views as allauth
from allauth.decorators import rate_limit
from django.conf import settings
from django.contrib.auth import login
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from brainhub.tenants import services
from brainhub.tenants.forms import NewAccountForm, SignInForm, SignUpForm
from brainhub.tenants.models import User
from brainhub.tenants.selectors import invitation_for_token
from brainhub.tenants.services.accounts import setup_is_open
from brainhub.tenants.views.shared import enter, provider_name
from brainhub.web.submit import errors_into, posted

logger = logging.getLogger(__name__)


class SignIn(allauth.LoginView):
    form_class = SignInForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        extra = {"signup_open": settings.BRAINHUB_SIGNUP, "awaits_setup": not User.objects.exists()}
        return super().get_context_data(**kwargs) | extra | {"provider": provider_name()}


class ResetPassword(allauth.PasswordResetView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not settings.EMAIL_HOST:
            return render(request, self.template_name)  # With no form, the page says whom to ask.
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Form) -> HttpResponse:
        try:
            return super().form_valid(form)
        except OSError:
            logger.exception("The mail server did not take a password reset.")
            form.add_error(None, _("The e-mail could not be sent. Ask the person who runs this installation."))
            return self.form_invalid(form)


def not_offered(request: HttpRequest) -> HttpResponse:
    raise Http404


@sensitive_post_parameters("password")
@rate_limit(action="signup")
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("tenants:create")
    if not settings.BRAINHUB_SIGNUP:
        return render(request, "account/signup_closed.html", status=403)
    form = SignUpForm(posted(request))
    if form.is_valid():
        with errors_into(form):
            user, tenant = services.account_sign_up(**form.cleaned_data)
            login(request, user)
            return enter(request, tenant.pk)
    return render(request, "account/signup.html", {"form": form})


@never_cache
@sensitive_post_parameters("password")
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not setup_is_open(token=token):
        return render(request, "tenants/setup_closed.html", status=404)
    form = SignUpForm(posted(request), initial={"workspace": _("My workspace")})
    if form.is_valid():
        with errors_into(form):
            user, tenant = services.setup_complete(token=token, **form.cleaned_data)
            login(request, user)
            return enter(request, tenant.pk)
    return render(request, "tenants/setup.html", {"form": form})


@never_cache
@sensitive_post_parameters("password")
def join(request: HttpRequest, token: str) -> HttpResponse:
    if not (invitation := invitation_for_token(token)):
        return render(request, "tenants/join_closed.html", status=404)

    invitee = User.objects.filter(email=invitation.email).first()
    context: dict[str, Any] = {"invitation": invitation, "invitee": invitee, "token": token}
    context["provider"] = provider_name()
    if invitee and invitee == request.user and request.method == "POST":
        return enter(request, services.invitation_accept(token=token, user=invitee).tenant_id)
    if not invitee and not request.user.is_authenticated:
        context["form"] = form = NewAccountForm(posted(request))
        if form.is_valid():
            with errors_into(form):
                member = services.invitation_register(token=token, **form.cleaned_data)
                login(request, member.user)
                return enter(request, member.tenant_id)
    return render(request, "account/join.html", context)
