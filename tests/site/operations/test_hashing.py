import os
import sys
from unittest import mock

import pytest
from django.contrib.auth import hashers

from werewolf.operations.hashing import LowPriorityHasher


def test_a_password_that_django_hashed_still_fits():
    stored = hashers.PBKDF2PasswordHasher().encode("full moon", "salt", 10)
    assert LowPriorityHasher().verify("full moon", stored)
    assert not LowPriorityHasher().verify("new moon", stored)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux gives a thread a priority of its own")
def test_only_the_hash_runs_at_a_low_priority():
    usual, seen = os.nice(0), []
    with mock.patch.object(hashers, "pbkdf2", side_effect=lambda *_, **__: seen.append(os.nice(0)) or b"hash"):
        LowPriorityHasher().encode("full moon", "salt")
    assert (seen, os.nice(0)) == ([min(usual + 10, 19)], usual)
