from urllib.parse import quote

import pytest

from avatars.memory.models import Arrival, Episode, EpisodeTerm, Preferences
from brainhub.events.models import Job
from brainhub.tenants.models import EndUser


def message(key, text, at="2024-03-01T00:30:00+08:00"):
    return {"id": key, "speaker": "user", "text": text, "at": at}


def send(client, *messages, user="potter"):
    return client.post(f"/api/v1/users/{quote(user)}/memories", {"messages": messages}, format="json")


def search(client, query, user="potter", **more):
    return client.post(f"/api/v1/users/{quote(user)}/memories/search", {"query": query, **more}, format="json")


def found(*args, **kwargs):
    return [each["message_ids"] for each in search(*args, **kwargs).json()["results"]]


def test_a_repeated_statement_is_one_result_and_a_second_import_adds_nothing(api, run_jobs):
    messages = [message("a", "I keep bees."), message("b", "I keep bees."), message("c", "i keep bees")]
    job = send(api, *messages, message("blank", " "), user="陶工 #1?").json()["job"]
    send(api, *messages, user="陶工 #1?")
    assert "bees" not in str(list(Job.objects.values()))
    run_jobs()

    assert api.get(f"/api/v1/jobs/{job}").json()["status"] == "done"
    [result] = search(api, "bees", user="陶工 #1?").json()["results"]
    assert sorted(result["message_ids"]) == ["a", "b", "c"]
    assert result["at"] == "2024-03-01T00:30:00+08:00"
    assert (Episode.objects.count(), Arrival.objects.count()) == (3, 0)


def test_a_name_with_a_slash_is_imported_searched_and_erased_twice(api, run_jobs):
    assert send(api, message("a", "I keep bees."), user="team/ann").status_code == 202
    run_jobs()

    assert found(api, "bees", user="team/ann") == [["a"]]
    assert [api.delete("/api/v1/users/team/ann").status_code for _ in range(2)] == [204, 204]
    assert found(api, "bees", user="team/ann") == []


def test_what_was_replaced_stays_below_what_replaced_it(api, run_jobs):
    send(api, message("june", "My kiln is gas now.", "2024-06-01T10:00Z"))
    send(api, message("march", "My kiln is electric."))
    run_jobs()
    assert found(api, "Is my kiln electric?") == [["june"], ["march"]]
    assert found(api, "electric", k=1) == [["june"]]


def test_a_time_with_no_offset_is_in_the_users_zone(api, run_jobs):
    Preferences.objects.create(end_user=EndUser.objects.create(kind="partner", name="potter"), time_zone="Asia/Tokyo")
    send(api, message("a", "Rain again.", "2024-03-01T00:30:00"))
    run_jobs()
    assert Episode.objects.get().local_time.isoformat() == "2024-03-01T00:30:00+09:00"


def test_a_memory_reaches_no_other_user_tenant_or_avatar_with_its_own(api, make_api, avatar, other_tenant, run_jobs):
    avatar.own_memory = True
    avatar.save()
    bound = make_api(avatar=avatar)
    send(api, message("shared", "I keep bees."))
    send(bound, message("own", "I keep goats."))
    run_jobs()

    assert found(api, "keep") == [["shared"]]
    assert found(bound, "keep") == found(api, "keep", avatar=avatar.pk) == [["own"]]
    assert found(api, "keep", user="stranger") == found(make_api(tenant=other_tenant), "keep") == []
    assert search(make_api("chat"), "keep").status_code == 403
    assert send(make_api("read"), message("a", "Hello")).status_code == 403


def test_erasing_a_user_takes_their_terms_and_what_still_waits(api, run_jobs):
    send(api, message("a", "I keep bees."))
    run_jobs()
    send(api, message("b", "My password is hunter2zircon."))
    assert "zircon" not in str(Arrival.objects.get().messages)
    EndUser.objects.get(name="potter").delete()
    run_jobs()
    assert not any(model.objects.exists() for model in (Arrival, Episode, EpisodeTerm))


@pytest.mark.parametrize(
    ("messages", "user", "cause"),
    [
        ([message("a", "Hello", "soon")], "potter", "at"),
        ([message("a", "Hello", "0001-01-01T00:00+08:00")], "potter", "at"),
        ([message("a", "Hel\0lo")], "potter", "text"),
        ([message("a", "Hello")] * 1001, "potter", "1000"),
        ([message("a", "Hello")], "pot\0ter", "user"),
    ],
)
def test_bad_input_is_refused_with_its_cause(api, messages, user, cause):
    response = send(api, *messages, user=user)
    assert response.status_code == 400
    assert cause in response.json()["error"]["message"]
    assert not Arrival.objects.exists()
