"""Each side's chance with a setup, from games that bots play in the background."""

import hashlib
import json
import subprocess
import sys
from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from game_core import Odds, Setup, rules_for
from werewolf.planning.models import Forecast

ENOUGH_GAMES = 1000
BATCH = 200
# An open form keeps asking; a setup that its leader has left behind is not worked on.
STAYS_WANTED = timedelta(minutes=1)
# The setup goes in by standard input: on the command line, a closed deck would stand in the machine's process list.
_PLAY = """
import json, sys, game_core
order = json.load(sys.stdin)
print(json.dumps(game_core.simulate(game_core.Setup.from_json(order.pop("setup")), **order).wins))
"""


def odds_for(setup: Setup, *, kept_for: str = "") -> Odds:
    """Returns the odds so far, perhaps from no games at all, and asks for the rest to be played.

    A forecast that is `kept_for` someone is shared with nobody else.
    """
    plain = _as_bots_play_it(setup).to_json()
    key = hashlib.sha256((kept_for + json.dumps(plain, sort_keys=True)).encode()).hexdigest()
    forecast, is_new = Forecast.objects.get_or_create(key=key, defaults={"setup": plain})
    if not is_new and forecast.games < ENOUGH_GAMES:
        Forecast.objects.filter(key=key).update(wanted_at=timezone.now())
    # PostgreSQL does not keep the order of JSON keys.
    sides = dict.fromkeys([*rules_for(setup).sides, *forecast.wins])
    return Odds(forecast.games, {side: forecast.wins[side] for side in sides if side in forecast.wins})


def simulate_some() -> None:
    """Adds a batch to the forecast that was asked for last. Of two runs at once, only one batch is kept."""
    wanted = Forecast.objects.filter(games__lt=ENOUGH_GAMES, wanted_at__gte=timezone.now() - STAYS_WANTED)
    if forecast := wanted.order_by("wanted_at").last():
        batch = _play(Setup.from_json(forecast.setup), seed=forecast.games)
        wins = {side: forecast.wins.get(side, 0) + batch.get(side, 0) for side in batch | forecast.wins}
        Forecast.objects.filter(key=forecast.key, games=forecast.games).update(games=forecast.games + BATCH, wins=wins)
        Forecast.objects.filter(games=0, wanted_at__lt=timezone.now() - STAYS_WANTED).delete()


def _as_bots_play_it(setup: Setup) -> Setup:
    """Replaces each of a leader's own roles, which a bot cannot use, by the plainest one of its side."""
    roles = rules_for(setup).roles
    plain = {own.id: next(role.id for role in roles if role.side == own.side) for own in setup.custom_roles}
    return replace(setup, deck=tuple(plain.get(card, card) for card in setup.deck), custom_roles=())


def _play(setup: Setup, seed: int) -> dict[str, int]:
    """Simulates games in a process of its own.

    On a thread, the bots would take turns with the closer and every request.
    """
    order = json.dumps({"setup": setup.to_json(), "games": BATCH, "seed": seed})
    result = subprocess.run(
        [sys.executable, "-c", _PLAY], input=order.encode(), capture_output=True, check=True, timeout=120
    )
    wins: dict[str, int] = json.loads(result.stdout)
    return wins
