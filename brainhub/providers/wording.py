"""How providers, their faults and the purposes of calls read."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from brainhub.language.llm import Fault


@dataclass(frozen=True, slots=True)
class Preset:
    name: str
    url: str
    model: str = ""  # Empty where it is whichever the operator has loaded.


PRESETS = (
    Preset("OpenAI", "https://api.openai.com/v1", "gpt-4.1-mini"),
    Preset("DeepSeek", "https://api.deepseek.com/v1", "deepseek-chat"),
    Preset("Qwen", "https://dashscope.aliyuncs.com/compatible-mode/v1", "qwen-plus"),
    Preset("Ollama", "http://localhost:11434/v1"),
    Preset("vLLM", "http://localhost:8000/v1"),
    Preset("llama.cpp", "http://localhost:8080/v1", "default"),
)

FAULTS = {
    Fault.ADDRESS: _("This address is private. The operator can allow that with BRAINHUB_ALLOW_PRIVATE_ADDRESSES."),
    Fault.UNREACHABLE: _("The provider could not be reached."),
    Fault.TIMEOUT: _("The provider took too long."),
    Fault.REDIRECT: _("The provider redirects to another address, which is not followed. Enter that address instead."),
    Fault.KEY: _("The key was not accepted. Enter it again."),
    Fault.NOT_FOUND: _("The provider knows no such model or address. Most addresses end in /v1."),
    Fault.QUOTA: _("The account with the provider has run out of credit."),
    Fault.PLAN: _("The workspace's plan has too few tokens left this month."),
    Fault.BUSY: _("The provider is taking no more requests for now."),
    Fault.REJECTED: _("The provider rejected the request. Check the name of the model."),
    Fault.SERVER: _("The provider reported an error of its own."),
    Fault.BROKEN: _("The provider's reply broke off or could not be read."),
    Fault.EMPTY: _("The provider's reply was empty."),
}

PURPOSES = {
    "wording": _("Wording answers"),
    "test": _("Testing the connection"),
    "findings": _("Reading findings"),
    "claims": _("Extracting claims"),
    "thoughts": _("Naming thoughts"),
    "lessons": _("Drafting lessons"),
    "ideas": _("Proposing ideas"),
    "solving": _("Splitting problems"),
    "ratings": _("Rating ideas"),
    "writing": _("Rewording pieces"),
    "studying": _("Studying topics"),
}
