"""One row for each kind of id in a route, all marked with SECRET. Import `ids` into the test module that needs it."""

import time

import pytest
from django.core.files.base import ContentFile

from avatars.character.models import Proposal, Tenet
from avatars.chat.inbox.services import handoff_open, handoff_reply
from avatars.chat.initiative.services import follow_up_schedule
from avatars.chat.models import Retraction
from avatars.chat.services import ask, feedback_give
from avatars.exams.models import Question, Run
from avatars.expertise.bone.services import rules_save
from avatars.expertise.consulting.services import consult
from avatars.expertise.flesh.services import cases_upload
from avatars.expertise.models import Case, Upload
from avatars.gateways.models import Widget
from avatars.gateways.widget.visits import Visit
from avatars.memory.models import Fact
from avatars.teams.models import Agent, Goal, Note, Step, Tool
from avatars.teams.services import team_create
from brainhub.brain.learning.skills import skill_teach
from brainhub.brain.sharing.transfers import transfer_request
from brainhub.events.models import Job
from brainhub.tenants.models import ApiKey, Membership, Plan
from brainhub.tenants.services import invitation_create
from brainhub.webhooks.models import Delivery, Webhook
from creativity import models as creativity
from knowledge.beliefs.importing.statements import Statement, statements_add
from knowledge.beliefs.models import Claim
from knowledge.beliefs.services.verifying import belief_decide
from knowledge.library.models import Feed

SECRET = "zircon"


def widget_pass(avatar, visitor):
    """Turns the avatar's widget on, and gives what the paths of that visitor's visit hold."""
    widget = Widget.objects.get_or_create(avatar=avatar, enabled=True, origins=["https://shop.example"])[0]
    return Visit(widget.origins[0], "en", int(time.time()) + 3600, visitor).url(widget).rpartition("/")[2]


