import pytest
from django.core.files.storage import default_storage
from django.utils import timezone

from brainhub.brain.models import Domain
from brainhub.events.models import Job
from knowledge.library.services import document_add_text

SHEET = "source,question,value\nAtlas,Opening Hour,Nine\nGuide,opening hour,nine\nBlog,opening hour,ten\nAtlas,Fee,0\n"


def test_an_import_settles_its_beliefs_and_leaves_no_file(upload, listed):
    job = upload(SHEET + "Atlas,Floor,\n")

    assert (job["status"], job["result"]["added"]) == ("done", 4)
    assert job["result"]["problems"] == [{"sheet": "", "row": 6, "message": "This row has no value."}]
    assert [(each["question"], each["value"]) for each in listed("beliefs")] == [("Opening Hour", "Nine"), ("Fee", "0")]
    assert not default_storage.exists(Job.objects.get(pk=job["id"]).arguments["file"])
    assert upload(SHEET)["result"]["repeated"] == 4


def test_a_file_without_claims_fails_with_its_cause(upload):
    assert "not found: value." in upload("source,question\nAtlas,Fee\n")["error"]
    assert "Row 2: This row names no source." in upload("source,question,value\n,Fee,3\n")["error"]


def test_beliefs_are_listed_by_domain_status_and_words(upload, verify, listed):
    upload(SHEET, "Shop/Tools")
    upload("source,question,value\nAtlas,Colour,red", "shopping")
    verify({"Fee": 0}, "shop/tools")

    assert [len(listed("beliefs", domain=each)) for each in (" SHOP/", "shop/tools", "shopping", "sho")] == [2, 2, 1, 0]
    assert not Domain.objects.filter(path="sho").exists()
    assert [each["question"] for each in listed("beliefs", status="held", q="FEE")] == ["Fee"]
    assert listed("beliefs", status="contested", q="fee") == []


def test_paging_gives_every_belief_once(upload, api):
    upload("source,question,value\n" + "".join(f"Atlas,q{number},1\n" for number in range(25)))
    seen, url = [], "/api/v1/beliefs?domain=shop&limit=7"
    while url:
        page = api.get(url).json()
        seen, url = seen + [each["question"] for each in page["results"]], page["next"]

    assert seen == [f"q{number}" for number in range(25)]


def test_facts_may_be_numbers_booleans_or_lists(verify, listed):
    job = verify({"Fee": 1200.0, "Open": True, "Colours": ["red", "blue"], 7: 0})

    assert job["result"]["verified"] == 4
    held = {each["question"]: sorted(each["values"]) for each in listed("beliefs")}
    assert held == {"Fee": ["1200"], "Open": ["true"], "Colours": ["blue", "red"], "7": ["0"]}


@pytest.mark.parametrize("value", [None, "", " ", [], {"a": 1}, [["a"]], "x" * 1001])
def test_a_fact_without_a_usable_value_is_named(api, value):
    facts = [{"question": "Fee", "value": 1}, {"question": "Fee", "value": value}]
    response = api.post("/api/v1/beliefs/verify", {"domain": "shop", "facts": facts})

    assert response.status_code == 400
    assert response.json()["error"]["message"].startswith("facts.1.value")


def test_claims_about_different_products_do_not_conflict(api, listed):
    said = {"source": "Maker", "question": "Weight", "kind": "expert", "as_of": "3 March 2024"}
    claims = [{**said, "value": 2, "product": "Kettle"}, {**said, "value": 5, "product": "Oven", "version": 2}]
    reply = api.post("/api/v1/claims", {"domain": "shop", "claims": claims}).json()

    assert {each["question"]: each["value"] for each in reply["beliefs"]} == {
        "Weight (Kettle)": "2",
        "Weight (Oven, v2)": "5",
    }
    assert [each["kind"] for each in listed("sources")] == ["expert"]


def test_a_claim_cannot_make_an_expert_of_a_known_source(claim, listed):
    claim("Blog", "Fee", 1)
    claim("blog", "Floor", 2, kind="expert")

    assert [(each["name"], each["kind"]) for each in listed("sources")] == [("Blog", "publisher")]


def test_a_belief_says_why_now_and_on_an_earlier_date(api, claim, listed):
    belief = claim("Maker", "Deposit", "30 euros", kind="expert", evidence="Price list")
    then = timezone.now().isoformat()
    claim("Maker", "Deposit", "45 euros")
    now, earlier = (api.get(f"/api/v1/beliefs/{belief['id']}{query}").json() for query in ("", f"?at={then}"))

    assert (now["value"], now["why"]) == ("45 euros", "1 source says so. None disagrees.")
    assert [(each["status"], each["weight"] > 0) for each in now["claims"]] == [("active", True), ("replaced", False)]
    assert [turn["value"] for turn in now["history"]] == ["45 euros", "30 euros"]
    assert [(each["evidence"], each["status"]) for each in earlier["claims"]] == [("Price list", "active")]
    assert earlier["claims"][0]["authority"] > 0.5
    assert [each["value"] for each in [earlier, *listed("beliefs", at=then)]] == ["30 euros", "30 euros"]
    assert [each["value"] for each in listed("beliefs", at=then[:10])] == ["45 euros"]
    assert listed("beliefs", at="2001-01-01") == []
    assert api.get("/api/v1/beliefs", {"at": "lately"}).status_code == 400


def test_sources_show_their_record_in_a_domain_and_above_it(api, actor, avatar, upload, verify, listed):
    upload(SHEET, "shop/tools")
    verify({"opening hour": "nine"}, "shop/tools")
    document_add_text(actor=actor, collection=avatar.collection, title="Notes", text="Oil it.", source="Club")
    sources = {each["name"]: each for each in listed("sources")}

    assert sources["Club"]["authority"] == {}
    assert sources["Atlas"]["authority"]["shop"] > sources["Blog"]["authority"]["shop"]
    assert [(each["domain"], each["wrong"]) for each in sources["Blog"]["domains"]] == [("shop", 1), ("shop/tools", 1)]
    history = listed(f"sources/{sources['Blog']['id']}/history", domain="shop/tools")
    assert history[-1]["authority"] == pytest.approx(sources["Blog"]["authority"]["shop/tools"], abs=0.01)


def test_a_source_is_given_a_start_and_removed(api, claim, listed):
    source = api.post("/api/v1/sources", {"name": "Maker", "domain": "shop", "start": 0.95}).json()
    url = f"/api/v1/sources/{source['id']}"
    assert source["authority"]["shop"] > 0.85
    assert claim("maker", "Fee", 3)["status"] == "held"
    assert api.put(f"{url}/start", {"domain": "shop", "start": None}).json()["domains"][0]["start"] is None

    assert api.delete(url).status_code == 204
    assert (listed("sources"), listed("beliefs")) == ([], [])


def test_reading_and_writing_need_their_scopes(make_api, avatar):
    body = {"domain": "shop", "source": "Blog", "question": "Fee", "value": 1, "facts": [], "name": "Blog", "start": 1}

    def statuses(api):
        reads = [api.get(f"/api/v1/{route}") for route in ("beliefs", "sources")]
        writes = [api.post(f"/api/v1/{route}", body) for route in ("claims", "beliefs/verify", "sources")]
        return [response.status_code for response in reads + writes]

    assert statuses(make_api("chat")) == statuses(make_api("read", "teach", avatar=avatar)) == [403] * 5
    assert statuses(make_api("read")) == [200, 200, 403, 403, 403]
    assert statuses(make_api("teach")) == [200, 200, 201, 202, 403]
