"""Everyday words, by what they do in a statement. A concept is named after the first word of its group."""

from brainhub.language.stemming import stem
from brainhub.language.terms import terms


def _groups(table: str) -> dict[str, str]:
    return {stem(word): stem(group.split()[0]) for group in table.split(",") for word in group.split()}


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _stems(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


# Compared before stemming. They join other words, and say nothing themselves.
GRAMMAR = _words(
    """
    a an the and or but is are was were be been being am do does did has have had having can could may might will
    would shall should must of to in on at by for from with as into that this these those there it its they their them
    he she his her we our us you your i my me s re ve ll also just still always currently now then please usually
    normally typically generally each every all any per both if when while who which what how many much than so up
    within only exactly about around approximately roughly nearly almost over under more less fewer least most until
    till between during after before above below yes very such here out back 的 了 是 为 在 于 内 以内 之内 可 可以 能
    能够 会 将 须 必须 需 需要 应 应该 应当 要 请 您 你 我 我们 本 该 此 其 均 都 也 还 就 即 即可 有 共 共有 总共
    一共 个 每 从 自 起 至 到 和 与 及 或 被 把 对 由 向 一般 通常 目前 现在 大约 约 左右 只 仅 所有 任何 全部 之 得
    后 之后 前 之前 以上 以下 超过 多少 多久 什么 吗 是否 已 已经 它 他 她 这 则 时 里 中 名 位 件 台 张 份 达 正常
    照常 予 地
    """
)
# A sentence can be reworded with or without these.
LIGHT = _stems(
    """
    accept allow permit offer provide give get receive take last make need require come go bring use set stand happen
    occur held hold run stay remain keep become reach include contain carry complete process issue handle send serve
    apply entitle eligible able possible available welcome support expect ensure ask want let enjoy do customer client
    buyer shopper guest visitor user people person item goods product thing purchase order period window time limit
    deadline duration date hour amount number total value level policy rule valid good cover full whole entire
    standard regular normal usual flat fixed new current note place located company business team tenant qualify
    schedule 接受 允许 准许 提供 给予 获得 收到 享受 享有 办理 申请 进行 完成 处理 支持 使用 携带 带 进入 入内 持续
    保持 设定 设置 设有 配有 拥有 包含 包括 含 规定 提交 顾客 客户 用户 客人 买家 消费者 商品 产品 货物 物品 购买 订单
    期限 期 时间 时限 时长 日期 周期 有效 有效期 数量 总数 金额 标准 普通 政策 服务 本店 公司 举行 举办 供应 发放 位于
    签收 收货 下单 之日 当天 定于 召开
    """
)
SYNONYMS = _groups(
    """
    return 退货 退回 退还商品, refund reimburse reimbursement repay 退款 退钱, exchange swap 换货, delivery deliver
    shipping ship shipment postage arrive 配送 送达 送货 快递 到货 送到 运送 邮寄 运费 邮费, dispatch despatch 发货,
    warranty guarantee 保修 质保 保固, employee staff worker personnel employ 员工 职工 雇员 职员, shop store 商店
    门店 店铺 店内, start begin commence 开始, end finish expire 结束 截止 到期 过期, open opening 开放 营业 开门,
    close closing shut 关门 关闭 打烊, founded establish 成立 创立 创办 创建 建立, release launch publish 发布 上市
    推出 发行, build construct 建成 建造 建于, born birth 出生 生于, holiday vacation leave 年假 休假 假期, cancel
    cancellation 取消, booking book reservation reserve 预订 预约 预定, payment pay payable due 付款 支付 付清 缴纳,
    discount off 折扣 优惠, park 停车, pet 宠物, smoke 吸烟 抽烟, replace change 更换, phone telephone call 电话,
    reply respond response answer 回复 答复 响应, dose dosage 剂量, capacity seat accommodate 容量 容纳, year annual
    annually yearly 年 年度, month monthly 月, week weekly 周, day daily 天 日, checkin 入住, checkout 退房, battery
    电池, population inhabitant resident 人口, trial 试用, meeting 会议, character 字符, password 密码, inflate
    inflation pump 充气, tyre tire 轮胎
    """
)
# What is measured. A unit says much the same, so one side may leave it out.
MEASURES = _groups(
    """
    price cost fee charge rate fare 价格 售价 价钱 费用 收费 费 收取 定价 单价 价 卖, height high tall 高度 高 海拔,
    width wide 宽度 宽, length long 长度 长, depth deep 深度 深, weight weigh heavy 重量 重, speed 速度, temperature
    温度, age old aged 年龄, pressure 压力 气压, size 大小, life lifetime 寿命 续航
    """
)
# These say whom, when or what kind a statement is about, wherever they stand.
CONTRASTS = _groups(
    """
    adult 成人 成年人 大人, child kid 儿童 孩子 小孩, infant baby 婴儿, teenager teen 青少年, senior elderly 老人
    老年人, student 学生, newcomer 新客户 新用户 新顾客, member 会员, nonmember 非会员, man male 男性 男士, woman
    female 女性 女士, pregnant 孕妇, dog 狗, cat 猫, weekday 工作日 平日, weekend 周末, 节假日, monday 周一 星期一,
    tuesday 周二 星期二, wednesday 周三 星期三, thursday 周四 星期四, friday 周五 星期五, saturday 周六 星期六, sunday
    周日 周天 星期日 星期天, summer 夏季 夏天, winter 冬季 冬天, spring 春季, autumn 秋季, morning 上午, afternoon
    下午, evening 晚上, 夜间, january, february, march, april, june, july, august, september, october, november,
    december, domestic 国内, international overseas abroad 国际 海外 国外, online 线上 网上, express 加急, premium
    高级, basic 基础, economy 经济, indoor 室内, outdoor 室外 户外, front 前轮, rear 后轮, left 左, right 右, upper,
    lower, north 北, south 南, east 东, west 西, small 小, medium 中号, large 大, first 第一 首次, second 第二, third
    第三, some 部分 有些, other 其他, average 平均, without, except 除, unless, faulty defective damaged, previously
    formerly 曾经 以前
    """
)
LIMITS = _groups(
    """
    minimum min 最低 最少 至少 最小 最短 起步, maximum max 最高 最多 至多 最大 最长 上限
    """
)
# A word that denies another, and that other.
_OPPOSITES = _words(
    """
    closed:open shut:open forbidden:allowed prohibited:allowed banned:allowed disallowed:allowed unavailable:available
    optional:required excluded:included excludes:includes unsupported:supported disabled:enabled invalid:valid
    unsafe:safe illegal:legal ineligible:eligible incompatible:compatible impossible:possible unnecessary:necessary
    unsuitable:suitable refused:accepted rejected:accepted nonrefundable:refundable nontransferable:transferable
    nonreturnable:returnable 关闭:开放 闭馆:开放 休息:营业 停业:营业 歇业:营业 关门:开门 禁止:允许 严禁:允许 谢绝:接受
    拒绝:接受
    """
)
OPPOSITES = dict(pair.split(":") for pair in _OPPOSITES)
# In a statement with no value, to allow and to require are different things.
DUTIES = _groups("require need must necessary mandatory compulsory 需要 必须 需 须")
# Kinds of document, and other words of a title that say where a statement stands and not what it is about.
MANUALS = _stems("manual guide specification spec datasheet instruction 手册 说明书 指南 规格 参数 说明")
RULINGS = _stems("policy terms conditions rules handbook faq 政策 条款 规定 规则 制度 须知")
DOCUMENTS = MANUALS | _stems(
    """
    policy faq handbook note notice memo document doc file page sheet leaflet brochure flyer terms conditions rules
    website site web blog post forum email letter newsletter announcement report article wiki list table draft copy
    catalogue bulletin chapter section appendix source text upload summary overview update statement contract
    agreement 政策 常见问题 问答 须知 通知 公告 文档 文件 条款 规定 规则 制度 官网 网站 博客 论坛 邮件 报告 资料 表
    章程 宣传单 笔记
    """
)
GENERAL = _stems(
    """
    old older new newer latest revised updated original official final first second third one two three other another
    general internal public help centre center question frequently asked information info detail introduction intro
    about service support sale shop store staff employee head office untitled rumour opening pricing txt md pdf docx
    html csv xlsx 旧 新 版 最新 官方 内部 帮助 中心 客服 售后 介绍 简介 概述 信息 员工 门店 甲 乙 丙 一 二 三
    """
)

CONCEPTS = SYNONYMS | MEASURES | CONTRASTS | LIMITS
CHINESE = frozenset(
    word for word in (*GRAMMAR, *LIGHT, *CONCEPTS, *OPPOSITES, *DUTIES, *DOCUMENTS, *GENERAL) if not word.isascii()
)
_SPELLINGS: dict[str, set[str]] = {}
for _word, _concept in (CONCEPTS | {stem(word): stem(other) for word, other in OPPOSITES.items()}).items():
    _SPELLINGS.setdefault(CONCEPTS.get(_concept, _concept), set()).add(_word if _word.isascii() else terms(_word)[-1])


def index_terms(concept: str) -> set[str]:
    """The terms under which a search index may hold a concept."""
    return _SPELLINGS.get(concept) or set(terms(concept.rpartition(":")[2])[:1])
