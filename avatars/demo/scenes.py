"""What made-up people once did with the demo's avatars. Only their words are written here: the results are real."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils import timezone

from avatars.character.values.services import tenets_add
from avatars.chat.inbox.services import handoff_reply
from avatars.chat.initiative.services import follow_up_schedule
from avatars.chat.models import Handoff, Message
from avatars.chat.services import ask, feedback_give
from avatars.exams.services import questions_add, run_start
from avatars.expertise.consulting.services import consult, consultation_confirm
from avatars.gateways.models import Widget
from avatars.gateways.widget.services import widget_update
from avatars.profiles.models import Avatar
from avatars.teams.goals.services import goal_start
from avatars.teams.workspace.services import note_create
from brainhub.brain.domains import domain_for
from brainhub.brain.flows import flow_start
from brainhub.brain.learning.skills import skill_teach, skill_with_reply
from brainhub.brain.sharing.rollback import insight_recall, transfer_rollback
from brainhub.brain.sharing.transfers import insight_share, transfer_request
from brainhub.tenants.actors import Actor
from creativity.runs.services import run_start as ideas_start
from knowledge.beliefs.importing.statements import Statement, statements_add
from knowledge.beliefs.services.verifying import facts_verify

MECHANIC, SHOP, PLANT_DOCTOR = "Bicycle mechanic", "Bicycle shop assistant", "Plant doctor"
EXPERT = "Made-up expert"


@dataclass(frozen=True, slots=True)
class Stage:
    expert: Actor
    avatar: Avatar
    user: Actor

    def say(self, *questions: str, after: Message | None = None) -> Message:
        """The user asks these in one conversation. Gives the last answer."""
        conversation = after.conversation_id if after else None
        for question in questions:
            answer = ask(actor=self.user, avatar=self.avatar, question=question, conversation=conversation)
            conversation = answer.conversation_id
        return answer

    def judge(self, answer: Message, *, helpful: bool, correction: str | None = None) -> None:
        feedback_give(actor=self.user, answer=answer, helpful=helpful, correction=correction)


def be_remembered(stage: Stage) -> None:
    answer = stage.say("I live in Bristol.", "I have a road bike.", "When should I replace my chain?")
    stage.judge(answer, helpful=True)
    reminder, due_at = "Have you measured your chain yet?", timezone.now() + timedelta(days=30)
    follow_up_schedule(actor=stage.expert, conversation=answer.conversation, text=reminder, due_at=due_at)
    stage.say("Where do I live?")


def be_remembered_in_chinese(stage: Stage) -> None:
    stage.judge(stage.say("我住在杭州。", "我喜欢绿茶。", "泡绿茶用多少度的水？"), helpful=True)
    stage.say("我住在哪里？")


def share_a_correction(stage: Stage) -> None:
    advice = "Lock the frame and the back wheel to something fixed, where many people pass."
    answer = stage.say("Where should I lock up in town?")
    feedback_give(actor=stage.expert, answer=answer, helpful=False, correction=advice)
    stage.judge(stage.say("Where should I lock up when I am in town?"), helpful=True)
    if skill := skill_with_reply(stage.avatar.mind_id, advice):
        insight_share(actor=stage.expert, insight=skill.insight)


def roll_back_a_transfer(stage: Stage) -> None:
    examples = ["Can I borrow a tool?", "Do you lend out tools?", "Could you lend me a spanner?"]
    response = "Of course. Take what you need from the bench, and bring it back tomorrow."
    mechanic = get_object_or_404(Avatar.objects.filter(name=MECHANIC)[:1])
    skill = skill_teach(
        actor=stage.expert,
        mind=mechanic.mind,
        name="Lending tools",
        scope="domain",
        examples=examples,
        response=response,
    )
    transfer = transfer_request(actor=stage.expert, insight=skill.insight, receiver=stage.avatar.mind)
    stage.say(examples[0])
    transfer_rollback(actor=stage.expert, transfer=transfer, reason="Made up: the shop lends no tools.")


def recall_a_lesson(stage: Stage) -> None:
    question, response = "Can I polish leaves with mayonnaise?", "Yes, it makes them shine."
    skill = skill_teach(actor=stage.expert, mind=stage.avatar.mind, examples=[question], response=response)
    stage.say(question)
    reason, correction = "Made up: it draws dust and pests.", "Wipe the leaves with a damp cloth instead."
    insight_recall(actor=stage.expert, insight=skill.insight, reason=reason, correction=correction)


def leave_work_for_the_expert(stage: Stage) -> None:
    answer = stage.say("How often should I water a snake plant?")
    stage.judge(answer, helpful=False, correction="In winter, mine does well on one watering in six weeks.")
    stage.say("Can I graft a lemon onto an orange tree?")


def wait_for_a_person(stage: Stage) -> None:
    stage.say("Can I pay in instalments?", "I want to talk to a person.")


def be_helped_by_a_person(stage: Stage) -> None:
    answer = stage.say("Do you deliver bicycles to the islands?", "I want to talk to a person.")
    handoff = get_object_or_404(Handoff, conversation=answer.conversation)
    reply = "Yes, by the Friday ferry, at no extra cost."
    handoff_reply(actor=stage.expert, handoff=handoff, text=reply, name=EXPERT, hand_back=True)


def have_a_consultation_confirmed(stage: Stage) -> None:
    findings = {"soil": "wet", "yellow_leaves": True, "soft_stem": True, "bad_smell": True}
    consulted = consult(actor=stage.user, avatar=stage.avatar, findings=findings, finish=True)
    if consulted.record:
        consultation_confirm(actor=stage.expert, consultation=consulted.record, note="Made up.", learn=False)


def wait_for_a_sign_off(stage: Stage) -> None:
    replies = {"高血压": "有", "病程": "两天了"}
    answer = stage.say("我怕冷，流清鼻涕，不出汗，也不口渴。")
    while answer.experience and answer.experience.status == "asking" and answer.interview:
        answer = stage.say(replies.get(answer.interview["pending"], "没有"), after=answer)


def weigh_sources(stage: Stage) -> None:
    sources = ("Made-up handbook", "Made-up garden centre", "Made-up forum")
    claims = {
        "What is the lowest temperature for a moth orchid?": ("16 °C", "16 °C", "5 °C"),
        "In which season is a fern best divided?": ("spring", "spring", "winter"),
        "How many hours of darkness make a poinsettia turn red?": ("14 hours", "14 hours", "8 hours"),
        "How deep is an amaryllis bulb planted?": ("5 cm", "10 cm", "15 cm"),
    }
    statements = [
        Statement(source, question, [value])
        for question, values in claims.items()
        for source, value in zip(sources, values, strict=True)
    ]
    domain, (first, *_, disputed) = domain_for(stage.avatar.mind.path), claims
    statements_add(actor=stage.expert, domain=domain, statements=statements)
    facts_verify(actor=stage.expert, domain=domain, facts=[(first, claims[first][0])])
    stage.say(first, disputed)


def ask_for_ideas(stage: Stage) -> None:
    stage.say("What causes rust?")
    ideas_start(actor=stage.expert, avatar=stage.avatar, problem="Stopping rust on stored bicycles")


def set_a_team_to_work(stage: Stage) -> None:
    stage.say("What causes a pinch flat, and how do I get rid of fungus gnats?")
    text = "Our readers are beginners, so we keep to what can be done at home."
    note_create(actor=stage.expert, avatar=stage.avatar, area="shared", title="Made-up house style", text=text)
    goal_start(actor=stage.expert, avatar=stage.avatar, kind="write", text="A short guide to bicycle brakes")


def ask_for_an_opinion(stage: Stage) -> None:
    tenets: list[dict[str, Any]] = [
        {"kind": "stance", "thing": "safety", "worth": 0.9, "why": "Made up: every rider should get home."},
        {"kind": "stance", "thing": "waste", "worth": -0.5, "why": "Made up: most parts can be mended."},
        {"kind": "causes", "thing": "riding with lights", "other": "safety"},
    ]
    tenets_add(actor=stage.expert, avatar=stage.avatar, tenets=tenets)
    stage.say("What do you think of riding with lights?")


def prepare_to_publish(stage: Stage) -> None:
    pairs = [
        ("Which frame size fits a rider of 175 cm?", "medium frame"),
        ("How long is a test ride?", "half an hour"),
        ("Do you sell gift vouchers?", "at the till"),  # Nothing teaches it, so that the run shows a failure.
        ("What is the capital of Peru?", ""),
    ]
    questions_add(actor=stage.expert, avatar=stage.avatar, pairs=pairs)
    stage.judge(stage.say(pairs[0][0]), helpful=True)
    run_start(actor=stage.expert, avatar=stage.avatar)
    if not Widget.objects.filter(avatar=stage.avatar).exists():
        # Left off, because only the owner should open an avatar to strangers.
        widget_update(actor=stage.expert, avatar=stage.avatar, origins=["https://made-up-shop.example"])
    flow_start(actor=stage.expert, flow="dream")


# Each scene has a user of its own, so a scene has been played if its user exists.
SCENES: dict[str, tuple[str, Callable[[Stage], None]]] = {
    "Made-up rider": (MECHANIC, be_remembered),
    "虚构的茶客": ("茶艺师", be_remembered_in_chinese),
    "Made-up commuter": (MECHANIC, share_a_correction),
    "Made-up tinkerer": (SHOP, roll_back_a_transfer),
    "Made-up plant lover": (PLANT_DOCTOR, recall_a_lesson),
    "Made-up gardener": (PLANT_DOCTOR, leave_work_for_the_expert),
    "Made-up customer": (SHOP, wait_for_a_person),
    "Made-up islander": (SHOP, be_helped_by_a_person),
    "Made-up plant owner": ("Houseplant clinic", have_a_consultation_confirmed),
    "虚构的患者": ("中医问诊（虚构）", wait_for_a_sign_off),
    "Made-up orchid grower": (PLANT_DOCTOR, weigh_sources),
    "Made-up inventor": (MECHANIC, ask_for_ideas),
    "Made-up householder": ("Household help desk", set_a_team_to_work),
    "Made-up night rider": (MECHANIC, ask_for_an_opinion),
    "Made-up shopper": (SHOP, prepare_to_publish),
}
