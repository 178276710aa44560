"""Whether a message asks for a person. Pure.

A whole clause must be the request, so that a question about people ("how do I talk to a person with dementia?") is not.
"""

import re
import unicodedata

_WHO = (
    r"(?:(?:an?|the|your|some|one of your) )?(?:(?:real|actual|live|living|human|proper|customer service|support) )*"
    r"(?:humans?(?: beings?)?|person|people|agents?|operator|representative|rep|experts?|advis[eo]r|manager|supervisor"
    r"|staff(?: member)?|member of staff|customer (?:service|support|care)|support(?: team)?|some(?:one|body)"
    r"(?: real| else| human| in charge| from your team)?)"
)
_PLAINLY_WHO = (
    r"(?:(?:an?|the|your) )?(?:(?:real|actual|live) (?:human(?: being)?|person|people|agent|expert)|operator"
    r"|human(?: being| agent| operator| support| help| expert)?|representative|agent|customer (?:service|support))"
)
_WISH = (
    r"(?:i(?: would|'?d) (?:really )?(?:like|love|prefer|rather)|(?:i )?(?:really |just |still )*"
    r"(?:want|need|wanna|demand|wish|prefer|have|must)|(?:can|could|may) (?:i|we)|how (?:do|can) i|let me"
    r"|(?:is it possible|is there (?:a|any) way)|(?:can|could|would|will) you|i want you)"
)
_REACH = (
    r"(?:(?:talk|speak|chat)(?: directly)? (?:to|with)"
    r"|(?:be )?(?:connect|transfer|put|hand|pass|switch|escalate|forward)"
    r"(?:r?ed)?(?: me| this| us)?(?: through| over| on| in touch)? (?:to|with)|get me|give me|fetch|reach|contact)"
)
_FILLER = r"(?:please|pls|plz|just|ok|okay|hi|hello|hey|no|so|and|but|then|now|actually|sorry)"
_AFTER = (
    r"(?: (?:please|pls|plz|now|right now|right away|instead|directly|asap|immediately|today|here|thanks|again"
    r"|(?:about|regarding|because|not|instead of|rather than|who can help|to help) .*|who can help))*"
)
_ENGLISH = re.compile(
    rf"(?:{_FILLER} )*(?:(?:{_WISH} (?:to )?(?:{_FILLER} )?)?{_REACH} {_WHO}"
    rf"|(?:{_WISH} (?:get |have |help from )?)?{_PLAINLY_WHO}"
    rf"|is there (?:{_WHO}|any(?:one|body)) (?:that |who )?i (?:can|could) (?:talk|speak|chat) (?:to|with)"
    rf"|can (?:{_PLAINLY_WHO}) (?:help(?: me)?|take over|answer(?: this)?)){_AFTER}"
)

_WHO_ZH = (
    r"(?:一?[个位下])?(?:你们的?)?"
    r"(?:(?:人工|真人|活人)(?:客服|服务|坐席|专家)?|客服(?:人员)?|专家(?:本人)?|工作人员|负责人)"
)
_WISH_ZH = (
    r"(?:你好|您好|请问|请|麻烦你?|那|你|我|们|还是|就|只|现在|马上|快点?|赶紧"
    r"|直接|想|需?要|希望|能不能|能否|能|可不可以|可以|怎么|如何|帮|给|为)"
)
_CHINESE = re.compile(
    rf"{_WISH_ZH}{{0,8}}(?:(?:转接?|切换|换|接通?|找|叫|联系|呼叫|来)[到成给至]?{_WHO_ZH}"
    rf"|[和跟与同找]{_WHO_ZH}(?:说话|说|聊天|聊+|谈+|沟通|对话|通话|交流)"
    rf"|(?:人工|真人)(?:客服|服务|坐席)?|有(?:没有)?(?:人工|真人)客服)"
    r"(?:一下|聊聊|处理|帮忙|回答|来|在哪里?|谢谢|好|可以|行|[吧吗啊呀呢])*"
)
_CLAUSE_END = re.compile(r"[.,;:!?。、\n—]| - ")
# "How do I contact customer service?" is for the documents. "How do I reach a real person?" is not.
_HOW = re.compile(r"\bhow (?:do|can) i\b|怎么|如何")
_NO_MACHINE = re.compile(
    r"\b(?:real|actual|live|living|humans?|person|people|operator|some(?:one|body))\b|人工|[真活]人"
)
LONGEST_CLAUSE = 200


def asks_for_person(text: str) -> bool:
    plain = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    clauses = [" ".join(clause.split()) for clause in _CLAUSE_END.split(plain)]
    said = [clause for clause in clauses if clause and not re.fullmatch(rf"{_FILLER}|thanks|谢谢|你好", clause)]
    return any(_is_request(clause, alone=len(set(said)) == 1) for clause in said if len(clause) <= LONGEST_CLAUSE)


def _is_request(clause: str, *, alone: bool) -> bool:
    # A bare "human" or "operator" among other clauses is an item of a list or a label.
    if not alone and re.fullmatch(rf"{_PLAINLY_WHO}|人工|真人", clause):
        return False
    if _HOW.search(clause) and not _NO_MACHINE.search(clause):
        return False
    return bool(_ENGLISH.fullmatch(clause) or _CHINESE.fullmatch(clause.replace(" ", "")))
