"""Hashes passwords at a low priority, so that a flood of log-ins leaves the processor to the votes."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.contrib.auth.hashers import PBKDF2PasswordHasher


class LowPriorityHasher(PBKDF2PasswordHasher):
    """Django's own hash, in a thread that does nothing else.

    The hash runs outside the interpreter's lock, and the rest of a request does not. At a low priority that rest would
    wait for the processor with the lock in hand, and every vote would wait with it.
    """

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        with ThreadPoolExecutor(1, "hashing") as thread:
            return thread.submit(self._encode_at_low_priority, password, salt, iterations).result()

    def _encode_at_low_priority(self, password: str, salt: str, iterations: int | None) -> str:
        if sys.platform == "linux":  # Elsewhere this would lower the whole process.
            with suppress(OSError):
                os.nice(10)
        return super().encode(password, salt, iterations)
