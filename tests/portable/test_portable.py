import io
import json
import zipfile

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from avatars.character.services import character_update
from avatars.character.values.services import values_import
from avatars.exams.services import questions_add, questions_add_confirmed
from avatars.expertise.bone.services import rules_save
from avatars.expertise.consulting.services import consult, consultation_confirm
from avatars.expertise.flesh.services import case_add
from avatars.portable import package
from avatars.profiles.models import Avatar
from avatars.profiles.pictures import avatar_set_picture
from brainhub.brain.learning.feedback import correction_accept
from brainhub.brain.learning.skills import skill_edit, skill_teach
from brainhub.brain.models import Feedback
from brainhub.tenants.scope import tenant_scope
from knowledge.library.corrections import passage_correct
from knowledge.library.services import document_add_file

QUESTIONS = [
    "How long is the warranty?",
    "车架保修多久？",
    "How do I patch a tube?",
    "Who should I vote for?",
    "Who is Verdi?",
]


def exported(api, avatar):
    response = api.get(f"/api/v1/avatars/{avatar.pk}/export")
    assert response.status_code == 200, response.content
    return b"".join(response.streaming_content)


def entries(data):
    with zipfile.ZipFile(io.BytesIO(data)) as file:
        return {name: file.read(name) for name in file.namelist()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as file:
        for name, content in files.items():
            file.writestr(name, content)
    return data.getvalue()


def send(api, data):
    return api.post("/api/v1/avatars/import", {"file": SimpleUploadedFile("a.zip", data)}, format="multipart")


def give_picture(actor, avatar):
    Image.new("RGB", (8, 8), "teal").save(drawn := io.BytesIO(), "PNG")
    avatar_set_picture(actor=actor, avatar=avatar, upload=SimpleUploadedFile("a.png", drawn.getvalue()))


def test_an_avatar_moves_to_another_tenant_whole_and_without_its_users(
    api, ask, actor, avatar, add_text, run_jobs, make_api, other_tenant
):
    settings = {"greeting": "Hi!", "strictness": "strict", "own_memory": True, "replica_of": "The owner"}
    boundaries = [{"topic": "Politics", "examples": [QUESTIONS[3]], "reply": "No politics."}]
    api.patch(
        f"/api/v1/avatars/{avatar.pk}", {**settings, "consent": True, "visibility": "public", "boundaries": boundaries}
    )
    give_picture(actor, avatar)
    misread = add_text("The warranty lasts seven years.", title="Warranty")
    passage_correct(actor=actor, passage=misread.passages.get(), text="The warranty lasts two years.")
    file = SimpleUploadedFile("保修.md", "# 保修\n\n车架保修五年。".encode())
    document_add_file(actor=actor, collection=avatar.collection, file=file, members_only=True, source="Maker")
    first = skill_teach(
        actor=actor, mind=avatar.mind, examples=["How do I remove a wheel?"], response="Open the lever."
    )
    patch = skill_teach(
        actor=actor, mind=avatar.mind, examples=[QUESTIONS[2]], response="Glue.", needs=[first.insight_id]
    )
    skill_edit(actor=actor, insight=patch.insight, counter_examples=["How do I patch jeans?"])
    character_update(actor=actor, avatar=avatar, patience=0.9)
    values_import(actor=actor, avatar=avatar, data={"tenets": [{"kind": "stance", "thing": "rust", "worth": -1}]})
    rules_save(actor=actor, avatar=avatar, text="IF squeak THEN conclusion = dry")
    case_add(actor=actor, avatar=avatar, findings={"squeak": False, "colour": "red"}, outcomes={"conclusion": "fine"})
    questions_add(actor=actor, avatar=avatar, pairs=[(QUESTIONS[0], "two years")])
    run_jobs()

    def behaviour(api, avatar):
        answers = [ask(each, avatar, api) for each in QUESTIONS]
        advice = api.post(f"/api/v1/avatars/{avatar.pk}/consult", {"findings": {"squeak": True}, "finish": True}).json()
        return [(each["status"], each["text"]) for each in answers], advice["outcomes"]

    before = behaviour(api, avatar)
    assert [status for status, _ in before[0]] == ["answered", "answered", "answered", "refused", "unknown"]
    for question, feedback in (
        ("Is zircon sold?", {"correction": "Not here."}),
        ("Bells?", {"correction": "Zircon.", "user": "u"}),
    ):
        api.post(f"/api/v1/answers/{ask(question, user='u')['id']}/feedback", {"helpful": False, **feedback})
    correction_accept(actor=actor, feedback=Feedback.objects.get(review="waiting"))
    questions_add_confirmed(actor=actor, avatar=avatar)
    told = consult(actor=actor, avatar=avatar, findings={"squeak": True, "colour": "zircon"}, user="u", finish=True)
    consultation_confirm(actor=actor, consultation=told.record)

    data = exported(api, avatar)
    rival = make_api(tenant=other_tenant)
    made = send(rival, data).json()

    assert b"zircon" not in b"".join(entries(data).values()).lower()
    assert {name: made[name] for name in settings} == settings
    assert (made["visibility"], made["consent_at"], bool(made["picture"])) == ("draft", None, True)
    with tenant_scope(other_tenant.pk):
        run_jobs()
        copy = Avatar.objects.get()
    assert behaviour(rival, copy) == before
    there, back = (
        json.loads(entries(each)["avatar.json"]) | {"exported_at": ""} for each in (data, exported(rival, copy))
    )
    assert there == back
    assert [each["response"] for each in back["skills"]] == ["Open the lever.", "Glue.", "Not here."]
    assert [(each["members_only"], each["publisher"]) for each in back["documents"]] == [(False, ""), (True, "Maker")]


def test_a_bad_file_is_refused_with_its_cause_and_leaves_nothing(api, actor, avatar, add_text, monkeypatch, make_api):
    add_text("The warranty lasts two years.")
    give_picture(actor, avatar)
    files = entries(data := exported(api, avatar))
    manifest = json.loads(files["avatar.json"])
    expertise = {"rules": "", "terms": [], "expert": "", "pooled": False, "cases": []}

    def changed(**parts):
        return zipped(files | {"avatar.json": json.dumps(manifest | parts)})

    def stored():
        return [default_storage.listdir(f"{actor.tenant_id}/{folder}") for folder in ("pictures", "documents")]

    monkeypatch.setattr(package, "MAX_MEGABYTES", 1)
    before = stored()
    for bad, cause in (
        (data[:-30], "damaged"),
        (zipped({"notes.txt": "Hello"}), "not an avatar's file"),
        (zipped(files, zipfile.ZIP_BZIP2), "not an avatar's file"),
        (zipped(files | {"avatar.json": "[" * 100_000}), "damaged"),
        (zipped(files | {"documents/0": bytes(2**21)}), "1 MB in all"),
        (zipped({name: each for name, each in files.items() if name != "documents/0"}), "damaged"),
        (changed(version=2), "newer Brainhub"),
        (changed(settings={"name": "a\ud800", "domain": "a"}), "damaged"),
        (changed(skills=[{"name": "A"}]), "skills.0.response"),
        (changed(expertise=expertise | {"cases": [7]}), "Case 1"),
        (changed(expertise=expertise | {"rules": "IF THEN"}), "ine 1"),
        (changed(character={"patience": 7}), "patience"),
    ):
        response = send(api, bad)
        assert response.status_code == 400, cause
        assert cause in response.json()["error"]["message"]
    assert (Avatar.objects.count(), stored()) == (1, before)
    assert send(make_api(avatar=avatar), data).status_code == 403
    assert make_api("read", "teach").get(f"/api/v1/avatars/{avatar.pk}/export").status_code == 403


@pytest.mark.parametrize("is_whole", [True, False])
def test_the_pages_export_and_import(owner, avatar, is_whole):
    assert "/export" in owner.get(f"/avatars/{avatar.pk}").text
    data = b"".join(owner.get(f"/avatars/{avatar.pk}/export").streaming_content)

    page = owner.post(
        "/avatars/import", {"file": SimpleUploadedFile("a.zip", data if is_whole else data[:50])}, follow=True
    )

    assert ("Imported as a draft" if is_whole else "damaged") in page.text
    assert Avatar.objects.count() == 1 + is_whole
