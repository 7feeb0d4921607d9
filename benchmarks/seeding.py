"""Creates running Mafia games through the site's own actions. Only the talk in their threads is written in bulk."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cache

from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from benchmarks import sample_posts
from forum import actions as forum
from forum import markup
from forum.ids import random_id
from forum.models import Board, Persona, Thread
from forum.search.words import index_words
from game_core import LEADER, RULESETS
from werewolf.accounts.actions import create_account
from werewolf.accounts.models import User
from werewolf.games.context import GameContext, lock_game
from werewolf.games.dealing import seating, starting
from werewolf.games.models import Game
from werewolf.games.results import progress
from werewolf.games.signup import announcing, signups
from werewolf.operations.models import Mail
from werewolf.rulebook.schedules import Schedule

SEATS = len(sample_posts.NAMES)
POSTS = """
COPY forum_post (id, thread_id, number, section, author_id, source, html, created_at, markup_version, style, facts,
                 is_vote, hidden) FROM STDIN
"""
WORDS = "COPY forum_postwords (post_id, words) FROM STDIN"


@dataclass
class Mafia:
    """A game on one of its days. Its lists go by seat."""

    id: str
    thread_id: str
    users: list[User]
    sessions: list[str]

    @property
    def context(self) -> GameContext:
        return GameContext(Game.objects.get(pk=self.id))

    def vote_for(self, seat: int, mark: str = "") -> str:
        talk = sample_posts.texts(sample_posts.BBCODE)[seat].replace(sample_posts.MARK, mark)
        return f"{talk}\n\n[color=blue]{self.users[seat].username}[/color]"

    def play_to_the_end(self) -> None:
        """Has the town hang the mafia, one a day."""
        while not (context := self.context).game.is_over:
            seen = context.view(LEADER)
            sides = {seat: context.rules.side_of_role(seen.setup, seen.roles[seat]) for seat in seen.alive}
            self._hang(sorted(sides, key=lambda seat: sides[seat] != "mafia"))

    def hang_a_citizen(self) -> None:
        seen = self.context.view(LEADER)
        self._hang([seat for seat in seen.alive if seen.roles[seat] == "citizen"])

    def _hang(self, suspects: list[int]) -> None:
        """Has everyone vote the first suspect out, and lets the night pass without a kill."""
        for seat in self.context.view().alive:
            self.vote(seat, suspects[seat == suspects[0]])
        for _phase in ("day", "night"):
            with transaction.atomic():
                if not (context := lock_game(self.id)).game.is_over:
                    progress.close_step(context)

    def vote(self, seat: int, target: int) -> None:
        forum.reply(self.users[seat], Thread.objects.get(pk=self.thread_id), self.vote_for(target))


@transaction.atomic
def new_game(seats: int = SEATS) -> Mafia:
    """Starts a game on its first day. Its phases end daily, so that the thread is open at whatever hour this runs."""
    number = Game.objects.count() + 1
    board = Board.objects.first() or Board.objects.create(name="Mafia")
    joined = timezone.now() - timedelta(days=30)
    leader = create_account(f"Leader {number}", date_joined=joined, is_leader=True)
    names = [*sample_posts.NAMES, *(name[::-1].capitalize() + "us" for name in sample_posts.NAMES)][:seats]
    users = [
        create_account(f"{name} {number}", email=f"{name}{number}@example.org", date_joined=joined) for name in names
    ]
    game = Game(title=f"Palermo {number}", board=board, language="en", calendar=Schedule().to_json())
    game.ruleset, game.options = "mafia", {"start": "day"}
    game.deck, game.seat_count = list(RULESETS["mafia"].suggest(seats)), seats
    announcing.announce(leader, game)
    for user in users:
        signups.sign_up(game.pk, user, "join")
    seating.deal(game.pk)
    context = starting.start(game.pk)
    seated = [context.accounts[seat] for seat in range(seats)]
    return Mafia(game.pk, context.game_thread.pk, seated, [_log_in(user) for user in seated])


def game_on_its_third_day(posts: int) -> Mafia:
    """Returns a game in which two are dead, and three quarters of the living have voted."""
    game = new_game()
    game.hang_a_citizen()
    game.hang_a_citizen()
    alive = game.context.view().alive
    for place, seat in enumerate(alive[5:]):
        game.vote(seat, alive[place % 4])
    fill(game.thread_id, [game.context.seated[seat].persona for seat in alive], posts)
    return game


def fill_other_threads(posts: int, each: int = 5_000) -> None:
    people = list(Persona.objects.filter(kind=Persona.Kind.OWN))
    for start in range(0, posts, each):
        thread = forum.create_thread(Thread.Kind.TOPIC, "An older game", Board.objects.first())
        fill(thread.pk, secrets.SystemRandom().sample(people, SEATS), min(each, posts - start))


@transaction.atomic
def fill(thread_id: str, authors: Sequence[Persona], posts: int) -> None:
    """Adds talk until the thread has so many posts, stored as a reply would store it."""
    thread, now, words = Thread.objects.get(pk=thread_id), timezone.now(), []
    with connection.cursor() as cursor:
        with cursor.copy(POSTS) as rows:
            for number in range(thread.post_count + 1, posts + 1):
                forms = stored_texts()[number % sample_posts.TEXTS]
                source, html, indexed = (form.replace(sample_posts.MARK, sample_posts.mark(number)) for form in forms)
                place = [post_id := random_id(), thread_id, number, len(thread.sections)]
                written = [authors[number % len(authors)].pk, source, html, now - timedelta(seconds=posts - number)]
                rows.write_row([*place, *written, markup.RENDERER_VERSION, "plain", "", False, False])
                words.append((post_id, indexed))
        with cursor.copy(WORDS) as rows:
            for row in words:
                rows.write_row(row)
    Thread.objects.filter(pk=thread_id).update(post_count=posts)


def vacuum() -> None:
    """Empties the outbox and vacuums, as would long have happened on a site that grew post by post."""
    Mail.objects.all().delete()
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("CHECKPOINT")


@cache
def stored_texts() -> list[tuple[str, str, str]]:
    stored = []
    for source in sample_posts.texts(sample_posts.BBCODE):
        document = markup.parse(source)
        words = " ".join(index_words(markup.plain_text(document, quotes=False)))
        stored.append((source, markup.render(document), words.replace(sample_posts.MARK.lower(), sample_posts.MARK)))
    return stored


def _log_in(user: User) -> str:
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value
