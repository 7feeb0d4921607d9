"""Games as far as moderation knows them, without the games app."""

from dataclasses import dataclass, field

from forum.models import Persona
from forum.policy import Policy, PostDecision
from moderation.cards import unseal
from moderation.secrets import RunningGame


@dataclass
class Game:
    running: RunningGame
    players: list
    threads: list = field(default_factory=list)
    barred: list = field(default_factory=list)

    def end(self):
        RUNNING.remove(self)
        unseal(self.running.key)


RUNNING = []


class FakeSecrets:
    def game_of(self, thread):
        return next((game.running for game in RUNNING if thread in game.threads), None)

    def games_of(self, user):
        return [game.running for game in RUNNING if user in game.players]

    def games_led_by(self, user):
        return []

    def running_games(self):
        return [game.running for game in RUNNING]

    def scopes(self):
        return [("board:wolves", "Weerwolven"), ("series:winter", "Winter series")]

    def is_open_signup(self, thread):
        return False

    def was_called_off(self, thread):
        return False

    def signups_of(self, user):
        return []

    def open_secrets(self, user, key):
        next(game for game in RUNNING if game.running.key == key).barred.append(user)


class FakeGamePolicy(Policy):
    """Red text is a vote, and an anonymous game's players post under their aliases."""

    def check_post(self, attempt):
        game = FakeSecrets().game_of(attempt.thread)
        alias = Persona.objects.get(account=attempt.user, kind="alias") if game and game.anonymous else None
        return PostDecision(author=alias, is_vote="[color=red]" in attempt.source)
