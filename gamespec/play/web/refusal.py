"""Saying no to a page, in its own language."""

from gamespec.errors import Error
from gamespec.presentation.phrases import Phrases
from gamespec.seats.wording import translatable

NOT_UNDERSTOOD = translatable("The server did not understand that.")
HOST_ONLY = translatable("Only the host can do that.")


class Refusal(Error):
    """Nothing has changed. The reason is worded for whoever asked."""

    def __init__(self, english: str, **blanks: object) -> None:
        super().__init__(english)
        self._english, self._blanks = english, blanks

    def worded(self, phrases: Phrases) -> str:
        return phrases.say(self._english, **self._blanks)
