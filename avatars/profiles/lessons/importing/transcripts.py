"""Conversations between a customer and an agent, and the questions that were answered in them."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _

from avatars.profiles.lessons.importing.entries import Entry, Pair, Place, Problem
from brainhub.formats.decoding import clean
from brainhub.formats.sheets import Table
from brainhub.language.privacy import scrub
from brainhub.language.text import normalize, sentence_spans

ASKER, EXPERT, NOBODY = "asker", "expert", "nobody"
SIDES = {
    ASKER: "customer|user|client|visitor|caller|guest|patient|student|human|q|question"
    "|客户|客戶|顾客|顧客|用户|用戶|访客|买家|患者|学生|问|問|问题",
    EXPERT: "agent|assistant|support|expert|staff|advis[eo]r|operator|rep|doctor|teacher|bot|ai|gpt|model|a|answer"
    "|customer (?:service|support)|support agent|客服|专家|坐席|卖家|商家|医生|老师|助手|顾问|答|回答|答案",
    NOBODY: "system|developer|tool|function|系统",
}
COLUMNS = {
    "speaker": ["role", "from", "sender", "author", "who", "说话人", "发言人", "角色", "发送者", "发送方"],
    "text": ["content", "message", "utterance", "body", "value", "内容", "消息", "文本", "消息内容"],
    "conversation": ["conversation id", "chat id", "session", "session id", "ticket", "会话", "会话ID", "对话"],
}

_TIME = r"[\[(]?\d[\d:/. T-]{3,20}(?:[ap]m)?[\])]?"
_SPEAKER = r"[-*\[【 ]{0,4}([^:：\[\]【】*]{1,40}?)[*\]】]{0,2}"
_TURN = re.compile(rf"(?:{_TIME} ?)?{_SPEAKER} ?(?:{_TIME})?(?:：|(?<!\d):|:(?!\d\d))\**", re.I)
_BREAK = re.compile(r"[-=*_]{3,}|#{1,6} .*|(?:conversation|chat|对话|会话) ?#?\d+[:：]?", re.I)
_SMALL_TALK = re.compile(
    r"(?:\b(?:hi|hello|hey|there|good (?:morning|afternoon|evening)|thanks?|thank you|(?:so|very) much|a lot|ok|okay"
    r"|great|perfect|got it|i see|bye|goodbye|cheers|that's all|that helps|you're welcome|one moment"
    r"|please|let me check)\b|[你您]好|在吗|谢谢[你您]?|多谢|好的?|嗯|明白了?|知道了|再见|不客气|请?稍等|亲|\W)*+"
)


@dataclass(frozen=True, slots=True)
class Turn:
    place: Place
    side: str | None  # None for a speaker whom we cannot place.
    text: str
    conversation: object = None


def side_of(speaker: str) -> str | None:
    """Whose side a label such as "Agent 2", "Customer (web)" or "客服小王" is on."""
    label = re.sub(r"\([^()]*\)|[\d#:]", "", normalize(speaker[:80])).strip()
    if side := next((side for side, names in SIDES.items() if re.fullmatch(names, label)), None):
        return side
    return EXPERT if re.fullmatch(r"客服.{1,3}|agent \w+", label) else None


def turns_of_text(text: str) -> list[Turn]:
    """A line that begins with a known speaker begins a turn, and other lines go on with it."""
    begun: list[tuple[int, str, int, list[str]]] = []
    conversation = 0
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if (label := _TURN.match(line)) and (side := side_of(label[1])):
            begun.append((number, side, conversation, [line[label.end() :]]))
        elif _BREAK.fullmatch(line):
            conversation += 1
        elif begun and begun[-1][2] == conversation:
            begun[-1][3].append(line)
    return [Turn(Place(number), side, "\n".join(lines).strip(), which) for number, side, which, lines in begun]


def turns_of_table(table: Table) -> Iterator[Turn | Problem]:
    for row in table.rows:
        place, speaker = Place(row.number, table.sheet), side_of(table.value(row, "speaker"))
        if table.overflows(row):
            yield Problem(place, _("This row has more cells than the header. Put quotes around text with commas."))
        else:
            yield Turn(place, speaker, table.value(row, "text"), table.value(row, "conversation"))


def entries_of_json(text: str) -> list[Entry] | None:
    """The pairs in JSON, or in JSON Lines. None if the text is neither."""
    try:
        found = list(_walk(json.loads(text), None))
        return list(pairs_of(_item(Place(number), *each) for number, each in enumerate(found, 1)))
    except (ValueError, RecursionError):
        pass
    items: list[Turn | Entry] = []
    parsed = False
    for number, line in enumerate(text.split("\n"), 1):
        try:
            items += [_item(Place(number), *each) for each in _walk(json.loads(line), None, number)]
            parsed = parsed or line.lstrip()[0] in "[{"
        except (ValueError, RecursionError):
            items += [Problem(Place(number), _("This line is not valid JSON."))] if line.strip() else []
    return list(pairs_of(items)) if parsed else None


def _walk(node: Any, conversation: object, line: int = 0) -> Iterator[tuple[dict[str, Any], object]]:
    """Each message, however deep, with something that stands for the list that it is in."""
    if isinstance(node, list):
        for child in node:
            yield from _walk(child, (line, id(node)), line)
    elif isinstance(node, dict):
        fields = {key.casefold().replace("_", " "): value for key, value in node.items()}
        if _field(fields, "speaker") and any(key in fields for key in ("text", *COLUMNS["text"])):
            yield fields, (conversation, _field(fields, "conversation"))
        elif "question" in fields and "answer" in fields:
            yield fields, None
        else:
            for child in node.values():
                yield from _walk(child, conversation, line)


def _item(place: Place, fields: dict[str, Any], conversation: object) -> Turn | Pair:
    if conversation is None:
        return Pair(place, (_text(fields["question"]),), _text(fields["answer"]))
    return Turn(place, side_of(_field(fields, "speaker")), _field(fields, "text"), conversation)


def _field(fields: dict[str, Any], name: str) -> str:
    return next((text for key in (name, *COLUMNS[name]) if (text := _text(fields.get(key)))), "")


def _text(value: Any) -> str:
    if isinstance(value, list):
        return "\n".join(filter(None, map(_text, value)))
    if isinstance(value, dict):
        return _text(value.get("text") or value.get("parts") or value.get("role"))
    return "" if value is None else clean(str(value)).strip()


def pairs_of(items: Iterable[Turn | Entry]) -> Iterator[Entry]:
    """Each request with the reply that followed it. Nothing is paired across a row that could not be read."""
    run: list[Turn] = []
    for item in items:
        if isinstance(item, Turn) and item.side is None:
            item = Problem(item.place, _("The speaker is neither a customer nor an agent."))
        if not isinstance(item, Turn):
            yield from _exchanges(run)
            yield item
            run = []
        elif item.side != NOBODY and not _SMALL_TALK.fullmatch(normalize(item.text)):
            if run and item.conversation != run[-1].conversation:
                yield from _exchanges(run)
                run = []
            run.append(item)
        elif item.side == ASKER and run and run[-1].side == EXPERT:
            # "Thanks" closes an exchange: the farewell that follows is no part of the answer.
            yield from _exchanges(run)
            run = []
    yield from _exchanges(run)


def _exchanges(turns: list[Turn]) -> Iterator[Entry]:
    place, request, asked_back = None, "", False
    for side, group in groupby(turns, key=lambda turn: turn.side):
        said = list(group)
        text = "\n".join(turn.text for turn in said)
        if side == ASKER:
            place, request = said[0].place, " ".join(text.split())
        elif place:
            if _only_asks(text):
                yield Problem(place, _("The agent asked back, so the answer depends on the case."))
            elif scrub(text) != text:
                yield Problem(place, _("The answer holds contact details or other private data. Teach it by hand."))
            elif not asked_back or request.endswith(("?", "？")):
                yield Pair(place, (scrub(request),), text)
            place, asked_back = None, _only_asks(text)
    if place and not asked_back:
        yield Problem(place, _("This question has no answer."))


def _only_asks(text: str) -> bool:
    sentences = [normalize(text[start:end]) for start, end in sentence_spans(text)]
    return all(sentence.endswith("?") or _SMALL_TALK.fullmatch(sentence) for sentence in sentences)
