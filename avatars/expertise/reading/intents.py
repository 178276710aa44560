"""What a message is for, beside telling of a case: to ask, to start again or to finish."""

import re

from avatars.expertise.reading.cues import Cue
from avatars.expertise.reading.marks import Mark, Stance, clauses, wording

_POLITE = r"(?:(?:ok|okay|no|and|so|well|please|now|just|let|us|can|could|we|you|i|want|would|like|need|to) ){0,6}"
_RESTARTS = re.compile(
    rf"{_POLITE}(?:(?:start|begin) (?:over|again|afresh|from scratch|from the beginning)|restart|reset|start anew"
    r"|forget (?:all )?(?:that|everything)|(?:(?:start|this is|i have) )?(?:a )?(?:new|another|different|next) "
    r"(?:case|patient|consultation))(?: please| now| with .*)?"
    r"|[那请我们想要好吧能可以]{0,5}(?:重新(?:开始|来|问诊|咨询)|从头(?:开始|再?来)|重来"
    r"|换一?[个位](?:病人|患者|病例|案例)|新的?(?:病例|案例|问诊))"
    r"(?:一[次遍下]|过)?[吧吗]?"
)
_FINISHES = re.compile(
    rf"{_POLITE}(?:that is (?:all|it|everything)(?: i (?:know|have))?|thats (?:all|it)|nothing (?:else|more)"
    r"|no (?:more|other|further) (?:questions|symptoms)|stop asking(?: questions)?|enough questions|i am done"
    r"|(?:give|tell) me (?:your|the) (?:answer|conclusion|diagnosis|verdict|result|best guess)"
    r"|tell me(?: now| already)?)"
    r"(?: please| thanks| really| for now)?|(?:please )?just tell me (?:what (?:it is|you think"
    r"|is wrong|i have)|the .*)"
    r"|[那请你您好]{0,2}(?:没有?(?:别的|其[他它]的?)(?:症状|不舒服)?|(?:别的|其[他它]的?)都?没有?"
    r"|就这些|就这么多|就这样|只有这些|[别不]要?再?问"
    r"|直接(?:告诉我|说|给).{0,8}|(?:告诉我|给我?出?个?)(?:结论|结果|诊断))[了吧啦]?"
)
_ASKS = re.compile(
    r"(?:(?:and|so|please|also|hi|hello) ){0,2}(?:(?:what|which|who|why|how)\b(?! a\b)"
    r"|(?:when|where) (?:is|are|do|does|should|can|will|would)\b"
    r"|(?:is|are|does|can|could|should|would|will|do) (?:it|there|you|i|we|a|an|this|that)\b(?! (?:bit|little|lot))"
    r"|tell me about|explain|define|describe|i (?:wonder|(?:want|would like|like) to know))"
)
_OPENS_QUESTION = re.compile(r"(?:is|are|does|do|can|could|should|would|will|must|may)\b(?! not)")
_ASKS_IN_CHINESE = re.compile(
    r"(?<!没)(?<!没有)什么|为何|如何|怎样|怎么(?:办|回事|治|处理|预防|引起|判断|区分|会|了)|哪些"
    r"|多少|多久|啥意思|是啥|吗$|[是会能要]不[是会能要]|介绍一下|解释"
)
_OWN = re.compile(
    r"\b(?:my|our|his|her|(?:i|he|she|we) (?:have|has|had|am|is|got|keep|keeps|feel|feels)"
    r"|why (?:do|am|does|is) (?:i|he|she)"
    r"|why (?:is|are|does|do) the|(?:this|these) \w+)\b"
    r"|(?<!告诉)(?<!给)我(?!想[知问了])|孩子|宝宝|儿子|女儿|[他她]|了(?!解)|最近|今天|昨|一直|总是"
    r"|老是|有点|怎么办|怎么回事"
)
_DOUBTS = re.compile(r"不(?:太?(?:知道|清楚|确定)|记得)")
_OWNS_UP = re.compile(
    r"(?:i|he|she) (?:(?:have|has) (?:had |got )?(?:it|one|that|this)\b|do$|does$)|我(?:现在)?就是这样"
)
_SUPPOSES = re.compile(r"\b(?:would|were to|suppose|supposing|imagine|hypothetically)\b|假如|假设|万一")


def restarts(sentences: list[list[Mark]]) -> int | None:
    """The index of the last sentence that asks to start again."""
    return max((n for n, sentence in enumerate(sentences) if _says(_RESTARTS, sentence)), default=None)


def finishes(sentences: list[list[Mark]]) -> bool:
    return any(_says(_FINISHES, sentence) for sentence in sentences)


def _says(pattern: re.Pattern[str], sentence: list[Mark]) -> bool:
    """A whole clause must say it: "the cough will start again" restarts nothing."""
    return any(pattern.fullmatch(wording(clause[:-1])) for clause in clauses(sentence))


def set_questions_aside(sentence: list[Mark]) -> tuple[bool, bool]:
    """Unsays what is only asked about or supposed. Gives whether the sentence asks, and whether in general."""
    parts = clauses(sentence)
    has_mark = sentence[-1].word == "?"
    asking = [_asks(wording(clause[:-1]), has_mark=has_mark) for clause in parts]
    is_general = supposing = False
    may_suppose = any(asking) or has_mark or bool(_SUPPOSES.search(wording(sentence)))
    for clause, asks in zip(parts, asking, strict=True):
        is_abstract = asks and not _OWN.search(wording(clause))
        subjects = 0
        for mark in clause:
            subjects += supposing and mark.word == "i"
            # "If I walk I get chest pain" supposes the walk, and tells of the pain.
            supposing = supposing and (subjects < 2 or clause[0].word == "what")
            supposing = supposing or (may_suppose and mark.cue == Cue.IF and mark.stance == Stance.STATED)
            if mark.cue in (Cue.MENTION, Cue.NUMBER) and (supposing or is_abstract):
                is_general = is_general or mark.stance != Stance.UNSAID
                mark.raised = mark.raised or mark.stance == Stance.STATED
                mark.stance = Stance.UNSAID
        supposing = supposing and clause[-1].word == "," and not subjects
    return any(asking) or has_mark or is_general, is_general


def own_up(sentences: list[list[Mark]]) -> None:
    """In "What causes chest pain? I have had it all day", what was asked about is a finding after all."""
    last: list[Mark] = []
    for clause in (clause for sentence in sentences for clause in clauses(sentence)):
        if _OWNS_UP.match(wording(clause[:-1])):
            for mark in last:
                mark.stance = Stance.STATED if mark.stance == Stance.UNSAID else mark.stance
        last = [mark for mark in clause if mark.cue == Cue.MENTION][-1:] or last


def _asks(clause: str, *, has_mark: bool) -> bool:
    if _ASKS.match(clause) or (has_mark and _OPENS_QUESTION.match(clause)):
        return True
    return bool(_ASKS_IN_CHINESE.search(clause)) and not _DOUBTS.search(clause)
