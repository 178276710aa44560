"""Relations in a Chinese sentence, found by their cue words and bounded by its punctuation."""

import re
from collections.abc import Iterator

from brainhub.language.scripts import simplified
from creativity.shapes import Kind

MAX_NAME = 10

_CUES = {
    Kind.PREVENTS: "防止|预防|避免|以免|(?<!可)以防|免得|阻止|抑制|减少|抵御|抵抗"
    "|隔绝|去除|消除|清除|杀死|缓解|过滤|阻挡|吸收|洗去",
    Kind.CAUSES: "导致|引起|引发|造成|产生|促进|带来|诱发|提高|增加|加速|破坏|滋生|生成",
    Kind.SIGNALS: "说明|表明|意味着|预示|提示|显示|反映|检测|监测|测量",
    Kind.CONTROLS: "控制|调节|管理|维持|协调|决定|保护|负责|影响",
    Kind.NEEDS: "需要|依赖于?|依靠|离不开|消耗|利用",
    Kind.CARRIES: "运输|输送|传递|传输|携带|储存|存储|传播",
    Kind.USED_FOR: "用于|用来|用作|提供",
    Kind.PART_OF: "属于",
    Kind.IS_A: "是一[种类个]",
}
_GROUPS = {"back_part_of": "包括|包含|含有", "back_causes": "源于|来自|是因为|是由于"} | {
    str(kind): cues for kind, cues in _CUES.items()
}
_CUE = re.compile("|".join(f"(?P<{name}>{cues})" for name, cues in _GROUPS.items()))
_WHOLE = re.compile(r"(?P<whole>.*?)是?由(?P<parts>.+?)等?(?:组成|构成)")
_CAUSED = re.compile(r"(?P<effect>[^不]*?)是?由(?P<cause>.+?)所?(?:引起|造成|导致)的?$")
_DENIAL = re.compile(r"(?:[不没未勿别]|无法|难以)(?:[会能可以要再易一定]*)$|没有")
_OPENING = re.compile(
    r"^(?:因此|所以|从而|进而|并且|而且|同时|但是|如果|因为|由于|通过|为了|这样|其中|各种|一些|[并而则还也就再要应请可将把为了着])+"
)
_CLOSING = re.compile(
    r"(?:可以|常常|能够|可能|主要|通常|往往|容易|有效|有助于|起到|必须|一般|[会能可就也还都则来以是的等时后既又才要])+$"
)
_PRONOUN = re.compile(r"它们?|这些?|其|该")
_LIST = re.compile("以及|[、和及与或]")


def triples(sentence: str, topic: str) -> Iterator[tuple[str, Kind, str]]:
    """`topic` is the doer where a sentence names none."""
    clauses = [each for each in re.split(r"[，,；;：:。！!]", simplified(sentence).replace(" ", "")) if each]
    for place, clause in enumerate(clauses):
        if made := _WHOLE.match(clause):
            yield from ((part, Kind.PART_OF, _name(made["whole"]) or topic) for part in _names(made["parts"]))
            continue
        cue = _CUE.search(clause)
        if caused := _CAUSED.match(clause):
            yield _name(caused["cause"]), Kind.CAUSES, _name(caused["effect"]) or topic
            continue
        if clause.startswith("所以") and place and clauses[place - 1].startswith(("因为", "由于")):
            yield _name(clauses[place - 1]), Kind.CAUSES, _name(clause)
        if not cue or _DENIAL.search(clause[: cue.start()]):
            topic = _name(clause) or topic
            continue
        before = clause[: cue.start()]
        if before in {"为了", "为"} and place + 1 < len(clauses):
            doer = _name(clauses[place + 1])
        else:
            doer = topic = topic if _PRONOUN.fullmatch(_name(before, least=1)) else _name(before) or topic
        name = str(cue.lastgroup)
        for thing in _names(clause[cue.end() :]):
            kind = Kind(name.removeprefix("back_"))
            yield (thing, kind, doer) if name.startswith("back_") else (doer, kind, thing)


def _names(text: str) -> list[str]:
    return [name for part in _LIST.split(text.partition("等")[0])[:5] if (name := _name(part))]


def _name(text: str, least: int = 2) -> str:
    name = _CLOSING.sub("", _OPENING.sub("", text[-3 * MAX_NAME :]))
    if len(name) > MAX_NAME // 2 + 1 and len(head := name.rpartition("的")[2]) > 1:
        name = head
    return name if least <= len(name) <= MAX_NAME else ""
