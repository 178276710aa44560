import pytest

from brainhub.language.specifics import names_specifics


@pytest.mark.parametrize(
    "text",
    [
        "A service costs $45.",
        "The deposit is thirty euros.",
        "The fee is 12 per month.",
        "Members get 10% off.",
        "Valve VK-3127 opens first.",
        "Hold the button on the X200.",
        "Use the code WELCOME at the till.",
        "Descale the Aurora 300 monthly.",
        "Restart your iPhone.",
        "The AquaPure filter twists off.",
        "It is part of the Premium plan.",
        "Take 200 mg with food.",
        "Take two tablets at night.",
        "Give 5 ml every six hours.",
        "押金是三十元。",
        "会员打八折。",
        "ＶＫ－３１２７要先关阀。",
        "每次服用两片。",
        "每天不超过400毫克。",
    ],
)
def test_a_product_price_code_or_dose_is_specific(text):
    assert names_specifics(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Steep 3 g in 150ml of water at 80°C for 2-3 minutes.",
        "Check the chain every 500 km with a 5mm key.",
        "We ship to New York and London within 3 days.",
        "Open from 9am on the 1st of March 2025, at Gate 4.",
        "Step 1: take a 10-minute break. Repeat Step 2.",
        "Charge the battery for 3 hours.",
        "It takes 5 minutes, and the price is on the label.",
        "Plants need CO2, and you need WiFi.",
        "用80度的水泡2分钟，每周浇水一次。",
        "我们一块去北京，把姜切成3片。",
    ],
)
def test_ordinary_advice_is_not(text):
    assert not names_specifics(text)
