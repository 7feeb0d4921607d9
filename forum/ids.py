"""Makes random ids. One that counted up would tell a reader how much is written in private."""

import secrets

from django.db import models
from django.utils.crypto import salted_hmac

ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
LENGTH = 14


def random_id() -> str:
    return _encode(secrets.token_bytes(LENGTH))


def id_for(*parts: object) -> str:
    """Derives an unguessable id that is the same each time, so that a form sent twice makes one row."""
    return _encode(salted_hmac("forum.ids", repr(parts), algorithm="sha256").digest())


def _encode(noise: bytes) -> str:
    return "".join(ALPHABET[byte % len(ALPHABET)] for byte in noise[:LENGTH])


def is_id(candidate: str) -> bool:
    return len(candidate) == LENGTH and not candidate.strip(ALPHABET)


class RandomIdModel(models.Model):
    id = models.CharField(primary_key=True, max_length=LENGTH, default=random_id, editable=False)

    class Meta:
        abstract = True
