"""Why a call failed. The messages are for logs: callers word each kind in their user's language."""


class FetchError(Exception):
    pass


class BadAddress(FetchError):
    pass


class PrivateAddress(FetchError):
    pass


class Unreachable(FetchError):
    pass


class TooSlow(FetchError):
    pass


class TooLarge(FetchError):
    pass


class TooManyRedirects(FetchError):
    pass


class BadStatus(FetchError):
    def __init__(self, status: int) -> None:
        super().__init__(f"The server answered with status {status}.")
        self.status = status
