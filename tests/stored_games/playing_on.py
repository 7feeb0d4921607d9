"""Runs inside a restored site: reads every game's pages, and plays the running ones to their end."""

import json

import time_machine
from django.test import Client
from django.urls import reverse

from game_core import Lots, bot_choices
from werewolf.games.context import load_game
from werewolf.games.deadlines.closer import close_due_phases
from werewolf.games.models import Game


def main():
    report = []
    for game in Game.objects.exclude(status="signup").order_by("announced_at"):
        while (context := load_game(game.pk)).game.is_live:
            with time_machine.travel(context.game.opens_at, tick=False):
                answer_everything(context)
            if due_at := load_game(game.pk).game.due_at:
                with time_machine.travel(due_at, tick=False):
                    Game.objects.exclude(pk=game.pk).update(retry_at="2999-01-01T00:00Z")
                    Game.objects.filter(pk=game.pk).update(retry_at=None)
                    close_due_phases()
            assert load_game(game.pk).game.failing_since is None
        for url in (game.get_absolute_url(), reverse("archive:replay", args=[game.pk])):
            page = Client().get(url, follow=True)
            assert page.status_code == 200
            assert all(name in page.text for name in context.names)
        report.append([game.ruleset, game.status, context.game.status])
    print(json.dumps(report))


def answer_everything(context):
    for seat, user in context.accounts.items():
        seen, client = context.view(seat), Client()
        client.force_login(user)
        in_public = {ask.id for ask in seen.asks if ask.public}
        for ask, targets in bot_choices(seen, Lots(context.game.commitment), "herd"):
            if ask in in_public:
                line = "Vote: {}" if context.has_free_votes else "[color=red]{}[/color]"
                vote = line.format(context.names[targets[0]])
                client.post(reverse("forum:reply", args=[context.game.thread_id]), {"text": vote})
            else:
                client.post(
                    reverse("games:answer", args=[context.game.pk]), {"ask": ask, "target": targets or "nobody"}
                )
