"""Everyday ways of saying the same thing, so that a vocabulary works before anyone has given it synonyms."""

from dataclasses import dataclass
from functools import cache

from avatars.expertise.reading.tokens import Token, phrase

# A group ends with a semicolon. "!" marks the opposite, and ">" the broader group that this one is a kind of.
_FINDINGS = """
    fever, 发烧, 发热, 烧, febrile, pyrexia, running a temperature, have a temperature, has a temperature,
        got a temperature, burning up, 发烫, !afebrile, !退烧, !退热, !体温正常,
        !temperature is normal, !normal temperature;
    high fever, 高热, 高烧, 发高烧, high temperature, >fever;
    low fever, 低热, 低烧, 发低烧, low grade fever, mild fever, slight fever, >fever;
    recurrent fever, 反复发热, 反复发烧, >fever;
    cough, 咳嗽, 咳;
    dry cough, 干咳, >cough;
    sputum, 咳痰, 有痰, 痰, phlegm, 吐痰, 痰多, productive cough, wet cough;
    coughing blood, 咯血, 咳血, 咳出血, 痰中带血, 痰里有血, 痰带血, haemoptysis, hemoptysis,
        blood in sputum, blood in phlegm,
        blood when i cough, bloody sputum, >cough;
    runny nose, 流涕, 流鼻涕, 鼻流涕, 鼻涕, 流清涕, 清涕, 流鼻水, running nose, rhinorrhoea, rhinorrhea, sniffles;
    blocked nose, 鼻塞, 鼻堵, 鼻不通, stuffy nose, stuffed nose, nasal congestion, congested, congestion, bunged up;
    sneezing, 打喷嚏, 喷嚏;
    nosebleed, 流鼻血, 鼻血, 鼻出血, nose bleed;
    sore throat, 咽痛, 咽喉肿痛, scratchy throat;
    throat discomfort, 咽部不适, 咽喉不适, 咽不舒服, 咽痒, itchy throat;
    hoarse, 沙哑, 声音嘶哑, 嘶哑, 咽哑, lost my voice;
    headache, 头痛, head pain;
    dizziness, 头晕, 眩晕, 头昏, light headed, lightheaded, vertigo;
    chest pain, 胸痛, 心口痛, 心痛;
    chest tightness, 胸闷, chest pressure;
    shortness of breath, 呼吸困难, 气短, 气促, 喘不上气, 喘不过气, 透不过气, 上不来气, 喘不上来,
        憋气, 没法呼吸, 不能呼吸, 呼吸费力,
        breathless, difficulty breathing, breathing difficulty, trouble breathing, hard to breathe, can not breathe,
        out of breath, struggling to breathe, struggle for breath, can not catch my breath, hardly breathe,
        barely breathe, gasping, dyspnoea, dyspnea, !breathing is fine, !breathing normally, !呼吸正常;
    not breathing, stopped breathing, 没呼吸, 呼吸停止, >shortness of breath;
    wheezing, 喘息, 喘气, 气喘, 喘;
    palpitations, 心悸, 心慌, racing heart, pounding heart;
    fainting, 晕厥, 昏倒, 晕倒, 昏过去, 晕过去, passed out, blacked out, syncope;
    unconscious, 昏迷, 意识不清, 神志不清, 不省人事, 叫不醒, unresponsive, loss of consciousness, lost consciousness;
    convulsions, 抽搐, 惊厥, 抽风, seizure;
    stiff neck, 颈项强直, 脖子僵硬, 脖子硬, 项强;
    abdominal pain, 腹痛, stomachache, bellyache, stomach cramps;
    bloating, 腹胀, abdominal distension;
    nausea, 恶心, 反胃, 想吐, nauseous, nauseated, queasy, feel sick;
    vomiting, 呕吐, 吐, 呕, 吐奶, throw up, puke;
    vomiting blood, 呕血, 吐血, throw up blood, blood in vomit, >vomiting;
    retching, 干呕;
    diarrhoea, 腹泻, 拉肚子, 拉稀, 泄泻, 闹肚子, the runs;
    loose stools, 稀便, 便溏, 大便稀, 大便溏, 大便不成形, 大便稀溏, 便便稀;
    watery stools, 水样便, 拉水, >diarrhoea;
    bloody stools, 血便, 便血, 大便带血, 大便有血, blood in stool, blood in poo;
    green stools, 绿便, 大便绿;
    constipation, 便秘, 大便干, 大便干结;
    flatulence, 放屁, 屁, farting;
    hiccups, 打嗝, 呃逆;
    loss of appetite, 食欲不振, 厌食, 食欲不佳, 没胃口, 没食欲, 胃口不好, 食欲不好, 胃口差, 食欲差,
        食欲下降, 不想吃, 不爱吃, 吃不下,
        不吃饭, 不肯吃, 纳差, 纳呆, no appetite, poor appetite, lost appetite, not hungry, not eating, off food,
        do not feel like eating, not have appetite, !good appetite, !normal appetite, !appetite is fine, !eating well,
        !胃口好, !食欲好, !胃口正常, !食欲正常, !胃口不错, !胃口还行, !纳可;
    thirst, 口渴, 渴;
    fatigue, 乏力, 疲劳, 疲倦, 疲乏, 没力气, 无力, 没劲, 累, tired, tiredness, exhausted, worn out, no energy;
    listless, 精神萎靡, 精神软, 没精神, 精神不好, 精神差, 精神不振, lethargic, lethargy, !精神好,
        !精神不错, !精神还可以, !精神还行;
    drowsy, 嗜睡, 犯困;
    insomnia, 失眠, 睡眠障碍, 睡不着, 睡不好, 睡得不好, 睡眠不好, 睡眠差, can not sleep, trouble sleeping, not sleeping,
        !sleeping well, !睡得好, !睡眠好, !睡眠正常;
    restless, 烦躁不安, 烦躁, irritable;
    crying, 哭闹, 哭;
    chills, 怕冷, 畏寒, 恶寒, 发冷, 寒战, shivering, feel cold;
    cold limbs, 四肢厥冷, 手脚冰凉, 手脚凉, 手脚冷, 手脚冰冷, 手足冷, 肢冷, cold hands, cold feet;
    sweating, 出汗, 有汗, 冒汗, 出冷汗, 流汗, !无汗;
    night sweats, 盗汗, 夜里出汗, 晚上出汗, 睡觉出汗, >sweating;
    muscle pain, 肌肉酸痛, 身痛, 全身酸痛, 浑身酸痛, 浑身痛, body aches, myalgia, aching all over;
    back pain, 背痛, 腰痛, backache;
    earache, 耳痛, 耳朵痛, ear pain;
    toothache, 牙痛, tooth pain;
    rash, 皮疹, 疹子, 红疹, 出疹, 起疹;
    itching, 瘙痒, 痒;
    swelling, 肿胀, 肿;
    bleeding, 出血, 流血;
    allergy, 过敏, allergic;
    drooling, 流口水, 流涎;
    weight loss, 体重减轻, 体重下降, 消瘦, 瘦了, losing weight;
    reduced urine, 尿少, 尿量减少, 小便少;
    common cold, 普通感冒, 感冒, a cold;
    pregnant, 怀孕, 妊娠, 孕妇, 有孕, 孕期, pregnancy;
    smoker, 吸烟, 抽烟, smoking;
    temperature, 体温, 温度, temp, body temperature;
    age, 年龄, 年纪;
    weight, 体重, weigh;
    height, 身高, tall;
    duration, 病程, 持续时间;
    heart rate, 心率, 心跳, pulse, 脉搏;
    sex, 性别, gender
"""
_VALUES = """
    yellow, 黄, 黄色; white, 白, 白色; green, 绿, 绿色; red, 红, 红色; black, 黑, 黑色; brown, 棕色, 褐色; clear, 透明;
    male, 男, 男性, man, boy, 男孩; female, 女, 女性, woman, girl, 女孩; mild, 轻, 轻度, 轻微, slight;
    moderate, 中度, 中等; severe, 重, 重度, 严重; normal, 正常, norm; left, 左, 左侧; right, 右, 右侧
"""
# These hold the name of a finding, and tell of none.
LOOKALIKES = """
    烧烤, 烧水, 烧饭, 烧菜, 烧伤, 烧心, 烧饼, 烧灼, 红烧, 燃烧, 火烧, 退烧药, 退热药, 退烧贴,
        退热贴, 退烧针, 发热门诊, 止咳, 咳嗽药, 感冒药,
    化痰, 祛痰, 止吐, 止痒, 止痛, 消肿, 平喘, 吐司, 吐槽, 吐泡泡, 吐舌, 屁股, 积累, 累计, 渴望,
        cough syrup, cough medicine,
    cough drops, hay fever, fever reducer, fever medicine, tired of, room temperature, 室温, 气温
"""


@dataclass(frozen=True, slots=True, eq=False)
class Group:
    name: str
    same: list[list[Token]]
    opposite: list[list[Token]]
    broader: str


@cache
def finding_groups() -> list[Group]:
    return _groups(_FINDINGS)


@cache
def _value_groups() -> dict[tuple[str, ...], Group]:
    return {keys(member): group for group in _groups(_VALUES) for member in group.same}


def value_equivalents(value: list[Token]) -> list[list[Token]]:
    return group.same if (group := _value_groups().get(keys(value))) else []


def keys(tokens: list[Token]) -> tuple[str, ...]:
    return tuple(token.key for token in tokens)


def _groups(table: str) -> list[Group]:
    rows = [[member.strip() for member in row.split(",")] for row in table.split(";")]
    return [
        Group(
            name=row[0],
            same=[phrase(member) for member in row if member[0] not in "!>"],
            opposite=[phrase(member[1:]) for member in row if member[0] == "!"],
            broader=row[-1][1:] if row[-1][0] == ">" else "",
        )
        for row in rows
    ]
