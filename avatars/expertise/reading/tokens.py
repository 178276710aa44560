"""A text as words, each with a key that its inflections and closest everyday equivalents share."""

import re
from functools import lru_cache
from typing import NamedTuple

from brainhub.language.stemming import stem
from brainhub.language.text import HAN, normalize

_PAIRS = """
    發发 燒烧 熱热 頭头 嚨咙 噴喷 嘔呕 瀉泻 難难 悶闷 氣气 暈晕 無无 沒没 體体 溫温 歲岁 個个 時时 週周 鐘钟 兩两 點点
    還还 會会 嗎吗 麼么 麽么 這这 對对 請请 問问 説说 說说 訴诉 別别 開开 確确 認认 過过 覺觉 現现 經经 癢痒 腫肿 脹胀
    紅红 黃黄 綠绿 藍蓝 脈脉 細细 數数 遲迟 緊紧 膩腻 虛虚 實实 陰阴 陽阳 濕湿 風风 惡恶 盜盗 飲饮 慾欲 飯饭 厭厌 煩烦
    藥药 處处 診诊 斷断 證证 療疗 劑剂 湯汤 結结 論论 腸肠 腎肾 膽胆 臉脸 腳脚 膚肤 關关 節节 齡龄 壓压 聲声 啞哑 嚴严
    輕轻 減减 輕轻 續续 復复 複复 覆复 驚惊 識识 憊惫 軟软 涼凉 凍冻 夢梦 裡里 裏里 邊边 後后 來来 為为 與与 並并 從从
    見见 顯显 狀状 樣样 寶宝 兒儿 婦妇 愛爱 讓让 給给 幾几 應应 該该 辦办 記记 換换 齣出 鳴鸣 嚕噜 嚥咽 膿脓 瘡疮 皰疱
    祕秘 貧贫 囉啰 長长 間间 種种 較较 總总 實实 錯错 險险 葉叶 車车 壞坏 響响 電电 機机 動动 臟脏 噁恶 痠酸 乾干 許许
"""
_SIMPLIFIED = str.maketrans({pair[0]: pair[1] for pair in _PAIRS.split()} | {"’": "'", "‘": "'", "_": " "})
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\b(?:can'?t|cannot|couldn'?t|(?:unable|not able) to)\b", "can not"),
        (r"\bwon'?t\b", "will not"),
        (r"\bain'?t\b", "is not"),
        (r"\b(do|does|did|is|are|was|were|has|have|had|would|should)n'?t\b", r"\1 not"),
        (r"\bi'?m\b", "i am"),
        (r"\bive\b|(?<=\w)'ve\b", " have"),
        (r"\b(it|he|she|that|there|what|who)'s\b|\b(what)s\b", r"\1\2 is"),
        (r"(?<=\w)'re\b", " are"),
        (r"(?<=[a-z])'(?:s|d|ll)\b", ""),
        (r"\bw/o\b", "without"),
        # "The pain is back" is no back pain.
        (r"\b(?:is|are|came|comes?|coming) back\b", "returned"),
        (r"\bkilling me\b", "hurting"),
        (r"(?:像[^,。\n]{1,6}(?:一样|似的|般)[地的]?|不舒服,?(?:还|有点|很))(?=[疼痛])", ""),
        (r" [-–]+ |—+", ": "),
        (rf"(?<=[{HAN}]) +(?=[{HAN}])", ","),
        (r"\( ?- ?\)", " negative"),
    )
]
_SAME = """
    pain hurt hurts hurting ache aches aching achy aching sore soreness, swell swollen, tyre tyres tire tires,
    belly tummy stomach abdomen abdominal, breath breathe breathing, diarrhoea diarrhea, grey gray, mould mold moldy,
    bleed bleeding, 痛 疼 疼痛, 咽 喉 咽喉 咽部 喉咙 嗓子, 腹 肚子 腹部, 胸 胸口 胸部, 头 头部 脑袋, 没 无 未
"""
_KEYS = {word: stem(words.split()[0]) for words in _SAME.split(",") for word in words.split()[1:]}
_TOKEN = re.compile(
    "|".join(word for word in _KEYS if len(word) > 1 and not word.isascii())
    + rf"|[{HAN}]|\d+(?:[.,:]\d+)*|[^\W\d{HAN}]+|[\n,.;:!?、。()=/&+<>]"
)
_ADJECTIVE = re.compile(r"(?<=[a-z]{4})i$|(?<=[a-z]{5})ish$")
_HAN = re.compile(f"[{HAN}]")

STOPS = frozenset("\n.;!?。")
PAUSES = frozenset(",:()")


class Token(NamedTuple):
    word: str
    key: str
    start: int
    end: int


def words_of(words: str) -> frozenset[str]:
    """A set of English words, or of Chinese characters."""
    return frozenset(token.word for token in tokenise(" ".join(words.split())))


def prepare(text: str) -> str:
    """Narrow, lower-case and simplified, with contractions written out. Lines stay lines."""
    text = "\n".join(map(normalize, text.splitlines())).translate(_SIMPLIFIED)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text


def tokenise(prepared: str) -> list[Token]:
    return [Token(match.group(), _key(match.group()), *match.span()) for match in _TOKEN.finditer(prepared)]


def phrase(text: str) -> list[Token]:
    """The tokens of a name or a value."""
    return tokenise(prepare(" ".join(text.split())).rstrip("?:.。"))


def is_han(word: str) -> bool:
    return _HAN.match(word) is not None


@lru_cache(maxsize=50_000)
def _key(word: str) -> str:
    return _ADJECTIVE.sub("", _KEYS.get(word) or stem(word))
