"""Random ids. One that counted up would tell a reader how much is written where he cannot look."""

import secrets

from django.db import models

ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
LENGTH = 14


def random_id() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def is_id(candidate: str) -> bool:
    return len(candidate) == LENGTH and not candidate.strip(ALPHABET)


class RandomIdModel(models.Model):
    id = models.CharField(primary_key=True, max_length=LENGTH, default=random_id, editable=False)

    class Meta:
        abstract = True
