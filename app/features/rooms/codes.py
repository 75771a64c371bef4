"""Room codes, and the limit on guessing them."""

import re
import secrets
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from ipaddress import ip_address, ip_network

from cachetools import LRUCache

from ....engine.messages import InputError

ALPHABET = "BCDFGHJKLMNPQRSTVWXZ3479"
"""No vowels, so no words; and no digit that looks like a letter."""
LENGTH = 6
KEY_LENGTH = 14
CODE = re.compile(f"[{ALPHABET}]{{{LENGTH}}}")

MAX_MISTAKES = 200
"""A whole hall behind one address may mistype at once."""
MISTAKES_A_SECOND = 1.0


class ThrottledError(InputError):
    status = HTTPStatus.TOO_MANY_REQUESTS


def random_text(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def read_code(typed: str) -> str:
    """The code in any case, with any spaces or hyphens. What cannot be one costs no guess."""
    code = re.sub(r"[\s-]", "", typed).upper()
    if not CODE.fullmatch(code):
        raise InputError(
            "A code has {length} letters and digits, and no vowels. Check it and try again.",
            length=LENGTH,
        )
    return code


@dataclass
class _Allowance:
    left: float = MAX_MISTAKES
    at: float = field(default_factory=time.monotonic)
    last_wrong: str = ""


class GuessLimiter:
    """A token bucket of wrong codes for each address.

    When it is empty even a right code must wait, or the refusals would tell right from wrong.
    """

    def __init__(self) -> None:
        self._allowances: LRUCache[str, _Allowance] = LRUCache(10_000)
        self._lock = threading.Lock()

    def count(self, address: str, code: str, is_right: bool) -> None:
        """Call it before telling anybody whether their code is right."""
        with self._lock:
            allowance = self._allowances.setdefault(_network_of(address), _Allowance())
            now = time.monotonic()
            refilled = allowance.left + (now - allowance.at) * MISTAKES_A_SECOND
            allowance.left, allowance.at = min(refilled, MAX_MISTAKES), now
            if allowance.left < 1:
                raise ThrottledError(
                    "Too many wrong codes have come from this network. "
                    "Scan the QR code, or try again in a moment."
                )
            # A class that copies one stale code from a slide has made one guess.
            if not is_right and code != allowance.last_wrong:
                allowance.left, allowance.last_wrong = allowance.left - 1, code


def _network_of(address: str) -> str:
    """One device may have every IPv6 address of a /64."""
    with suppress(ValueError):
        if ip_address(address).version == 6:
            return str(ip_network((address.partition("%")[0], 64), strict=False))
    return address