@pytest.fixture
def ids(actor, make_avatar, add_text, owner, api, make_member, run_jobs):
    avatar = make_avatar(SECRET, SECRET)
    document = add_text(f"The {SECRET} paint dries in an hour.", title=SECRET, avatar=avatar)
    answer = ask(actor=owner.actor, avatar=avatar, question=f"How fast does the {SECRET} paint dry?")
    skill = skill_teach(actor=actor, mind=avatar.mind, examples=[f"Is {SECRET} safe?"], response=f"{SECRET} is safe.")
    transfer = transfer_request(actor=actor, insight=skill.insight, receiver=make_avatar(SECRET, SECRET).mind)
    rules_save(actor=actor, avatar=avatar, text=f"IF {SECRET} THEN conclusion = {SECRET}")
    cases_upload(actor=actor, avatar=avatar, file=ContentFile(f"{SECRET},conclusion\nyes,{SECRET}".encode(), "a.csv"))
    run_jobs()
    statements_add(actor=actor, domain=avatar.mind.domain, statements=[Statement(SECRET, SECRET, [SECRET])])
    claim = Claim.objects.get(value=SECRET)
    run = creativity.Run.objects.create(avatar=avatar, problem=SECRET, entropy=0.5)
    overlaps = dict.fromkeys(("structural", "functional", "abstract", "score"), 0.5)
    domains = {"target": avatar.mind.domain, "source": make_avatar(SECRET, f"other-{SECRET}").mind.domain}
    pairs = [{"a": SECRET, "b": SECRET, "score": 1}]
    collision = creativity.Collision.objects.create(key=SECRET, pairs=pairs, **domains, **overlaps)
    idea = creativity.Idea.objects.create(
        run=run,
        text=SECRET,
        claim=SECRET,
        domains=[domain.path for domain in domains.values()],
        mechanism={"subject": SECRET, "kind": "causes", "object": SECRET},
        pairs=pairs,
        citations=[],
        level=1,
        relevance=1,
        vector=b"",
    )
    handoff = handoff_open(conversation=answer.conversation, reason="requested", answer=answer)
    ask(actor=actor, avatar=avatar, question=f"I live in {SECRET}.", user=SECRET)
    ask(actor=owner.actor, avatar=avatar, question=f"I live in {SECRET}.")
    fact, own_fact = Fact.objects.get(end_user__name=SECRET), Fact.objects.get(end_user__user=owner.user)
    address = f"https://{SECRET}.example/"
    return {
        "handoff_id": handoff.pk,
        "reply_id": handoff_reply(actor=owner.actor, handoff=handoff, text=SECRET).pk,
        "proposal_id": Proposal.objects.create(
            mind=avatar.mind, setting="worry", step=0.05, signal="answered", judged=5, rejected=5
        ).pk,
        "ideation_id": run.pk,
        "collision_id": collision.pk,
        "idea_id": idea.pk,
        "correction_id": creativity.Correction.objects.create(domain=avatar.mind.domain, concept=SECRET).pk,
        "team_id": team_create(actor=actor, name=SECRET, pattern="route", members=[avatar.pk]).pk,
        "goal_id": (goal := Goal.objects.create(avatar=avatar, end_user=answer.conversation.end_user, text=SECRET)).pk,
        "tool_id": Tool.objects.create(name=SECRET, url=address).pk,
        "agent_id": Agent.objects.create(name=SECRET, url=address, endpoint=address, binding="JSONRPC").pk,
        "hosted_id": actor.tenant_id,
        "plan_id": Plan.objects.create(name=SECRET).pk,
        "webhook_id": (webhook := Webhook.objects.create(url=address)).pk,
        "delivery_id": Delivery.objects.create(
            webhook=webhook, kind=SECRET, body="{}", status="failed", due_at=None
        ).pk,
        "step_id": Step.objects.create(goal=goal, task=SECRET, status="asking").pk,
        "note_id": Note.objects.create(avatar=avatar, area="shared", title=SECRET, text=SECRET).pk,
        "belief_id": claim.belief_id,
        "domain_id": avatar.mind.domain_id,
        "source_id": claim.source_id,
        "review_id": belief_decide(actor=actor, belief=claim.belief, decision="true", values=[SECRET]).pk,
        "tenet_id": Tenet.objects.create(mind=avatar.mind, kind="stance", thing=SECRET, worth=1).pk,
        "question_id": Question.objects.create(avatar=avatar, text=SECRET, key=SECRET).pk,
        "run_id": Run.objects.create(avatar=avatar).pk,
        "case_id": Case.objects.get().pk,
        "upload_id": Upload.objects.get().pk,
        "consultation_id": consult(actor=actor, avatar=avatar, findings={SECRET: True}, user=SECRET).record.pk,
        "insight_id": skill.insight_id,
        "holding_id": skill.pk,
        "transfer_id": transfer.pk,
        "feedback_id": feedback_give(actor=actor, answer=answer, helpful=False, correction=SECRET, user=SECRET).pk,
        "retraction_id": Retraction.objects.create(answer=answer, text=SECRET).pk,
        "user": SECRET,
        "own_fact_id": own_fact.pk,
        "own_episode_id": own_fact.mentions.get().episode_id,
        "fact_id": fact.pk,
        "episode_id": fact.mentions.get().episode_id,
        "avatar_id": avatar.pk,
        "document_id": document.pk,
        "feed_id": Feed.objects.create(collection=avatar.collection, url=address).pk,
        "answer_id": answer.pk,
        "follow_up_id": follow_up_schedule(actor=actor, conversation=answer.conversation, text=SECRET).pk,
        "conversation_id": answer.conversation_id,
        "job_id": Job.objects.first().pk,
        "key_id": ApiKey.objects.first().pk,
        "member_id": Membership.objects.get(user=make_member("member").user).pk,
        "invitation_id": invitation_create(actor=actor, email=f"{SECRET}@example.com", role="member").invitation.pk,
    }
