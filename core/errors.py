"""Errors that are meant for the user."""


class Refusal(Exception):
    """A request that cannot be served. `code` is for programs; the message names the cause and what to do."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code, self.message = code, message
