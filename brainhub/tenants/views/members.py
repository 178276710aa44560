from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from brainhub.tenants import services
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from brainhub.tenants.forms import InvitationForm, RoleForm
from brainhub.tenants.selectors import invitation_list, member_list
from brainhub.tenants.services.grants import grantable_roles, require_touch
from brainhub.tenants.views.shared import PAGE_SIZE
from brainhub.web.paging import page_of
from brainhub.web.submit import errors_as_toasts, errors_into, posted


@requires(Ability.MANAGE)
def index(request: ActorRequest) -> HttpResponse:
    context = {
        "page": page_of(request, member_list(actor=request.actor), PAGE_SIZE),
        "invitations": invitation_list(actor=request.actor),
        "roles": grantable_roles(request.actor),
        "now": timezone.now(),
    }
    return render(request, "tenants/members.html", context)


@requires(Ability.MANAGE)
def change_role(request: ActorRequest, member_id: UUID) -> HttpResponse:
    member = get_object_or_404(member_list(actor=request.actor), pk=member_id)
    require_touch(request.actor, member.role)
    form = RoleForm(posted(request), actor=request.actor, initial={"role": member.role})
    if form.is_valid():
        with errors_into(form):
            member = services.member_change_role(actor=request.actor, member_id=member_id, **form.cleaned_data)
            messages.success(request, _("The role is changed."))
            locked_out = member.user == request.user and not member.as_actor().can(Ability.MANAGE)
            return redirect(settings.LOGIN_REDIRECT_URL if locked_out else "tenants:members")
    return render(request, "tenants/role.html", {"form": form, "member": member})


@require_POST
@requires(Ability.MANAGE)
def remove(request: ActorRequest, member_id: UUID) -> HttpResponse:
    with errors_as_toasts(request):
        services.member_remove(actor=request.actor, member_id=member_id)
        messages.success(request, _("The member is removed."))
    return redirect("tenants:members")


@never_cache
@requires(Ability.MANAGE)
def invite(request: ActorRequest) -> HttpResponse:
    form = InvitationForm(posted(request), actor=request.actor)
    context = {"form": form, "has_mail": bool(settings.EMAIL_HOST)}
    if form.is_valid():
        with errors_into(form, atomic=False):  # No lock may wait for the mail server.
            issued = services.invitation_create(actor=request.actor, **form.cleaned_data)
            return render(request, "tenants/invited.html", {**context, "issued": issued})
    return render(request, "tenants/invite.html", context)


@require_POST
@requires(Ability.MANAGE)
def revoke_invitation(request: ActorRequest, invitation_id: UUID) -> HttpResponse:
    services.invitation_revoke(actor=request.actor, invitation_id=invitation_id)
    messages.success(request, _("The invitation is revoked."))
    return redirect("tenants:members")
