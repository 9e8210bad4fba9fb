"""Errors that are meant for the user."""

import logging
import traceback


class Refusal(Exception):
    """A request that cannot be served. `code` is for programs; the message names the cause and what to do."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code, self.message = code, message


def as_refusal(error: Exception) -> Refusal:
    """Anything unforeseen is logged by type and place only, since its message may quote the design."""
    if isinstance(error, Refusal):
        return error
    name = type(error).__name__
    logging.getLogger("layoutsmith").error("%s at\n%s", name, "".join(traceback.format_tb(error.__traceback__)))
    return Refusal("internal", f"Layoutsmith failed on this request ({name}). Your design is unchanged.")
