import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brainhub.language.privacy import scrub

# Every detail here is made up.
PRIVATE = [
    ("Call me on {} about the order", "+44 20 7946 0958"),
    ("my number is {}.", "(415) 555-0132"),
    ("ring {} after six", "415.555.0132"),
    ("My phone is {}", "555-0132"),
    ("On 2024-03-01 {} rang twice", "415-555-0132"),
    ("我的手机{}，请回电", "13800138000"),
    ("请打{}找我", "１３８ ００１３ ８０００"),
    ("座机{}打不通", "010-12345678"),
    ("Write to {}.", "buyer.one+shop@mail.example.org"),
    ("邮箱是{}谢谢", "buyer@example.cn"),
    ("Send it to {} please", "221B Orchard Street, Springfield, IL 62704"),
    ("i live at {} and need a refund", "42 maple avenue"),
    ("Deliver to {}", "Flat 2, 10 Mill Close, Leeds LS1 4AB"),
    ("请寄到{}，谢谢", "北京市朝阳区建国路88号3号楼502室"),
    ("我住在{}，能上门吗", "阳光小区5栋2单元301"),
    ("Card {} was declined", "4111 1111 1111 1111"),
    ("Pay into {} today", "GB82 WEST 1234 5698 7654 32"),
    ("It is {}, I think", "078-05-1120"),
    ("my account number is {}", "8830021"),
    ("the card ending in {} is lost", "4242"),
    ("Passport no. {} expired", "E1234567"),
    ("身份证{}丢了", "11010519491231002X"),
    ("Why does {} fail?", "sk-test-abcdefgh12345678"),
    ("I pasted {} there", "9f8a7b6c5d4e3f2a1b0c9d8e7f6a"),
    ("My password is {}, and it fails", "sunshine"),
    ("password: {}", "Tr0ub4dor&3"),
    ("我的密码是{}，登录不了", "abc123!"),
    ("验证码{}没用", "482913"),
    ("my pin is {}", "4821"),
    ("The link {} is dead.", "https://example.org/reset?token=abc"),
    ("Use {} to connect", "postgres://app:pw@db.example.org/main"),
    ("Hi, I'm {} and my tyre is flat", "Jane Doe"),
    ("my name is {} and i need help", "john doe"),
    ("This is {} from accounts", "John"),
    ("我叫{}，想退货", "张三"),
    ("你好，我是{}，订单没到", "李女士"),
]
ORDINARY = [
    "How do I reset my password?",
    "My password is not working, and my token is expired.",
    "My name is spelled wrong on the ticket",
    "I'm Looking for a pump, and I am British.",
    "It came on 2024-03-01 14:30, or was it 01.03.2024?",
    "It costs $1,299.00, or 1500000000 yuan for 2019 2020 2021.",
    "Valve VK-3127 and part number 1234567890 fit 700x25c tyres.",
    "ISBN 978-3-16-148410-0 says pi is 3.14159265358.",
    "Sizes 10 12 14 16 18 are sold out.",
    "I have 2 road bikes and ride 5 miles down the road.",
    "See https://example.org/help/how-to-fix-a-flat-tyre-in-10-minutes?page=2",
    "Can I order 2 of them? I opened the account 2019.",
    "忘记密码怎么办？密码是多少位的？",
    "我是新手，我叫了外卖，2024年3月1日花了1200元。",
    "型号ＶＫ－３１２７在地铁2号线有卖吗？",
]


@pytest.mark.parametrize(("sentence", "detail"), PRIVATE)
def test_a_private_detail_gives_way_to_a_placeholder(sentence, detail):
    assert scrub(sentence.format(detail)) == sentence.format("[…]")


@pytest.mark.parametrize("text", ORDINARY)
def test_ordinary_text_is_left_alone(text):
    assert scrub(text) == text


PIECES = [part for sentence, detail in PRIVATE for part in (detail, *sentence.split("{}"))] + list(" -.1a\x00\ud800")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_scrubbing_twice_changes_nothing_more(text):
    assert scrub(scrub(text)) == scrub(text)
