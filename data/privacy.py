"""Sentences that name what only a file's owner may see: ignored columns, or other sheets."""

from typing import TypeVar

from ..engine.messages import InputError, Message

Error = TypeVar("Error", bound=InputError)


class PrivateMessage(Message):
    """A sentence for the owner of the data alone."""


def private(message: Message) -> PrivateMessage:
    return PrivateMessage(message.template, **message.values)


def private_error(error: Error) -> Error:
    """Mark an error or a question as the owner's alone, and return it."""
    error.message = private(error.message)
    return error


def is_private(said: Message | InputError) -> bool:
    return isinstance(said.message if isinstance(said, InputError) else said, PrivateMessage)
