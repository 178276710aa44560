import io

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image
from pytest_django.asserts import assertContains

from avatars.profiles.models import Avatar
from brainhub.brain.models import Domain, Experience, Mind
from knowledge.library.models import Passage


def photo():
    drawn = io.BytesIO()
    Image.new("RGB", (900, 600), "teal").save(drawn, "JPEG")
    return SimpleUploadedFile("photo.JPG", drawn.getvalue())


def test_an_avatar_is_made_changed_and_listed_through_the_api(api):
    made = api.post("/api/v1/avatars", {"name": "茶艺师", "domain": " Food / Ｔea/", "mission": "Tea."})
    changed = api.patch(f"/api/v1/avatars/{made.json()['id']}", {"name": "Tea master", "suggestions": ["How hot?"]})

    assert (made.status_code, made.json()["domain"], made.json()["visibility"]) == (201, "food/tea", "draft")
    assert changed.json() == {**made.json(), "name": "Tea master", "suggestions": ["How hot?"]}
    assert api.get("/api/v1/avatars").json() == {"results": [changed.json()], "next": None}
    assert Mind.objects.get(pk=made.json()["id"]).name == "Tea master"


@pytest.mark.parametrize(
    ("body", "field"),
    [({"name": ""}, "name"), ({"domain": "//"}, "domain"), ({"visibility": "public", "replica_of": "X"}, "consent")],
)
def test_a_refused_avatar_leaves_nothing_behind(api, body, field):
    response = api.post("/api/v1/avatars", {"name": "Guide", "domain": "travel", **body})

    assert (response.status_code, response.json()["error"]["code"]) == (400, "invalid")
    assert response.json()["error"]["message"].startswith(field)
    assert not Domain.objects.exists()


def test_a_replica_stays_a_draft_until_its_person_has_agreed(owner, avatar):
    url, form = f"/avatars/{avatar.pk}/publication", {"visibility": "public", "replica_of": "The head mechanic"}

    assertContains(owner.post(url, form), "stays a draft until you confirm")
    page = owner.post(url, {**form, "consent": "on"}, follow=True)

    assertContains(page, f"Consent recorded by {owner.user.email}")
    assertContains(owner.get(f"/c/{avatar.link_token}"), "AI replica of The head mechanic")
    assertContains(owner.post(url, {**form, "replica_of": "The apprentice", "consent": "on"}), "another person")


def test_one_persons_consent_does_not_pass_to_another(api, avatar):
    url = f"/api/v1/avatars/{avatar.pk}"
    api.patch(url, {"visibility": "members", "replica_of": "The head mechanic", "consent": True})

    assert api.patch(url, {"replica_of": "The apprentice"}).status_code == 400
    assert api.patch(url, {"consent": False}).status_code == 400
    assert api.patch(url, {"consent": False, "visibility": "draft"}).json()["consent_at"] is None


def test_a_picture_is_served_as_a_small_square(owner, client):
    owner.post("/avatars/new", {"name": "Guide", "domain": "travel", "picture": photo()})

    served = client.get(Avatar.objects.get().picture_url)

    assert Image.open(io.BytesIO(served.content)).size == (256, 256)


def test_a_file_that_is_no_picture_is_refused_and_the_form_is_kept(owner):
    drawing = SimpleUploadedFile("a.svg", b"<svg xmlns='http://www.w3.org/2000/svg'/>")

    page = owner.post("/avatars/new", {"name": "Guide", "domain": "travel", "picture": drawing})

    assertContains(page, "Choose a PNG")
    assertContains(page, 'value="Guide"')
    assert not Avatar.objects.exists()


def test_the_settings_page_saves_suggested_questions(owner, avatar):
    form = {"name": "Mechanic", "domain": "repair", "suggestions": "Why does it squeak?\r\n\r\n How tight? "}

    page = owner.post(f"/avatars/{avatar.pk}", form, follow=True)

    assertContains(page, "data-suggestion>How tight?<")
    assertContains(page, "data-suggestion", count=2)


def test_only_builders_change_avatars_and_a_bound_key_reaches_one(make_member, make_api, avatar, make_avatar):
    bound, other = make_api(avatar=avatar), make_avatar("Guide")

    assert make_member("expert").post(f"/avatars/{avatar.pk}/delete").status_code == 403
    assert make_api("chat", "read").patch(f"/api/v1/avatars/{avatar.pk}", {"name": "X"}).status_code == 403
    assert bound.get(f"/api/v1/avatars/{other.pk}").status_code == 404
    assert bound.post("/api/v1/avatars", {"name": "X", "domain": "x"}).status_code == 403
    assert bound.patch(f"/api/v1/avatars/{avatar.pk}", {"collections": [other.collection_id]}).status_code == 403


def test_deleting_an_avatar_deletes_all_that_was_its(api, avatar, add_text, ask, django_capture_on_commit_callbacks):
    document = add_text("The ferry leaves at 07:20.")
    ask("When does the ferry leave?")

    with django_capture_on_commit_callbacks(execute=True):
        assert api.delete(f"/api/v1/avatars/{avatar.pk}").status_code == 204

    assert [model.objects.count() for model in (Avatar, Passage, Experience)] == [0, 0, 0]
    assert not default_storage.exists(document.file.name)
