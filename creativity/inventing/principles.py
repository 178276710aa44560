"""Ways of working that recur in every field. A mechanism travels as the one that its own words show."""

import re
from typing import NamedTuple


class Principle(NamedTuple):
    cues: str
    english: str
    chinese: str


PRINCIPLES = (
    Principle(
        r"quarantin|isolat|apart\b|separat|隔离|分开|单独",
        "keep what is new or affected apart from the rest",
        "把新来的或受影响的部分单独隔开",
    ),
    Principle(
        r"sacrific|decoy|bait|lure|trap|诱饵|诱捕|牺牲",
        "offer it something cheap to go for instead",
        "用便宜的替代物把它引开",
    ),
    Principle(
        r"seal|airtight|coat|wax|barrier|layer|cover|wrap|mulch|wall|membrane|shield|密封|涂层|涂上|隔绝|屏障|包裹|覆盖",
        "put a barrier between it and what it harms",
        "在它和受害处之间加一道屏障",
    ),
    Principle(r"filter|screen|sieve|mesh|过滤|筛网", "filter what comes in", "在入口处先过滤"),
    Principle(
        r"dry|drain|ventilat|airflow|absorb|干燥|通风|晾干|排水|吸湿|吸收",
        "take away the conditions that it needs",
        "去掉它赖以存在的条件",
    ),
    Principle(
        r"rins|flush|wash|shower|wipe|clean|冲洗|清洗|擦净|清理",
        "clear it away before it builds up",
        "趁它还没积累就清掉",
    ),
    Principle(
        r"predator|antibod|nematode|enem|immune|天敌|抗体|免疫", "set a natural opponent on it", "引入能克制它的东西"
    ),
    Principle(
        r"rotat|alternat|in turn|轮换|轮流|交替",
        "take turns, so that no one part bears it all",
        "轮换使用，不让一处独自承受",
    ),
    Principle(r"gradual|slowly|little at|at a time|逐渐|逐步|慢慢", "make the change in small steps", "分小步逐渐过渡"),
    Principle(
        r"reserve|buffer|spare|backup|reservoir|储备|缓冲|备用", "keep a reserve that evens it out", "留出储备来缓冲"
    ),
    Principle(r"feedback|thermostat|sensor|反馈|传感", "let the result adjust its own cause", "让结果反过来调节原因"),
    Principle(
        r"check|inspect|gauge|monitor|every (?:day|week|month)|检查|定期|监测",
        "make a quick check at fixed intervals",
        "定期做一次简单的检查",
    ),
    Principle(
        r"beforehand|in advance|pre-?(?:heat|warm|treat)|vaccin|提前|预先|事先",
        "prepare for it beforehand",
        "提前做好准备",
    ),
)


def principle_of(mechanism: str, sentence: str) -> Principle | None:
    """The first that shows from the mechanism's name on, since what comes before it is only the setting."""
    words = sentence.lower()
    words = words[max(words.find(mechanism.lower()), 0) :]
    found = ((cue.start(), each) for each in PRINCIPLES if (cue := re.search(f"(?<![a-z])(?:{each.cues})", words)))
    return min(found, default=(0, None))[1]
