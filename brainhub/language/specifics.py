"""Whether a lesson holds for one product or offer only, and so must not travel unless its teacher says so."""

import re
import unicodedata

_NUMBER = (
    r"(?:\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|\w{3,5}(?:teen|ty)|hundred|thousand|half an?))"
)
_HAN_NUMBER = r"[\d一二两三四五六七八九十百千万半]"

_PRICE = (
    r"[$€£¥₹₩] ?\d|\d ?[$€£¥]|\b(?:usd|eur|gbp|rmb|cny|jpy|chf|aud|cad|hkd) ?\d"
    rf"|{_NUMBER}[ -]?(?:dollars?|euros?|cents?|pence|quid|bucks|yuan|yen|rupees?|francs?|usd|eur|gbp|rmb|cny|chf)\b"
    rf"|\b(?:costs?|prices?|priced|fees?|charges?|deposit|pay)\b[^.!?\d]{{0,20}}{_NUMBER}[\d.,]{{0,12}}+"
    r"(?: pounds\b| ?(?:[.,;!?]|$)| (?:per|an?|each)\b| ?%)"
    r"|\d ?% (?:off|discount)\b"
    rf"|{_HAN_NUMBER} ?(?:元(?![素旦宵件])|块钱|美元|美金|欧元|英镑|日元|港币|毛钱)"
    rf"|(?:\d|打[一二三四五六七八九]{{1,2}}) ?折(?![叠断])"
    rf"|(?:价格?|费用?|押金|只要|收取?|卖)[是为:]? ?(?:{_HAN_NUMBER}{{1,8}}块|\d[\d.]{{0,10}}(?:[,。;!]|$))"
)
_DOSE = (
    rf"{_NUMBER}[ -]?(?:mg|mcg|μg|ug|iu|milligrams?|micrograms?|tablets?|pills?|capsules?|puffs?|lozenges?)\b"
    rf"|\b(?:take|give|inject|swallow|dose|dosage)\b[^.!?\d]{{0,20}}{_NUMBER}[\d.]{{0,6}} ?"
    r"(?:ml|g|cc|drops?|units?|teaspoons?)\b"
    rf"|\d ?(?:ml|g) ?(?:/|per )(?:kg|kilo)|\d ?(?:ml|drops) (?:every|twice|once|daily|\w{{1,6}} times)\b"
    rf"|{_HAN_NUMBER} ?(?:毫克|微克|国际单位)"
    rf"|(?:服用?|注射|剂量|(?:每|[日天]{_HAN_NUMBER}次,?[每一])次)[^。!?]{{0,6}}"
    rf"{_HAN_NUMBER} ?(?:片|粒|丸|滴|支|袋|单位)"
    rf"|(?:服用?|注射|剂量)[^。!?]{{0,8}}{_HAN_NUMBER} ?(?:克|毫升|ml|g)"
)
_STATED_CODE = (
    r"(?:\b(?:code|coupon|voucher|sku|model|(?:part|item|serial|article) (?:number|no\.?)|error|version|firmware)"
    r"|型号|货号|编号|代码|[优惠扣换误障]码|版本)(?: is|是|为)?[ :#\"'“]{0,3}(?:[a-z]{0,8}-?\d|(?-i:[A-Z]{3,})\b)"
)
_SPECIFIC = re.compile(f"{_PRICE}|{_DOSE}|{_STATED_CODE}|[™®]", re.I | re.A)

_TOKEN = re.compile(r"[A-Za-z0-9]+(?:-[A-Za-z0-9]+)*")
# Letters with digits that name no product: measures, times, ranks and everyday terms.
_ORDINARY = re.compile(
    r"(?:\d+(?:[x-]|-to-))*\d+(?:st|nd|rd|th|s|[ap]m|[kcm]?m|[km]?g|[mc]?l|h|hrs?|mins?|secs?|[cfkvwxd]|k?wh?|nm|psi|bar|k?pa"
    r"|[kmgt]b|[kmg]?hz|mph|kph|rpm|oz|lbs?|ft|in|m?ah|(?:-[a-z]+)+)?"
    r"|(?:[a-z]+-){0,3}(?:step|day|week|top|under|over|mid|type|stage|level|grade|zone)-?\d+s?"
    r"|co2|h2o|o2|b\d\d?|d3|k2|a[345]|q[1-4]|mp[34]|2fa|[345]g|b2[bc]|ipv[46]|utf-?8|covid-19|omega-[36]|pm2|pm10|ph\d+|spf\d+",
    re.I,
)
_INNER_CAPITAL = re.compile(r"(?!Ma?c[A-Z]|WiFi|PhD|YouTube|WhatsApp|WeChat)(?:[A-Z][a-z]+[A-Z]|[ie][A-Z])[a-z]{2,}\w*")
_NUMBERED_THINGS = (
    r"(?:Step|Day|Week|Year|Page|Chapter|Section|Figure|Table|Rule|Level|Stage|Phase|Part|Option|Type|Grade|Zone|Room"
    r"|Floor|Gate|Terminal|Platform|Pier|Line|Route|Highway|Exit|Number|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
    r"|January|February|March|April|May|June|July|August|September|October|November|December|Celsius|Fahrenheit)\b"
)
_PRODUCT = re.compile(
    # Within a sentence, where a capital means a name: "the Aurora 300".
    rf"(?:\b(?:[Tt]he|[Yy]our|[Oo]ur|[Mm]y|[Aa]n?) |[\u4e00-\u9fff] ?)(?!{_NUMBERED_THINGS})[A-Z][a-z]{{2,20}} "
    r"(?:[A-Z][a-z]{1,20} )?(?!(?:19|20)\d\d\b)\d{1,4}\b"
    r"|\b(?!The\b)[A-Z][a-z]{2,20} (?:Pro|Max|Plus|Mini|Ultra|Lite)\b"
    r"|\b(?:[Tt]he|[Oo]ur|[Yy]our) (?:[A-Z][a-z]{2,20} ){1,2}(?:model|plan|edition|series|subscription|package)\b"
    r"|[\u4e00-\u9fff] ?(?:Pro|Max|Plus|Ultra)\b|\d{2,4}型",
    re.A,
)


def names_specifics(text: str) -> bool:
    """Whether the text names a product, a price, a code or a dose. A plain number, a measure or a place is none."""
    # The trade mark sign would be folded into letters.
    text = unicodedata.normalize("NFKC", text.replace("™", "®"))
    return bool(_SPECIFIC.search(text) or _PRODUCT.search(text)) or any(map(_is_code, _TOKEN.findall(text)))


def _is_code(token: str) -> bool:
    if len(token) > 40 or _INNER_CAPITAL.fullmatch(token):
        return len(token) <= 40
    return bool(re.search(r"\d", token)) and not _ORDINARY.fullmatch(token)
