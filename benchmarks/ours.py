"""Starts our site, with every service running the command and the settings that docker-compose.yml gives it."""

import os
import secrets
from pathlib import Path
from typing import TYPE_CHECKING

import django
import psutil

from benchmarks import sample_posts
from benchmarks.load import Page, Visitor, WrongAnswer
from game_core import Answered
from tests.faults.deployment import Deployment
from tests.faults.services import Postgres

if TYPE_CHECKING:
    from benchmarks.seeding import Mafia


class Ours(Deployment):
    def __init__(self, folder: Path, postgres: Postgres) -> None:
        super().__init__(folder, postgres.create_database("werewolf"), secrets.token_hex(32))

    def set_up_django(self) -> None:
        """Lets this process use the site's models, to seed it and to check what it stored."""
        for name in [name for name in os.environ if name.startswith("WEREWOLF_")]:
            del os.environ[name]
        os.environ.update(self.environment, WEREWOLF_DATA_DIR=str(self.data))
        os.environ.update(DJANGO_SETTINGS_MODULE="werewolf.settings", DJANGO_ALLOW_ASYNC_UNSAFE="true")
        django.setup()

    def players(self, game: "Mafia") -> list[Visitor]:
        """Returns a visitor for each seat, with the headers that the proxy would add."""
        headers = {"Host": self.domain, "Origin": f"https://{self.domain}", "X-Forwarded-Proto": "https"}
        return [Visitor(self.port, session, headers) for session in game.sessions]

    def living(self, game: "Mafia") -> list[Visitor]:
        players = self.players(game)
        return [players[seat] for seat in game.context.view().alive]

    def last_page(self, game: "Mafia", posts: int) -> Page:
        context = game.context
        seen, names = context.view(), context.names
        panel = ["role-card", "tally", names[next(iter(seen.tally))], "roster", *(names[seat] for seat in seen.alive)]
        holding = [*panel, *sample_posts.marks_of_last_page(posts), "colour-vote"]
        return Page(self.living(game), f"/t/{game.thread_id}/?page=last", holding)

    async def reply(self, game: "Mafia", turn: int) -> float:
        """Times a vote until it is accepted: each seat's first, then its change. The checks are not timed."""
        seats, mark = len(game.users), f"reply{turn}x"
        seat = turn % seats
        player, target = self.players(game)[seat], (seat + 1 + turn // seats) % seats
        form = {"text": game.vote_for(target, mark), "step": game.context.view().step.serial, "token": mark}
        answer = await player.post(f"/t/{game.thread_id}/reply/", **form)
        await player.get(answer.location.partition("#")[0], [mark])
        counted = game.context.view().entries[-1].event
        if not (isinstance(counted, Answered) and (counted.seat, counted.targets) == (seat, (target,))):
            raise WrongAnswer(f"The vote of seat {seat} was not counted")
        return answer.seconds

    def web_processes(self) -> list[psutil.Process]:
        children = psutil.Process(self.web.running.pid).children()
        return [child for child in children if "--multiprocessing-fork" in child.cmdline()]
