from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from avatars.expertise.flesh.forms import TermForm
from avatars.expertise.flesh.messages import KINDS
from avatars.expertise.flesh.selectors import vocabulary_get
from avatars.expertise.flesh.services import term_edit
from avatars.expertise.flesh.services.common import WRITERS
from avatars.expertise.flesh.stored import stored_names
from avatars.expertise.vocabulary import Role
from avatars.expertise.wording import question_for
from avatars.profiles.selectors import INSIDERS, avatar_get
from brainhub.tenants.access import ActorRequest, requires
from brainhub.web.submit import errors_into


@require_safe
@requires(*INSIDERS)
def findings(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    vocabulary, counts = vocabulary_get(actor=request.actor, avatar=avatar), stored_names(avatar)
    titles = {Role.OUTCOME: _("Outcomes"), Role.FINDING: _("Findings"), Role.DERIVED: _("Intermediate conclusions")}
    groups: dict[str, list[dict[str, object]]] = {title: [] for title in titles.values()}
    for term in vocabulary:
        question = question_for(term) if term.role == Role.FINDING else ""
        row = {"term": term, "kind": KINDS[term.kind], "question": question, "cases": counts[term.name]}
        groups[titles[term.role]].append(row)
    shown = [(title, rows) for title, rows in groups.items() if rows]
    context = {"avatar": avatar, "groups": shown, "may_write": request.actor.can(*WRITERS)}
    return render(request, "expertise/flesh/findings.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@requires(*WRITERS)
def finding(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    """`?name=` says which, since a name may hold any character."""
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    vocabulary = vocabulary_get(actor=request.actor, avatar=avatar)
    if not (term := vocabulary.get(request.GET.get("name", ""))):
        messages.error(request, _("There is no finding of that name."))
        return redirect("expertise:findings", avatar.pk)
    form = TermForm(request.POST or None, term=term, vocabulary=vocabulary)
    if form.is_valid():
        with errors_into(form):
            term_edit(actor=request.actor, avatar=avatar, name=term.name, **form.changes())
            messages.success(request, _("Saved."))
            return redirect("expertise:findings", avatar.pk)
    form.fields["question"].widget.attrs["placeholder"] = question_for(term)
    return render(request, "expertise/flesh/finding.html", {"avatar": avatar, "term": term, "form": form})
