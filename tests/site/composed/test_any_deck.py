"""Whatever the cards and options, the site takes the bots' answers and shows every page. `SITE_GAMES=50` plays more."""

import os
from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone

import game_core
from game_core import Lots, bot_choices
from game_core.lots import seed_from
from tests.core.composed.random_games import random_setup
from tests.play import Play


@pytest.mark.parametrize("seed", range(int(os.environ.get("SITE_GAMES", "2"))))
def test_a_random_deck_is_played_to_its_replay(db, clock, monkeypatch, seed):
    deal, setup = game_core.deal, random_setup(Random(seed))
    monkeypatch.setattr(game_core, "deal", lambda setup, _seed, **more: deal(setup, seed_from(seed), **more))
    cards = {f"Player{chr(65 + seat)}": card for seat, card in enumerate(setup.deck)}
    play = Play(clock, "composed", cards, options=dict(setup.options))
    clients, leader = [play.client(name) for name in cards], play.client("Leader")

    def opens(client, *urls):
        assert [client.get(url, follow=True).status_code for url in urls] == [200] * len(urls)

    while not play.game.is_over:
        step = play.context.view().step.serial
        for seat, client in enumerate(clients):
            seen = play.context.view(seat)
            for ask, targets in bot_choices(seen, Lots(seed_from(seed))) if seen.step.serial == step else ():
                before, named = play.game.log_head, list(targets) or "nobody"
                is_public = ask == seen.phase.ballot and seen.phase.public_ballot
                form = {"vote": "cast", "vote_for": named} if is_public else {"ask": ask, "target": named}
                client.post(play.url("games:answer"), form | {"step": step})
                assert play.game.log_head != before, (seat, ask)
        opens(leader, play.url("desk:desk"), play.url("desk:review"), play.url("desk:stories"))
        seat = step % len(clients)
        opens(
            clients[seat],
            play.url("games:game"),
            play.url("games:seat"),
            play.context.seated[seat].thread.get_absolute_url(),
        )
        if play.context.view().step.serial == step and not play.game.is_over:
            play.reach_deadline()
        clock.move_to(max(play.game.opens_at, timezone.now()))
    opens(clients[0], *(play.url(f"archive:{name}") for name in ("replay", "proof", "script", "votes", "html_export")))
    opens(
        clients[0],
        reverse("archive:archive"),
        reverse("archive:member_games", args=[play.context.seated[0].persona_id]),
    )
