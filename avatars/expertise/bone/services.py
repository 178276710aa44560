from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from django.core.exceptions import ValidationError
from django.core.files import File
from django.db import transaction
from django.utils.translation import gettext as _

from avatars.expertise.bone.selectors import sharing_text
from avatars.expertise.bone.tables import Problem, read_decisions
from avatars.expertise.bone.validation import revision_of, skeleton_checked
from avatars.expertise.changes import expertise_lock, expertise_save, training_queue
from avatars.expertise.models import Expertise
from avatars.expertise.selectors import expertise_of
from avatars.expertise.skeleton import Skeleton
from avatars.expertise.vocabulary import Vocabulary
from avatars.profiles.models import Avatar
from brainhub.brain.growth.authoring import consulting_rule_write
from brainhub.brain.models import Domain, Holding
from brainhub.events.models import Job
from brainhub.rules import parse, show
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit
from brainhub.web.sheets import SHEET_ERRORS

AUTHORS = (Ability.TEACH, Ability.BUILD)
MAX_MEGABYTES = 10
DISMISSALS_KEPT = 2_000


class Overtaken(ValidationError):
    """Somebody else saved the rules after this text was taken from them."""


@dataclass(frozen=True, slots=True)
class Saved:
    expertise: Expertise
    skeleton: Skeleton  # Of the avatar's own rules.
    job: Job  # Trains the model again.


@dataclass(frozen=True, slots=True)
class Addition:
    text: str  # The lines that were appended.
    unchanged: int  # Rules that were there already.
    before: str  # Revisions, so that an open editor can follow.
    revision: str
    job: Job | None = None
    problems: Sequence[Problem] = ()

    @property
    def added(self) -> int:
        return self.text.count("\n")


@transaction.atomic
def rules_save(*, actor: Actor, avatar: Avatar, text: str, revision: str = "") -> Saved:
    """Replaces the avatar's rules. With a `revision`, only if they are still the text of that revision."""
    actor.require(*AUTHORS)
    expertise = expertise_lock(avatar)
    skeleton = skeleton_checked(Vocabulary.from_json(expertise.terms), text)
    if text != expertise.rules:
        _require_revision(expertise, revision)
    expertise.rules = text
    expertise_save(expertise)
    emit("rules.saved", subject=avatar, actor=actor, name=avatar.name)
    return Saved(expertise, skeleton, training_queue(actor=actor, avatar=avatar))


def table_import(*, actor: Actor, avatar: Avatar, file: File) -> Addition:
    """Appends a rule for each sound row of a decision table, and reports the others. Harmless to repeat."""
    actor.require(*AUTHORS)
    if file.size > MAX_MEGABYTES * 2**20:
        raise ValidationError({"file": SHEET_ERRORS["too_large"] % {"megabytes": MAX_MEGABYTES}})
    decisions = read_decisions(file.read(), Vocabulary.from_json(expertise_of(avatar).terms))
    return replace(_append(actor, avatar, decisions.lines), problems=decisions.problems)


def proposal_accept(*, actor: Actor, avatar: Avatar, rule: str) -> Addition:
    actor.require(*AUTHORS)
    return _append(actor, avatar, [_one_rule(avatar, rule)])


@transaction.atomic
def proposal_dismiss(*, actor: Actor, avatar: Avatar, rule: str) -> None:
    actor.require(*AUTHORS)
    text, expertise = _one_rule(avatar, rule), expertise_lock(avatar)
    expertise.dismissed = list(dict.fromkeys([*expertise.dismissed, text]))[-DISMISSALS_KEPT:]
    expertise.save(update_fields=["dismissed"])


def rule_share(*, actor: Actor, avatar: Avatar, line: int, revision: str = "") -> Holding:
    """Gives the brain the rule on that line and those that it rests on, for the avatar's domain."""
    actor.require_tenant_wide(Ability.TEACH)
    expertise = expertise_of(avatar)
    _require_revision(expertise, revision)
    text = sharing_text(expertise, line)
    return consulting_rule_write(actor=actor, text=text, domain=cast(Domain, avatar.mind.domain))


def _require_revision(expertise: Expertise, revision: str) -> None:
    if revision and revision != revision_of(expertise.rules):
        raise Overtaken(_("Somebody else has saved these rules since you opened them."), code="conflict")


def _one_rule(avatar: Avatar, text: str) -> str:
    if len(skeleton_checked(Vocabulary.from_json(expertise_of(avatar).terms), text).rules) != 1:
        raise ValidationError({"rule": _("Give one rule, as it was proposed.")})
    return show(parse(text))


@transaction.atomic
def _append(actor: Actor, avatar: Avatar, lines: Sequence[str]) -> Addition:
    present = expertise_lock(avatar).rules
    known, before = set(parse(present)), revision_of(present)
    new = [line for rule, line in {parse(line).rules[0]: line for line in lines}.items() if rule not in known]
    if not new:
        return Addition("", len(lines), before, before)
    added = "".join(f"{line}\n" for line in new)
    text = f"{present}\n{added}" if present and not present.endswith("\n") else present + added
    saved = rules_save(actor=actor, avatar=avatar, text=text)
    return Addition(added, len(lines) - len(new), before, revision_of(text), saved.job)
