"""Packs what an avatar's makers gave it, and nothing that an end user said."""

import json
import tempfile
import zipfile
from typing import IO, Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, Prefetch, Q
from django.http import FileResponse
from django.utils import timezone
from django.utils.text import slugify

from avatars.character.services import character_export
from avatars.character.values.services import values_export
from avatars.chat.privacy.cases import terms_without
from avatars.chat.privacy.lessons import opening_of, versions_worded_by
from avatars.exams.models import Question
from avatars.expertise.models import Case, Expertise
from avatars.portable.documents import documents_pack
from avatars.portable.manifest import CASE_FIELDS
from avatars.portable.package import FORMAT, MANIFEST, PICTURE, VERSION, limits_check
from avatars.profiles.models import Avatar
from brainhub.brain.learning.boundaries import boundaries_of
from brainhub.brain.learning.skills import NAME_FROM_REQUEST
from brainhub.brain.models import Example, Feedback, Holding, Input, Layer
from brainhub.brain.repertoire import holdings_in_use
from brainhub.brain.texts import text_key
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit
from brainhub.tenants.models import EndUser


def avatar_export(*, actor: Actor, avatar: Avatar) -> IO[bytes]:
    """A temporary file, which goes when it is closed."""
    actor.require(Ability.BUILD)
    file = tempfile.TemporaryFile()  # noqa: SIM115
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package:
        manifest = {
            "format": FORMAT,
            "version": VERSION,
            "exported_at": timezone.now(),
            "settings": _settings(avatar),
            "documents": documents_pack(avatar.collection, package),
            "skills": _skills(avatar),
            "boundaries": boundaries_of(avatar.mind),
            "expertise": _expertise(avatar),
            "tests": list(
                Question.objects.filter(avatar=avatar, experience=None)
                .order_by("created_at")
                .values("text", "expected")
            ),
            "character": character_export(avatar),
            "values": values_export(avatar),
        }
        package.writestr(MANIFEST, json.dumps(manifest, cls=DjangoJSONEncoder, ensure_ascii=False))
        if avatar.picture:
            with avatar.picture.open("rb") as picture:
                package.writestr(PICTURE, picture.read())
        limits_check(package)  # Or it could not be imported.
    emit("avatar.exported", subject=avatar, actor=actor, name=avatar.name)
    file.seek(0)
    return file


def export_response(*, actor: Actor, avatar: Avatar) -> FileResponse:
    name = f"{slugify(avatar.name, allow_unicode=True) or 'avatar'}.avatar.zip"
    file = avatar_export(actor=actor, avatar=avatar)
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/zip")


def _settings(avatar: Avatar) -> dict[str, Any]:
    own = ("name", "greeting", "suggestions", "strictness", "own_memory", "replica_of")
    mind = {"domain": avatar.mind.path, "mission": avatar.mind.mission, "entropy": avatar.mind.entropy}
    return {name: getattr(avatar, name) for name in own} | mind


def _skills(avatar: Avatar) -> list[dict[str, Any]]:
    # A teacher who corrects the answer to their own question has written that example.
    written = Q(end_user=None) | Q(end_user=F("author"), end_user__kind=EndUser.Kind.MEMBER)
    examples = Example.objects.filter(written, copied_from=None).defer("vector").order_by("created_at", "text_key")
    own = holdings_in_use().filter(mind=avatar.mind, insight__origin=avatar.mind, insight__layer=Layer.SKILL)
    theirs = versions_worded_by(Feedback.objects.all())
    # An adopted idea is worded from the problem that somebody posed.
    own = own.filter(insight__ideas=None).exclude(version__in=theirs).exclude(version__body__has_key="strategy")
    needs = Prefetch("insight__inputs", Input.objects.filter(kind=Input.Kind.NEEDS).order_by("pk"))
    skills = list(own.prefetch_related(Prefetch("examples", examples), needs).order_by("created_at"))
    their_words = set(theirs.values_list("text_key", flat=True))
    for example in (each for skill in skills for each in skill.examples.all() if each.overruled):
        example.overruled = "" if text_key(example.overruled) in their_words else example.overruled
    places = {skill.insight_id: place for place, skill in enumerate(skills)}
    return [
        _skill(skill, [places[each.source_id] for each in skill.insight.inputs.all() if each.source_id in places])
        for skill in skills
    ]


def _skill(skill: Holding, needs: list[int]) -> dict[str, Any]:
    insight, version, examples = skill.insight, skill.version, skill.examples.all()
    is_named = not version.named_by_id or any(each.end_user_id == version.named_by_id for each in examples)
    return {
        "name": version.name if is_named else opening_of(version.text, NAME_FROM_REQUEST),
        "response": version.text,
        "examples": [each.text for each in examples if each.positive] or [opening_of(version.text)],
        "counter_examples": [each.text for each in examples if not each.positive],
        "overruled": {each.text: each.overruled for each in examples if each.overruled},
        "scope": insight.scope if insight.scope_chosen else None,
        "needs": needs,
        "expires_at": insight.expires_at,
    }


def _expertise(avatar: Avatar) -> dict[str, Any] | None:
    if not (expertise := Expertise.objects.filter(avatar=avatar).first()):
        return None
    cases = Case.objects.filter(avatar=avatar)
    return {
        "rules": expertise.rules,
        "terms": terms_without(expertise, cases.exclude(end_user=None)),
        "expert": expertise.expert,
        "pooled": expertise.pooled,
        "cases": list(cases.filter(end_user=None, status=Case.Status.ACTIVE).order_by("pk").values(*CASE_FIELDS)),
    }
