from django.utils.translation import gettext as _

from brainhub.language.llm import Fault
from brainhub.net import (
    BadAddress,
    BadStatus,
    FetchError,
    PrivateAddress,
    TooLarge,
    TooManyRedirects,
    TooSlow,
    Unreachable,
)
from brainhub.providers.wording import FAULTS


def fault_text(error: FetchError) -> str:
    match error:
        case PrivateAddress():
            return str(FAULTS[Fault.ADDRESS])
        case BadStatus(status=401 | 403):
            return _("The agent needs a key, or did not accept this one.")
        case BadStatus():
            return _("The agent answered with status %(status)d.") % {"status": error.status}
        case TooManyRedirects():
            return _("The agent redirected the call. An admin must enter its final address.")
        case TooSlow():
            return _("The agent did not answer in time.")
        case TooLarge():
            return _("The agent's reply is too large.")
        case Unreachable() | BadAddress():
            return _("The agent could not be reached.")
    return _("The agent's reply could not be read as A2A, over JSON-RPC or HTTP+JSON.")
