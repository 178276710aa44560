from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from avatars.chat.selectors import REVIEWERS
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import avatar_get, avatar_list
from avatars.teams.models import Note
from avatars.teams.workspace import services
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from brainhub.web.paging import page_of
from brainhub.web.submit import errors_into


class WordsForm(forms.Form):
    title = forms.CharField(label=_("Title or question"), max_length=services.MAX_TITLE)
    text = forms.CharField(label=_("Text"), widget=forms.Textarea({"rows": 6}))


class AddForm(WordsForm):
    area = forms.ChoiceField(label=_("Area"))
    member: forms.ModelChoiceField = forms.ModelChoiceField(None, label=_("Member, for a private note"), required=False)

    def __init__(self, request: ActorRequest, avatar: Avatar) -> None:
        super().__init__(request.POST or None)
        closed = {Note.Area.OUTPUT, *(() if request.actor.can(Ability.BUILD) else [Note.Area.READ_ONLY])}
        self.fields["area"].choices = [each for each in Note.Area.choices if each[0] not in closed]  # type: ignore[attr-defined]
        self.fields["member"].queryset = services.members_of(avatar)  # type: ignore[attr-defined]
        if not avatar.is_team:
            del self.fields["member"]


class EditForm(WordsForm):
    version = forms.IntegerField(widget=forms.HiddenInput)


@requires(*REVIEWERS)
def index(request: ActorRequest) -> HttpResponse:
    avatars = avatar_list(actor=request.actor).order_by("-is_team", "name")
    page = page_of(request, avatars)
    return render(request, "teams/workspace/index.html", {"page": page})


@requires(*REVIEWERS)
def notes(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    form = AddForm(request, avatar)
    if form.is_valid():
        with errors_into(form):
            member = form.cleaned_data.pop("member", None)
            services.note_create(actor=request.actor, avatar=avatar, member=member and member.pk, **form.cleaned_data)
            return redirect("teams:notes", avatar.pk)
    rows = services.note_list(actor=request.actor, avatar=avatar).order_by("-created_at")
    if area := next((each for each in Note.Area.values if each == request.GET.get("area")), None):
        rows = rows.filter(area=area)
    page = page_of(request, rows, 25)
    context = {"avatar": avatar, "form": form, "page": page, "area": area, "areas": Note.Area.choices}
    return render(request, "teams/workspace/notes.html", context)


@requires(*REVIEWERS)
def note(request: ActorRequest, avatar_id: UUID, note_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    shown = get_object_or_404(services.note_list(actor=request.actor, avatar=avatar), pk=note_id)
    form = EditForm(request.POST or None, initial={"title": shown.title, "text": shown.text, "version": shown.version})
    deletes, status = "delete" in request.POST, 200
    form.fields["title"].required = form.fields["text"].required = not deletes
    if form.is_valid():
        try:
            with errors_into(form):
                if deletes:
                    services.note_delete(actor=request.actor, note=shown, version=form.cleaned_data["version"])
                else:
                    services.note_update(actor=request.actor, note=shown, **form.cleaned_data)
                return redirect("teams:notes", avatar.pk)
        except services.Stale as stale:
            # The page shows the newer text beside theirs, so that saving again is a choice.
            typed = {"title": shown.title, "text": shown.text} | request.POST.dict() | {"version": shown.version}
            form, status = EditForm(typed), stale.status_code
            form.add_error(None, str(stale.detail))
    may_write = request.actor.can(Ability.BUILD if shown.area == Note.Area.READ_ONLY else Ability.TEACH)
    context = {"avatar": avatar, "note": shown, "form": form, "may_write": may_write}
    return render(request, "teams/workspace/note.html", context, status=status)
