import pytest

from avatars.chat.inbox.requests import asks_for_person

REQUESTS = """
I want to talk to a human | Can I speak to a real person, please? | human please | Agent! | talk to someone
This is useless. Get me a human. | I’d like to speak with the expert about my bill | Please transfer me to an agent
Could you put me through to customer service? | I need a human | Is there anyone I can talk to? | live agent
let me talk to your manager | How do I reach a real person? | I want to be connected to an operator
转人工 | 人工客服 | 我要转人工！ | 请帮我转接人工客服 | 能不能找个真人？ | 我想和真人聊聊
你没听懂，我要找客服 | 有人工客服吗 | 转人工 谢谢 | 我想跟专家本人沟通一下
"""
OTHERS = """
Are you a human? | human resources policy | Am I talking to a real person? | I don't want to talk to a human
How do I contact customer service? | How can I speak to an adviser? | 怎么联系客服？
How do I talk to a person with dementia? | Can I speak to human resources? | What does the agent do?
Who is at risk: dog, cat, human? | I need a person to sign the form | Should I talk to an expert?
What are the customer service hours? | Can you transfer money to someone? | I want to be an agent
你是真人吗？ | 人工智能是什么 | 不要转人工 | 人工费怎么算 | 我想找人工智能的资料 | 客服电话是多少 | 人工湖在哪里
"""


def each(messages):
    return [message for line in messages.strip().splitlines() for message in line.split(" | ")]


@pytest.mark.parametrize("message", each(REQUESTS))
def test_a_request_for_a_person_is_heard(message):
    assert asks_for_person(message)


@pytest.mark.parametrize("message", each(OTHERS))
def test_talk_about_people_is_no_request(message):
    assert not asks_for_person(message)
