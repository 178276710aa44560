"""Short answers to the question that was just asked."""

import re
from collections.abc import Collection

from avatars.expertise.reading.cues import AFTERWARDS, CLEAR, Cue
from avatars.expertise.reading.intents import finishes
from avatars.expertise.reading.marks import Mark, Stance, clauses, wording
from avatars.expertise.reading.phrases import FILLERS, NEGATIONS

_HESITATION = re.compile(
    r"(?:(?:u+m+|h+m+|e+r+m?|uh|oh|ah|well|honestly|ok|okay|so|doctor)\b ?|[呃哦啊额唉]|这个|医生)*"
)
_UNSURE = re.compile(
    r"(?:(?:i|we) )?(?:(?:am|do|have|did|really|would) ){0,2}(?:not (?:\w+ )?(?:sure|certain|know"
    r"|remember|checked|measured"
    r"|looked)|unsure|no (?:idea|clue)|dunno|idk|can not (?:tell|say|remember)|hard to (?:say|tell)|unknown|who knows"
    r"|(?:rather|prefer) not|forgot)\b|(?:skip|pass|next)(?: (?:it|this|that|one|question|please))*$"
    r"|(?:maybe|perhaps|possibly|n / a)$"
    r"|我?[也还真]{0,2}(?:不(?:太|是很|大)?(?:知道|清楚|确定|记得|晓得|详|好说|想说)|说不[清准好上]"
    r"|记不[清得]|没有?(?:量|测|注意|留意|看)|忘了|跳过"
    r"|下一[个题]|未知)|(?:也许|可能)吧?$"
)
_NO = re.compile(
    r"(?:nope|nah|no way|negative|no+ (?:i|it|he|she|they|there|not|no|none|nothing|just|only|thanks|never)"
    r"|not (?:really|at all|that i|yet|so far|any ?more|now|much|particularly)|nothing like|i (?:do not think|doubt))\b"
    r"|(?:no+|n|none|never|nothing|neither|false|(?:probably|definitely|absolutely|certainly"
    r"|of course|i think|afraid) not)$"
    r"|(?:好像|应该|目前|暂时|完全|基本|从来|一点[都也]|并|都|也|还|倒)?(?:没有?|无|不是?|否|不会"
    r"|不对|还好|还行)[的了啊呀呢吧哦过]?$"
)
_YES = re.compile(
    r"(?:ye+s+|yeah?|yep|yup|aye|sure|correct|indeed|definitely|absolutely|certainly|of course|exactly|uh huh"
    r"|i (?:think|guess|believe|suppose) so|(?:i am )?afraid so|that is (?:right|true))\b"
    r"|(?:y|true|right|probably|very|very much|really bad|terribly|badly|kind of|kinda|sort of"
    r"|somewhat|slightly|mildly|often"
    r"|not (?:too|that|very) (?:bad|often)"
    r"|always|constantly|sometimes|occasionally|now and then|on and off|all the time|(?:(?:just|only|quite|maybe) )?"
    r"(?:a (?:little|bit|lot|tiny|slight|mild|few)|some)(?: bit| one)?|(?:only|mostly) (?:at|when|in) .*)$"
    r"|(?:好像|应该|确实|稍微|可能)?(?:是的?|对+的?|嗯+|有的?|会的?|没错|有?一?点点?儿?|有一?些"
    r"|偶尔有?|经常|有时候?有?|一直|好多了|不太?(?:多|严重|厉害)|[很挺](?:严重|厉害|多)的?)"
    r"[了啊呀呢吧哦]?$|是的|嗯"
)
_SINCE = re.compile(r"since .*|for .* (?:hours?|days?|weeks?|months?)(?: now)?|.{1,6}(?:天|周|星期|月)了")
_SMALL = CLEAR | AFTERWARDS | FILLERS | NEGATIONS


def short_answer(sentence: list[Mark], echoes: Collection[str]) -> Stance | None:
    """What the opening of a message says of the asked finding. `echoes` are the keys of its name and its question."""
    answer = None
    for clause in clauses(sentence)[:6]:
        said = wording(clause[:-1])
        said = said[hesitation.end() :] if (hesitation := _HESITATION.match(said)) else said
        if not said:
            continue
        if finishes([clause]):
            break
        found = _stance(said, clause[:-1], echoes if clause[-1].word != "?" else None)
        if found is None:
            break
        # "Yes, sorry, no" is no, and 嗯，没有 too; but "no, a little" is not yes.
        if answer is None or found == Stance.DENIED or _is_corrected(sentence, clause):
            answer = found
    return answer


def _is_corrected(sentence: list[Mark], clause: list[Mark]) -> bool:
    return any(mark.cue == Cue.SORRY and mark.tokens[0].start < clause[0].tokens[0].start for mark in sentence[:40])


def _stance(said: str, marks: list[Mark], echoes: Collection[str] | None) -> Stance | None:
    names_another = any(mark.cue == Cue.MENTION and mark.senses for mark in marks)
    if _UNSURE.match(said):
        return None if names_another else Stance.UNSURE
    if _NO.match(said) and not (names_another and said.startswith(("not ", "i "))):
        return Stance.DENIED
    if _YES.match(said) or (_SINCE.fullmatch(said) and not names_another):
        return Stance.STATED
    if echoes is None:
        return None
    # "It does", "I haven't", 不痛 and 怕 repeat the question.
    tokens = [token for mark in marks for token in mark.tokens]
    if names_another or not tokens or not all(token.word in _SMALL or token.key in echoes for token in tokens):
        return None
    if sum(token.word in NEGATIONS for token in tokens) % 2:
        return Stance.DENIED
    is_echo = any(token.key in echoes and token.word not in _SMALL for token in tokens)
    return (
        Stance.STATED if is_echo or tokens[-1].word in ("do", "does", "did", "am", "is", "are", "have", "has") else None
    )
