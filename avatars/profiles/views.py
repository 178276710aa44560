from uuid import UUID

from django.contrib import messages
from django.core.files.storage import default_storage
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from avatars.profiles.checklist import checklist_get
from avatars.profiles.forms import AvatarForm, NewAvatarForm, PublicationForm
from avatars.profiles.pictures import avatar_set_picture
from avatars.profiles.publication import avatar_publish, avatar_renew_link
from avatars.profiles.selectors import avatar_get, avatar_list
from avatars.profiles.services import avatar_create, avatar_delete, avatar_update
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from brainhub.web.submit import errors_into


@requires(Ability.CHAT)
def index(request: ActorRequest) -> HttpResponse:
    avatars = avatar_list(actor=request.actor).filter(is_team=False).annotate(documents=Count("collection__documents"))
    context = {"avatars": avatars.order_by("created_at"), "checklist": checklist_get(actor=request.actor)}
    return render(request, "profiles/list.html", context)


@requires(Ability.BUILD)
def next_step(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    """A button to the checklist's next step, unless that is taken on the page that asks."""
    avatar, checklist = avatar_get(actor=request.actor, avatar_id=avatar_id), checklist_get(actor=request.actor)
    step = checklist.next if checklist and checklist.avatar == avatar else None
    is_elsewhere = step and step.url != request.GET.get("from")
    return render(request, "profiles/_next_step.html", {"step": step if is_elsewhere else None})


@requires(Ability.BUILD)
def create(request: ActorRequest) -> HttpResponse:
    form = NewAvatarForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        fields = dict(form.cleaned_data)
        upload = fields.pop("picture")
        with errors_into(form):
            avatar = avatar_create(actor=request.actor, **fields)
            if upload:
                avatar_set_picture(actor=request.actor, avatar=avatar, upload=upload)
            return redirect("documents:list", avatar.pk)
    return render(request, "profiles/create.html", {"form": form})


@requires(Ability.BUILD)
def settings(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    form = AvatarForm(request.POST or None, request.FILES or None, avatar=avatar)
    if form.is_valid():
        changes = dict(form.cleaned_data)
        upload, remove = changes.pop("picture"), changes.pop("remove_picture", False)
        with errors_into(form):
            if upload or remove:
                avatar_set_picture(actor=request.actor, avatar=avatar, upload=upload)
            avatar_update(actor=request.actor, avatar=avatar, **changes)
            messages.success(request, _("Saved."))
            return redirect(avatar)
    return render(request, "profiles/settings.html", {"avatar": avatar, "form": form})


@requires(Ability.BUILD)
def publication(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    initial = {"visibility": avatar.visibility, "replica_of": avatar.replica_of, "consent": bool(avatar.consent_at)}
    form = PublicationForm(request.POST or None, initial=initial, is_team=avatar.is_team)
    if form.is_valid():
        with errors_into(form):
            avatar_publish(actor=request.actor, avatar=avatar, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("profiles:publication", avatar.pk)
        avatar.refresh_from_db()
    return render(request, "profiles/publication.html", {"avatar": avatar, "form": form})


@require_POST
@requires(Ability.BUILD)
def renew_link(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar_renew_link(actor=request.actor, avatar=avatar_get(actor=request.actor, avatar_id=avatar_id))
    messages.success(request, _("The old link no longer works."))
    return redirect("profiles:publication", avatar_id)


@require_POST
@requires(Ability.BUILD)
def delete(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar_delete(actor=request.actor, avatar=avatar_get(actor=request.actor, avatar_id=avatar_id))
    messages.success(request, _("The avatar was deleted."))
    return redirect("profiles:list")


def picture(request: HttpRequest, tenant_id: UUID, name: str) -> HttpResponse:
    """Open to all, since visitors need it too. Its name cannot be guessed, and changes with it."""
    try:
        with default_storage.open(f"{tenant_id}/pictures/{name}.webp") as file:
            headers = {"Cache-Control": "private, max-age=31536000, immutable"}
            return HttpResponse(file.read(), content_type="image/webp", headers=headers)
    except OSError:
        raise Http404 from None
