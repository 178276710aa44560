import re
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from avatars.profiles.selectors import INSIDERS, avatar_get
from avatars.teams.goals.strategies import services
from avatars.teams.goals.strategies.frames import unnumbered
from avatars.teams.goals.strategies.selectors import strategy_list
from brainhub.tenants.access import ActorRequest, requires
from brainhub.web.paging import page_of
from brainhub.web.submit import errors_into


class TellForm(forms.Form):
    problem = forms.CharField(
        label=_("Kind of problem"), max_length=services.MAX_PROBLEM, help_text=_("For example: My X squeaks")
    )
    text = forms.CharField(
        label=_("Steps, in plain words"),
        max_length=services.MAX_WORDS,
        widget=forms.Textarea({"rows": 4}),
        help_text=_("For example: First ask how to clean X, then ask which oil suits X."),
    )


class ShowForm(forms.Form):
    examples = forms.CharField(
        label=_("Worked examples"),
        max_length=services.MAX_WORDS,
        widget=forms.Textarea({"rows": 7}),
        help_text=_("Write a problem, and then its steps, one a line. Leave an empty line between examples."),
    )

    def clean_examples(self) -> list[dict[str, Any]]:
        blocks = filter(None, map(unnumbered, re.split(r"\n\s*\n", self.cleaned_data["examples"])))
        return [{"problem": problem, "steps": steps} for problem, *steps in blocks]


@requires(*INSIDERS)
def strategies(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    tell = TellForm(request.POST if "problem" in request.POST else None)
    show = ShowForm(request.POST if "examples" in request.POST else None)
    form = show if show.is_bound else tell
    if form.is_valid():
        with errors_into(form):
            if form is show:
                services.strategy_observe(actor=request.actor, avatar=avatar, **form.cleaned_data)
            else:
                services.strategy_tell(actor=request.actor, avatar=avatar, **form.cleaned_data)
            return redirect("teams:strategies", avatar.pk)
    held = strategy_list(actor=request.actor, avatar=avatar).order_by("-created_at")
    page = page_of(request, held, 25)
    rows = [(each, services.Way(each.version.body["strategy"]).label, unnumbered(each.version.text)) for each in page]
    context = {"avatar": avatar, "tell": tell, "show": show, "page": page, "rows": rows}
    return render(request, "teams/workspace/strategies.html", context)
