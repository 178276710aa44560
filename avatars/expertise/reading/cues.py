"""The small words that deny, doubt, join and correct."""

from enum import Enum, auto
from functools import cache

from avatars.expertise.reading.equivalents import finding_groups
from avatars.expertise.reading.phrases import Phrases
from avatars.expertise.reading.tokens import phrase, words_of


class Cue(Enum):
    WORD = auto()  # Any other.
    MENTION = auto()  # A finding, known to the vocabulary or not.
    NUMBER = auto()
    NO = auto()  # Before a thing: "no fever".
    NOT = auto()  # Before a verb: "does not cough".
    DENIES = auto()  # Before a whole list.
    UNSURE = auto()
    WHETHER = auto()  # What follows is asked about or feared, and not stated.
    IF = auto()
    GONE = auto()
    FINE = auto()
    POOR = auto()
    SO_BAD = auto()
    OR = auto()
    AND = auto()
    BUT = auto()
    SORRY = auto()
    PAUSE = auto()
    STOP = auto()


_CUES = {
    Cue.NO: "no, without, neither, zero, free of, free from, lack of, absence of, no more, 没, 无, 未, 不伴, 并无",
    Cue.NOT: """not, never, non, no longer, stopped, quit, hardly any, rather than, instead of,
        ruled out, 不, 不是, 并非,
        不再, 从不, 排除, 戒""",
    Cue.DENIES: "denies, denied, deny, denying, negative for, none of, 否认",
    Cue.UNSURE: """not sure, unsure, not certain, uncertain, unclear, unknown, not know, dunno, no idea, can not tell,
        can not say, hard to say, hard to tell, not remember, not checked, not measured, not really sure, not too sure,
        not quite sure, not rule out, 不知道, 不知, 不清楚, 不太清楚, 不确定, 不太确定, 说不清,
        说不准, 说不好, 不记得, 记不清, 不详,
        没量, 没测, 没注意, 不晓得, 不排除""",
    Cue.WHETHER: """whether, do i have, have i got, could it be, might it be, could this be, is it, is this, prevent,
        avoid, in case, risk of, worried about getting, afraid of getting, watch for, 是不是,
        会不会, 有没有, 是否, 有无, 算不算,
        预防, 防止, 避免, 以免, 担心会""",
    Cue.IF: "if, suppose, supposing, imagine, hypothetically, assuming, 如果, 假如, 假设, 要是, 万一, 若是, 倘若",
    Cue.GONE: """gone, gone away, went away, go away, going away, resolved, cleared, cleared up, subsided, disappeared,
        ended, over, passed, broke, broken, free, absent, negative, none, nope, nil, false, 退,
        退下去, 好了, 消失, 消退, 消了,
        停了, 止住, 痊愈, 阴性, 否""",
    Cue.FINE: "fine, normal, normally, good, ok, okay, 正常, 还好, 还行, 不错, 挺好, 很好",
    Cue.POOR: "poor, bad, low, little, less, lost, reduced, 差, 不好, 不佳, 下降, 减退",
    Cue.SO_BAD: "like this, like that, this bad, so bad, this badly, this much, this strong, until, till, 这么, 这样",
    Cue.OR: "or, nor, /, 、, 或, 或者, 和, 及, 以及, 与, 跟",
    Cue.AND: "and, &",
    Cue.BUT: """but, however, though, although, except, apart from, other than, besides, because,
        whereas, 但, 但是, 可是,
        不过, 只是, 就是, 只有, 却, 而是, 然而, 因为, 除了""",
    Cue.SORRY: """sorry, actually, wait, i mean, i meant, correction, make that, oops, 不对, 说错了,
        错了, 更正, 其实, 应该是""",
    # These look like cues, and are none.
    Cue.WORD: """not only, not just, not stop, not stopped, never stops, non stop, no doubt, no wonder, no better,
        no relief, no less, not help, not without, no matter, without warning, without any warning, no reason,
        no improvement, no change, why do i have, why have i got, 不停, 不断, 不止, 不住, 不仅,
        不但, 不光, 不只, 不时, 不久, 不少,
        不得了, 不行, 不舒服, 不适, 不了, 不管, 不小心, 不是不, 不是没, 不是没有, 无法, 无论,
        无缘无故, 无故, 没想到, 没完, 没停, 没多久,
        不知道为什么, 不知为何, 不知怎么, 差不多, 要不, 不然""",
}
# A denial reaches a finding across these words, and across no others.
CLEAR = words_of(
    """
    a an any the my his her its their i he she it they we there you have has had having got get gets getting been be
    being am is are was were do does did feel feels felt feeling seem seems seemed appear appears to think believe
    really actually even ever yet currently much very too that especially particularly sign signs symptom symptoms
    evidence history trace of kind sort notice noticed see seen saw show shows showing found find experience
    experienced experiencing suffer suffering from report reports reported complain complains complaining running
    developed bothered by with about other further obvious real significant at all
    有 出 现 过 明 显 怎 么 什 任 何 觉 得 感 到 见 发 再 会 太 很 是 在 伴 诉 曾 算 大 啥 我 他 她
    自 己 的 症 状 其 流 打 起
    """
)
# These may stand between a finding and what is said of it: "the fever has now gone", 烧已经退了.
AFTERWARDS = words_of(
    """
    is are was were has have had it that they i he she do does did am been seems to be now all already completely
    finally totally since today yesterday this morning last night anymore any more longer at present too also either
    really though then and
    已 经 都 也 倒 是 就 全 完 现 在 今 昨 天 早 上 晚 了 啦 的 有 呢 啊 吧 过 则 目 前 后 来 症 状 基 本
    """
)


@cache
def cues() -> Phrases[Cue]:
    found: Phrases[Cue] = Phrases(exact=True)
    for cue, spellings in _CUES.items():
        for spelling in spellings.split(","):
            found.add(phrase(spelling), cue)
    # In 没精神发烧 the denial is spent on a complaint, whether or not the vocabulary knows it.
    for group in finding_groups():
        for member in group.same:
            found.add(member, Cue.MENTION)
    return found
