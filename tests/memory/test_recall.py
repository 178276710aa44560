from datetime import UTC, datetime, timedelta
from uuid import uuid4

import numpy as np
import pytest

from avatars.memory.episodes import Said, episodes_add
from avatars.memory.models import Episode
from avatars.memory.models.episodes import SCANNED_EPISODES
from avatars.memory.owners import Owner
from avatars.memory.recall import recall
from brainhub.language.encoders import default_encoder
from brainhub.tenants.models import EndUser

MARCH = datetime(2024, 3, 5, 12, tzinfo=UTC)


@pytest.fixture
def user(tenant):
    return Owner(EndUser.objects.create(kind="partner", name="potter"))


def tell(owner, *lines, vector=None):
    """Each line is an id, a speaker, a text and a number of days after 5 March 2024."""
    said = [Said(key, speaker, text, MARCH + timedelta(days), vector) for key, speaker, text, days in lines]
    return episodes_add(owner=owner, said=said)


def first(owner, query, vector=None):
    return recall(owner=owner, query=query, k=3, vector=vector)[0].message_ids


def test_a_speaker_a_day_and_a_question_each_decide_between_turns_that_mean_the_same(user):
    same = default_encoder().encode(["anything"])[0]
    tell(
        user,
        ("potter", "Potter", "I bought a wheel.", 0),
        ("weaver", "Weaver", "I bought a wheel.", 30),
        ("june", "Potter", "We fired the kiln.", 100),
        ("told later", "Potter", "Yesterday we fired the kiln.", 150),
        ("autumn", "Potter", "We fired the kiln again.", 200),
        ("question", "Weaver", "Which glaze is your favourite?", 250),
        ("reply", "Potter", "Celadon, by far.", 250),
        vector=same,
    )
    assert first(user, "What did Potter buy?", same) == ["potter"]
    assert first(user, "What did Weaver buy?", same) == ["weaver"]
    assert first(user, "What was fired in June?", same) == ["june"]
    assert first(user, "2024年6月做了什么？", same) == ["june"]
    assert first(user, "What was fired on 1 August 2024?", same) == ["told later"]
    assert first(user, "What is Potter's favourite glaze?", same) == ["reply"]


def test_meaning_crosses_languages_and_words_outlast_a_change_of_encoder(user):
    tell(user, ("a", "user", "The train was late today.", 0), ("b", "user", "我家的猫生病了。", 0))
    assert first(user, "sick cat") == ["b"]
    Episode.objects.update(encoder="another")
    assert first(user, "生病") == ["b"]


def test_a_message_is_kept_once_and_without_its_secrets(user):
    [episode] = tell(user, ("a", "user", "My password is hunter2zircon.", 0))
    assert tell(user, ("a", "user", "Other words.", 1)) == [episode]
    assert "zircon" not in Episode.objects.get().text


def test_a_bare_key_recalls_only_within_one_conversation(tenant):
    key = EndUser.objects.create(kind="key", name="key")
    here, there = Owner(key, None, uuid4()), Owner(key, None, uuid4())
    tell(here, ("a", "user", "I keep bees.", 0))
    assert first(here, "bees") == ["a"]
    assert recall(owner=there, query="bees", k=3) == []


@pytest.mark.parametrize("position", [SCANNED_EPISODES, 3 * SCANNED_EPISODES])
def test_a_large_memory_is_searched_by_meaning_from_end_to_end(user, position):
    # Not at right angles: where all distances tie, HNSW keeps links at random and may leave a row unreachable.
    vectors = np.random.default_rng(0).normal(size=(41, default_encoder().dimensions)).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    tell(user, ("old", "user", "Long ago.", 0), vector=vectors[40])
    Episode.objects.update(position=position)
    episodes_add(owner=user, said=[Said(str(n), "user", f"Note {n}", MARCH, vectors[n]) for n in range(40)])
    assert first(user, "zircon", vectors[40]) == ["old"]
    assert first(user, "zircon", vectors[17]) == ["17"]
