from datetime import timedelta

from django.utils import timezone

from brainhub.providers.models import Usage
from brainhub.tenants.models import Plan, QuestionCount
from brainhub.tenants.scope import tenant_scope


def test_the_page_the_api_and_the_csv_give_the_same_figures(tenant, other_tenant, owner, api, avatar):
    tenant.plan = Plan.objects.create(name="Small", avatars=1, questions=2000, tokens=0)
    tenant.save()
    today = timezone.now().date()
    QuestionCount.objects.create(day=today, count=1700)
    QuestionCount.objects.create(day=today - timedelta(days=40), count=9)
    for purpose in ("wording", "reading"):
        Usage.objects.create(day=today, purpose=purpose, prompt_tokens=100, completion_tokens=20)
    with tenant_scope(other_tenant.pk):
        QuestionCount.objects.create(day=today, count=5)

    report = api.get("/api/v1/usage?days=7").json()
    page = owner.get("/usage").text
    sheet = owner.get("/usage.csv?days=90").content

    assert {each["name"]: (each["used"], each["limit"]) for each in report["quotas"]} == {
        "avatars": (1, 1),
        "storage": (0, None),
        "questions": (1700, 2000),
        "tokens": (240, 0),
    }
    assert [each["questions"] for each in report["days"]] == [0] * 6 + [1700]
    assert all(each in page for each in ("“Small”", "1,700", 'class="warning" value="0.850"', "No limit"))
    assert sheet == api.get("/api/v1/usage.csv?days=90").content
    assert sheet.decode().splitlines()[-1] == f"{today},1700,200,40"
    assert f"{today - timedelta(days=40)},9,0,0" in sheet.decode()


def test_usage_is_for_those_who_manage_or_operate_the_whole_workspace(api, make_api, make_member, avatar):
    assert make_member("operator").get("/usage?days=many").status_code == 200
    assert make_member("expert").get("/usage").status_code == 403
    assert make_api("chat").get("/api/v1/usage").status_code == 403
    assert make_api("operate", avatar=avatar).get("/api/v1/usage.csv").status_code == 403
    assert api.get("/api/v1/usage?days=0").status_code == 400
