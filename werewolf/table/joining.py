"""Opens a table, finds one by its code, admits guests by name, and deletes abandoned tables."""

import hashlib
import ipaddress
import secrets
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from forum.policy import NotAllowed
from werewolf.table.context import TableContext, changing
from werewolf.table.models import CODE_LENGTH, NAME_LENGTH, Attempt, Guest, Table

# No vowels, so that no code spells a word. Six of these make 64 million codes.
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
KEY_COOKIE = "table_key"
MOST_GUESTS = 30
ABANDONED_AFTER = timedelta(hours=6)


@dataclass(frozen=True)
class RateLimit:
    name: str
    tries: int
    period: timedelta

    def count_try(self, address: str) -> Attempt:
        """Count one try, or refuse it.

        Written before it is counted, so that tries sent all at once cannot slip past together.
        """
        now = timezone.now()
        who = salted_hmac(f"table {self.name}", _network_of(address), algorithm="sha256").hexdigest()
        attempt = Attempt.objects.create(who=who, expires_at=now + self.period)
        if Attempt.objects.filter(who=who, expires_at__gt=now).count() > self.tries:
            attempt.delete()
            raise NotAllowed(_("There have been too many tries from this network. Wait a few minutes."))
        return attempt


# A whole table shares one address, so these leave room for twenty people's typing mistakes.
WRONG_CODES = RateLimit("codes", 20, timedelta(minutes=5))
NEW_TABLES = RateLimit("tables", 20, timedelta(minutes=10))
JOINS = RateLimit("joins", 100, timedelta(minutes=5))


def _network_of(address: str) -> str:
    """Return the network that an address counts as. One IPv6 customer has a whole /64 to pick addresses from."""
    with suppress(ValueError):
        parsed = ipaddress.IPv6Address(address)
        return str(parsed.ipv4_mapped or ipaddress.IPv6Network((parsed, 64), strict=False))
    return address


def _hashed(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def guest_with_key(table_id: str, key: str) -> Guest | None:
    return Guest.objects.filter(table_id=table_id, key_hash=_hashed(key)).first()


def tidy_name(typed: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    # The zero-width joiner stays, since it holds an emoji together.
    name = "".join(c for c in spaced if c == "\u200d" or unicodedata.category(c) not in ("Cc", "Cf", "Cs")).strip()
    if not any(unicodedata.category(c)[0] in "LNS" for c in name):
        raise NotAllowed(_("Type the name that your friends know you by."))
    if len(name) > NAME_LENGTH:
        raise NotAllowed(_("A name has at most %(most)d characters, to fit in the circle.") % {"most": NAME_LENGTH})
    return name


def _as_read(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).replace("\u200d", "").casefold().split())


def is_taken(name: str, guests: list[Guest]) -> bool:
    return any(_as_read(guest.name) == _as_read(name) and not guest.has_left for guest in guests)


def _admit(table: Table, name: str, *, is_host: bool) -> str:
    key = secrets.token_urlsafe(32)
    Guest.objects.create(table=table, name=name, key_hash=_hashed(key), is_host=is_host)
    return key


def open_table(typed_name: str, *, site_address: str, address: str) -> tuple[Table, str]:
    """Create a table, and return it with its host's key."""
    name = tidy_name(typed_name)
    NEW_TABLES.count_try(address)
    with transaction.atomic():
        while True:
            code = "".join(secrets.choice(CODE_LETTERS) for _letter in range(CODE_LENGTH))
            table, is_new = Table.objects.get_or_create(code=code, defaults={"site_address": site_address})
            if is_new:
                return table, _admit(table, name, is_host=True)


def find_table(typed_code: str, *, address: str) -> Table:
    code = "".join(c for c in unicodedata.normalize("NFKC", typed_code).upper() if c.isalnum())
    attempt = WRONG_CODES.count_try(address)
    table = Table.objects.filter(code=code).first()
    if table is None:
        raise NotAllowed(_("No table has this code. It is six letters, on the host's screen."))
    attempt.delete()
    return table


def _lone_person(guests: list[Guest]) -> Guest | None:
    """Return the table's only person, if he is its host and there is nobody else but bots."""
    people = [guest for guest in guests if guest.key_hash]
    return people[0] if len(people) == 1 and people[0].is_host else None


def is_closed(context: TableContext) -> bool:
    """Whether the lock holds. It does not for a lone host who is away, or nobody could ever open it."""
    host = _lone_person(context.guests)
    return context.table.is_locked and not (host and host.is_away(timezone.now()))


def join(table_id: str, typed_name: str, *, address: str) -> str:
    """Add a guest to a table, and return his key. A lone host who is away gets his own place back by his name."""
    name = tidy_name(typed_name)
    JOINS.count_try(address)
    with changing(table_id) as context:
        host, now = _lone_person(context.guests), timezone.now()
        if host and is_taken(name, [host]):
            if not host.is_away(now):
                raise NotAllowed(
                    _(
                        "The host already has that name. Add a letter or, if it is you in a new browser, "
                        "close the old one and try again in a minute."
                    )
                )
            key = secrets.token_urlsafe(32)
            host.key_hash, host.seen_at, host.checked_sound = _hashed(key), now, False
            return key
        if context.table.is_locked:
            raise NotAllowed(_("The host has locked this table. Ask for it to be opened."))
        if len(context.guests) >= MOST_GUESTS:
            raise NotAllowed(_("This table is full."))
        if is_taken(name, context.guests):
            raise NotAllowed(_("Someone here already has that name. Add a letter, so that all can tell you apart."))
        return _admit(context.table, name, is_host=context.host is None)


def delete_abandoned() -> None:
    now = timezone.now()
    Table.objects.filter(attended_at__lt=now - ABANDONED_AFTER).delete()
    Attempt.objects.filter(expires_at__lt=now).delete()
