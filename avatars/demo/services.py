"""The demo: made-up avatars, built through the same services as any other."""

import tomllib
from pathlib import Path
from typing import Any

from django.core.files import File
from django.db import transaction

from avatars.character.services import character_import
from avatars.demo.history import history_queue
from avatars.expertise.bone.services import rules_save
from avatars.expertise.flesh.services.terms import term_edit
from avatars.expertise.flesh.services.uploads import cases_upload, upload_read
from avatars.expertise.models import Upload
from avatars.profiles.models import Avatar
from avatars.profiles.publication import avatar_publish
from avatars.profiles.selectors import avatar_list
from avatars.profiles.services import avatar_create, avatar_update
from avatars.teams.services import team_create
from brainhub.brain.learning.boundaries import boundaries_set
from brainhub.brain.learning.skills import skill_teach
from brainhub.brain.sharing.transfers import insight_share
from brainhub.tenants.actors import Actor
from brainhub.tenants.models import Tenant, User
from brainhub.tenants.scope import tenant_scope
from brainhub.tenants.services import tenant_create
from knowledge.library.services import document_add_file

CONTENT = Path(__file__).parent / "content"


@transaction.atomic
def demo_load() -> Tenant:
    """Adds what the demo lacks. The worker reads its documents, trains its models and plays its history."""
    # The first admin owns the demo: from now if they exist, and otherwise from when they are created.
    first_admin = User.objects.order_by("created_at").first()
    tenant = Tenant.objects.filter(is_demo=True).first() or tenant_create(name="Demo", owner=first_admin, is_demo=True)
    manifest = _toml(CONTENT / "avatars.toml")
    with tenant_scope(tenant.pk):
        actor = Actor.system(tenant.pk)
        present = set(avatar_list(actor=actor).values_list("name", flat=True))
        for entry in manifest["avatars"]:
            if entry["name"] not in present:
                _build(actor, entry)
        for entry in manifest["teams"]:
            if entry["name"] not in present:
                _build_team(actor, entry)
        history_queue()
    return tenant


def _build(actor: Actor, entry: dict[str, Any]) -> None:
    avatar = avatar_create(
        actor=actor,
        name=entry["name"],
        domain=entry["domain"],
        mission=entry["mission"],
        greeting=entry["greeting"],
        suggestions=entry["suggested_questions"],
    )
    folder = CONTENT / entry["folder"]
    for path in sorted(folder.glob("*.md")):
        # The title is the first heading, because file names beyond ASCII do not survive every locale.
        title = path.read_text(encoding="utf-8").partition("\n")[0].removeprefix("# ")
        with path.open("rb") as file:
            document_add_file(actor=actor, collection=avatar.collection, file=File(file, path.name), title=title)
    if (lessons := folder / "lessons.toml").exists():
        _teach(actor, avatar, _toml(lessons))
    if (character := folder / "character.toml").exists():
        character_import(actor=actor, avatar=avatar, data=_toml(character))
    if (folder / "rules.txt").exists():
        _make_consultant(actor, avatar, folder)
    avatar_publish(actor=actor, avatar=avatar, visibility=Avatar.Visibility.MEMBERS)


def _build_team(actor: Actor, entry: dict[str, Any]) -> None:
    members = avatar_list(actor=actor).filter(name__in=entry["members"], is_team=False).values_list("pk", flat=True)
    front = team_create(actor=actor, name=entry["name"], pattern=entry["pattern"], members=list(members)).front
    avatar_update(
        actor=actor,
        avatar=front,
        mission=entry["mission"],
        greeting=entry["greeting"],
        suggestions=entry["suggested_questions"],
    )
    avatar_publish(actor=actor, avatar=front, visibility=Avatar.Visibility.MEMBERS)


def _teach(actor: Actor, avatar: Avatar, lessons: dict[str, Any]) -> None:
    boundaries_set(actor=actor, mind=avatar.mind, boundaries=lessons["boundaries"])
    for fields in lessons["skills"]:
        share = fields.pop("share", False)
        skill = skill_teach(actor=actor, mind=avatar.mind, **fields)
        if share:
            insight_share(actor=actor, insight=skill.insight)


def _make_consultant(actor: Actor, avatar: Avatar, folder: Path) -> None:
    expertise = _toml(folder / "terms.toml")
    with (folder / "made-up-cases.csv").open("rb") as file:
        cases_upload(actor=actor, avatar=avatar, file=File(file, "made-up-cases.csv"))
    # Read now and not by the worker, because the terms must exist before they can be edited.
    upload = Upload.objects.get(avatar=avatar)
    upload_read(actor=actor, upload=upload, outcomes=expertise["outcomes"], author="", again=False, progress=_ignore)
    rules_save(actor=actor, avatar=avatar, text=(folder / "rules.txt").read_text(encoding="utf-8"))
    for name, changes in expertise["terms"].items():
        term_edit(actor=actor, avatar=avatar, name=name, **changes)


def _ignore(progress: float) -> None:
    """Nobody watches the demo being built."""


def _toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))
