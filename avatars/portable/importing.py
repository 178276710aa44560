"""Makes a draft avatar from a file, whole or not at all."""

import zipfile
from typing import IO, Any

from django.core.files import File
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile

from avatars.character.services import character_import
from avatars.character.values.services import values_import
from avatars.exams.services import questions_add
from avatars.expertise.bone.services import rules_save
from avatars.expertise.changes import expertise_lock
from avatars.expertise.flesh.services.common import change_finish, vocabulary_set
from avatars.expertise.models import Case
from avatars.expertise.vocabulary import Vocabulary
from avatars.portable.documents import documents_unpack
from avatars.portable.manifest import SETTINGS, manifest_checked
from avatars.portable.package import PICTURE, Member, opened
from avatars.profiles.models import Avatar
from avatars.profiles.pictures import avatar_set_picture
from avatars.profiles.publication import avatar_publish
from avatars.profiles.services import avatar_create, avatar_update
from brainhub.brain.learning.boundaries import boundaries_set
from brainhub.brain.learning.examples import examples_prepare
from brainhub.brain.learning.skills import skill_create, skill_edit, teacher
from brainhub.brain.minds import changing
from brainhub.brain.models import Example
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit
from brainhub.tenants.models import EndUser


def avatar_import(*, actor: Actor, file: IO[bytes] | File) -> Avatar:
    """Jobs then read its documents and train its model. The consent of a person replicated does not travel."""
    actor.require_tenant_wide(Ability.BUILD)
    with opened(file) as (package, given):
        manifest = manifest_checked(given)
        if manifest["skills"]:
            actor.require(Ability.TEACH)
        author = teacher(actor)
        examples = [_examples(skill, author) for skill in manifest["skills"]]  # Encoded before the brain is locked.
        avatar = None
        try:
            with changing():
                avatar = _create(actor, manifest["settings"])
                _fill(actor, avatar, manifest, examples)
                _attach(actor, avatar, package, manifest["documents"])
        except Exception:
            if avatar and avatar.picture.name:
                default_storage.delete(avatar.picture.name)  # Storage takes no part in a rollback.
            raise
    return avatar


def _create(actor: Actor, given: dict[str, Any]) -> Avatar:
    settings = {name: given[name] for name in SETTINGS if name in given}
    person = settings.pop("replica_of", "")
    avatar = avatar_create(actor=actor, name=settings.pop("name"), domain=settings.pop("domain"))
    avatar_update(actor=actor, avatar=avatar, **settings)
    return avatar_publish(actor=actor, avatar=avatar, replica_of=person)


def _fill(actor: Actor, avatar: Avatar, manifest: dict[str, Any], examples: list[list[Example]]) -> None:
    character_import(actor=actor, avatar=avatar, data=manifest["character"])
    values_import(actor=actor, avatar=avatar, data=manifest["values"])
    boundaries_set(actor=actor, mind=avatar.mind, boundaries=manifest["boundaries"])
    _teach(actor, avatar, manifest["skills"], examples)
    if manifest["expertise"]:
        _train(actor, avatar, manifest["expertise"])
    if pairs := [(each["text"], each["expected"]) for each in manifest["tests"]]:
        questions_add(actor=actor, avatar=avatar, pairs=pairs)
    emit("avatar.imported", subject=avatar, actor=actor, name=avatar.name)


def _attach(actor: Actor, avatar: Avatar, package: zipfile.ZipFile, documents: list[dict[str, Any]]) -> None:
    """The last step, so that no later refusal leaves stored documents behind."""
    if PICTURE in package.namelist():
        upload = SimpleUploadedFile(PICTURE, Member(package, PICTURE).whole())
        avatar_set_picture(actor=actor, avatar=avatar, upload=upload)
    documents_unpack(actor=actor, collection=avatar.collection, package=package, listed=documents)


def _examples(skill: dict[str, Any], author: EndUser | None) -> list[Example]:
    requests = examples_prepare(skill["examples"], author=author)
    for example in requests:
        example.overruled = skill["overruled"].get(example.text, "")
    counters = examples_prepare(skill["counter_examples"], author=author, positive=False)
    taken = {each.text_key for each in requests}
    return [*requests, *(each for each in counters if each.text_key not in taken)]


def _teach(actor: Actor, avatar: Avatar, skills: list[dict[str, Any]], examples: list[list[Example]]) -> None:
    insights = [
        skill_create(
            actor,
            avatar.mind,
            each["response"],
            its,
            name=each["name"],
            scope=each["scope"],
            expires_at=each["expires_at"],
        ).insight
        for each, its in zip(skills, examples, strict=True)
    ]
    for skill, insight in zip(skills, insights, strict=True):
        if skill["needs"]:
            skill_edit(actor=actor, insight=insight, needs=[insights[place].pk for place in skill["needs"]])


def _train(actor: Actor, avatar: Avatar, given: dict[str, Any]) -> None:
    expertise = expertise_lock(avatar)
    expertise.expert, expertise.pooled = given["expert"], given["pooled"]
    vocabulary_set(expertise, Vocabulary.from_json(given["terms"]))
    Case.objects.bulk_create((Case(avatar=avatar, origin=Case.Origin.SHEET, **each) for each in given["cases"]), 2000)
    change_finish("case.changed", actor=actor, expertise=expertise)
    rules_save(actor=actor, avatar=avatar, text=given["rules"])
