"""Times every ordinary page on a site of 2,000 games, 5,000 members and 500,000 posts, and on a tenth of that."""

import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from statistics import median
from typing import NamedTuple

from django.conf import settings
from django.core.management import call_command
from django.db import connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.test import Client

from benchmarks import big_site, sample_posts, seeding
from benchmarks.load import WrongAnswer
from benchmarks.ours import Ours
from forum.models import Persona
from tests.faults.services import Postgres
from werewolf.accounts.actions import create_account
from werewolf.accounts.models import User
from werewolf.archive.summaries import keep_summaries

GAMES = 2_000
SMALL, BIG = "a_tenth", "whole_site"


class Visit(NamedTuple):
    reader: Client
    path: str
    holding: str = ""


async def measure(ours: Ours, postgres: Postgres, *, quick: bool) -> dict[str, float]:
    """Both sites are databases of their own. This process renders the pages, so that no network dilutes a ratio."""
    visits = seed(postgres, GAMES)
    return compare(visits, rounds=3 if quick else 7)


def seed(postgres: Postgres, games: int) -> dict[str, Visit]:
    postgres.create_database(SMALL)
    with database(SMALL):
        call_command("migrate", verbosity=0)
        original = big_site.original_game()
        big_site.grow(original, 0, games // 10)
        visits = _visits()
        seeding.vacuum()
        connection.close()  # A database in use cannot be copied.
    postgres.create_database(f"{BIG} TEMPLATE {SMALL}")
    with database(BIG):
        big_site.grow(original, games // 10, games)
        seeding.vacuum()
    return visits


def compare(visits: dict[str, Visit], rounds: int) -> dict[str, float]:
    taken = defaultdict(list)
    for _ in range(rounds):
        for name, visit in visits.items():
            for site in (SMALL, BIG):
                with database(site):
                    # The first visit reads what the other site pushed out of the caches.
                    taken[name, site].append(min(_milliseconds(visit) for _ in range(3)))
    small, big = ({name: median(taken[name, site]) for name in visits} for site in (SMALL, BIG))
    for name in visits:
        print(f"{name:32}{small[name]:8.1f} ms{big[name]:8.1f} ms{big[name] / small[name]:6.2f}", file=sys.stderr)
    return {
        "worst_page_growth": max(big[name] / small[name] for name in visits),
        "worst_page_pages": max(big.values()) / big["thread"],
    }


@contextmanager
def database(name: str) -> Iterator[None]:
    usual = connections["default"]
    connections["default"] = _connection_to(name)
    try:
        yield
    finally:
        connections["default"] = usual


@cache
def _connection_to(name: str) -> BaseDatabaseWrapper:
    """Returns a connection that lasts, as a web process's does, and so keeps its plans."""
    lasting = connections["default"].copy()
    lasting.settings_dict["NAME"] = name
    return lasting


def _milliseconds(visit: Visit) -> float:
    start = time.perf_counter()
    answer = visit.reader.get(visit.path, secure=True)
    seconds = time.perf_counter() - start
    if answer.status_code != 200 or visit.holding not in answer.text:
        raise WrongAnswer(f"{visit.path} was answered with {answer.status_code}, or without {visit.holding!r}")
    return 1000 * seconds


def _reader(user: User | None) -> Client:
    client = Client(headers={"Host": settings.ALLOWED_HOSTS[0]})
    if user:
        client.force_login(user)
    return client


def _word_in(texts: int) -> str:
    """Returns a word that so many of the sample texts hold."""
    holding = Counter(word for _source, _html, words in seeding.stored_texts()[50:] for word in set(words.split()))
    return max(word for word in sample_posts.WORDS if holding[word] == texts)


def _visits() -> dict[str, Visit]:
    """Starts the games that are read, and lists the pages."""
    game, large, ended = seeding.game_on_its_third_day(500), seeding.new_game(40), seeding.new_game(40)
    large.hang_a_citizen()
    ended.play_to_the_end()
    keep_summaries()
    context = game.context
    seat = context.view().alive[0]
    veteran = Persona.objects.get(account=big_site.FIRST_MEMBER + 1)
    guest, player, member = _reader(None), _reader(game.users[seat]), _reader(veteran.account)
    leader = _reader(large.context.game.leaders.get())
    moderator = _reader(create_account("Moderator", is_moderator=True, is_superuser=True))
    thread, author = f"/t/{game.thread_id}", veteran.name.replace(" ", "+")
    common, uncommon, rare = sample_posts.WORDS[0], sample_posts.WORDS[300], sample_posts.RARE_WORD
    return {
        "thread": Visit(player, f"{thread}/?page=last", "tally"),
        "thread, as a guest": Visit(guest, f"{thread}/"),
        "one player's posts": Visit(player, f"{thread}/by/?author={context.seated[seat].persona_id}"),
        "activity": Visit(player, f"{thread}/activity/"),
        "votes": Visit(player, f"/game/{game.id}/votes/"),
        "rules": Visit(player, f"/game/{game.id}/rules/"),
        "home": Visit(player, "/", "Palermo"),
        "home, as a guest": Visit(guest, "/", "Palermo"),
        "boards": Visit(member, "/boards/", "Palermo"),
        "board": Visit(member, f"/b/{context.game.board_id}/", "Palermo"),
        "inbox": Visit(member, "/inbox/", "Palermo"),
        "notifications": Visit(player, "/notifications/"),
        "bookmarks": Visit(member, "/bookmarks/"),
        "profile": Visit(guest, f"/people/{veteran.pk}/", "Palermo"),
        "a member's games": Visit(member, f"/member/{veteran.pk}/games/", "Palermo"),
        "archive": Visit(member, "/archive/", "Palermo"),
        "announce": Visit(leader, "/announce/"),
        "mentions": Visit(player, f"/compose/mentions/?q=an&thread={game.thread_id}", "Anke"),
        "moderation": Visit(moderator, "/bench/"),
        "member list": Visit(member, "/people/", "Anke"),
        "member list: a name": Visit(member, "/people/?q=wiebke", "Wiebke"),
        "members": Visit(moderator, "/bench/members/?q=anke", "Anke"),
        "rights": Visit(moderator, "/bench/people/"),
        "search: common": Visit(member, f"/search/?q={common}", "<mark>"),
        "search: common, as a guest": Visit(guest, f"/search/?q={common}", "<mark>"),
        "search: rare": Visit(member, f"/search/?q={rare}", "<mark>"),
        "search: one post in 300": Visit(member, f"/search/?q={_word_in(sample_posts.TEXTS // 300)}", "<mark>"),
        "search: absent": Visit(member, "/search/?q=nowhere", "Nothing was found"),
        "search: common and uncommon": Visit(member, f"/search/?q={common}+{uncommon}", "<mark>"),
        "search: author": Visit(member, f"/search/?author={author}", 'href="/p/'),
        "search: author and common": Visit(member, f"/search/?q={common}&author={author}", "<mark>"),
        "search: in a thread": Visit(member, f"/search/?q={common}&thread={game.thread_id}", "<mark>"),
        "search: page 9999": Visit(guest, f"/search/?q={common}&page=9999"),
        "desk of 40": Visit(leader, f"/game/{large.id}/desk/"),
        "replay of 40": Visit(guest, f"/game/{ended.id}/replay/"),
    }
