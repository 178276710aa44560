"""A made-up clinic: rules that know pneumonia, and cases that add a cold, an allergy and their treatments."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

RULES = """
IF temperature >= 38.5 AND NOT "took antipyretic" THEN fever
IF AT LEAST 2 OF (cough, sputum IN (yellow, green), "chest pain") THEN chest_signs
IF fever AND (chest_signs OR breathing = fast) THEN conclusion = pneumonia
"""
CASES = "temperature (°C),cough,sputum,chest pain,sneezing,itchy eyes,conclusion,treatment\n" + "".join(
    f"39.{n},yes,yellow,{'yes' if n % 2 else 'no'},no,no,pneumonia,penicillin\n"
    f"37.{n},yes,clear,no,yes,no,cold,rest\n"
    f"36.{n},no,clear,no,yes,yes,allergy,antihistamine\n"
    for n in range(2, 10)
)


@pytest.fixture
def put_rules(api, avatar):
    def put(text=RULES, avatar=avatar):
        response = api.put(f"/api/v1/avatars/{avatar.pk}/rules", {"text": text})
        assert response.status_code == 200, response.content

    return put


@pytest.fixture
def post_cases(api, avatar, run_jobs):
    def post(text=CASES, avatar=avatar):
        file = SimpleUploadedFile("cases.csv", text.encode())
        started = api.post(f"/api/v1/avatars/{avatar.pk}/cases", {"file": file}, format="multipart")
        run_jobs()
        job = api.get(f"/api/v1/jobs/{started.json()['job']}").json()
        assert job["status"] == "done", job

    return post


@pytest.fixture
def clinic(avatar, put_rules, post_cases):
    put_rules(RULES + 'IF "penicillin allergy" THEN NOT treatment = penicillin\n')
    post_cases()
    return avatar


@pytest.fixture
def consult(api, avatar):
    def consult(findings, api=api, avatar=avatar, **more):
        response = api.post(f"/api/v1/avatars/{avatar.pk}/consult", {"findings": findings, **more})
        assert response.status_code == 200, response.content
        return response.json()

    return consult
