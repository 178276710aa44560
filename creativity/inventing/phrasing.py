"""An idea in two sentences. They name no domain, so that a rater cannot tell an idea from a control by its form."""

from creativity.inventing.principles import Principle
from creativity.shapes import Kind

# For each kind: what the idea is for, what to do where no principle is known, and the bare claim.
_ENGLISH = {
    Kind.PREVENTS: ("Against “{t}”", "look for something that works like “{m}”", "{m} prevents {t}"),
    Kind.SIGNALS: ("To notice “{t}” early", "look for a sign like “{m}”", "{m} signals {t}"),
    Kind.CONTROLS: ("To keep “{t}” in hand", "give it something that works like “{m}”", "{m} controls {t}"),
    Kind.CAUSES: ("For a hold on “{t}”", "look for a cause like “{m}”", "{m} causes {t}"),
    Kind.NEEDS: ("For a hold on “{t}”", "see whether it depends on something like “{m}”", "{t} needs {m}"),
    Kind.CARRIES: ("To move “{t}”", "give it a carrier like “{m}”", "{m} carries {t}"),
    Kind.USED_FOR: ("For “{t}”", "try something that works like “{m}”", "{m} is used for {t}"),
}
_CHINESE = {
    Kind.PREVENTS: ("要防止“{t}”", "找一个作用类似“{m}”的办法", "{m}防止{t}"),
    Kind.SIGNALS: ("要及早发现“{t}”", "留意类似“{m}”的征兆", "{m}提示{t}"),
    Kind.CONTROLS: ("要控制“{t}”", "加一个作用类似“{m}”的环节", "{m}控制{t}"),
    Kind.CAUSES: ("要影响“{t}”", "查找类似“{m}”的成因", "{m}导致{t}"),
    Kind.NEEDS: ("要影响“{t}”", "看看它是否依赖类似“{m}”的条件", "{t}需要{m}"),
    Kind.CARRIES: ("要传递“{t}”", "找一个类似“{m}”的载体", "{m}传递{t}"),
    Kind.USED_FOR: ("为了“{t}”", "试试作用类似“{m}”的办法", "{m}用于{t}"),
}
CARRIED = frozenset(_ENGLISH)
# A cause or a need is looked for, and no way of working.
WORKED = frozenset({Kind.PREVENTS, Kind.CONTROLS, Kind.USED_FOR})


def phrase(
    *, kind: Kind, target: str, counterpart: str, mechanism: str, quote: str, principle: Principle | None, language: str
) -> tuple[str, str]:
    """The idea, and its bare claim."""
    aim, means, claim = (
        each.format(t=target, m=mechanism) for each in (_CHINESE if language == "zh" else _ENGLISH)[kind]
    )
    quote = " ".join(quote.split())
    if language == "zh":
        return (
            f"{aim}，可以{principle.chinese if principle else means}。与它对应的“{counterpart}”就是如此：“{quote}”",
            claim,
        )
    means = principle.english if principle else means
    return f"{aim}, {means}. So it is with its counterpart, “{counterpart}”: “{quote}”", claim
