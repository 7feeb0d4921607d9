"""Announces and plays each of the demo's games."""

from datetime import time

from forum import actions as forum
from game_core import RULESETS
from moderation.reports import report_post
from werewolf.demo.players import DemoPlayers
from werewolf.games.context import load_game
from werewolf.games.models import Game, Story
from werewolf.rulebook import Schedule
from werewolf.rulebook.stories import OPENING


def finished_weerwolven(demo_players: DemoPlayers) -> None:
    demo_players.go_back(days=40)
    game = _announce(
        demo_players,
        "weerwolven",
        10,
        "en",
        "The Winter of Millbrook",
        "The pass is snowed in, the mill has stopped, and something circles the sheepfold at night.",
    )
    demo_players.begin(game, [demo_players.player, *demo_players.others[:9]])
    demo_players.play(game)


def finished_one_night(demo_players: DemoPlayers) -> None:
    demo_players.go_back(days=12)
    game = _announce(
        demo_players,
        "one-night",
        8,
        "pl",
        "Noc świętojańska",
        "Najkrótsza noc w roku. O świcie nikt we wsi nie będzie pewien, kim właściwie jest.",
    )
    demo_players.begin(game, [demo_players.player, *demo_players.others[9:16]])
    demo_players.play(game)


def finished_composed(demo_players: DemoPlayers) -> None:
    demo_players.go_back(days=44)
    special = [
        "mafia roleblocker",
        "mafia godfather",
        "town cop",
        "town 2-shot doctor",
        "town bus_driver",
        "town hunter",
    ]
    game = demo_players.announce(
        Schedule(),
        ruleset="composed",
        seat_count=11,
        deck=[*special, *["town"] * 5],
        options={"closed": True},
        language="en",
        title="The Night Bus",
        setting="A closed setup: eleven passengers, and only the leader knows which roles are on board.",
    )
    demo_players.begin(game, [demo_players.player, *demo_players.others[5:15]], role="town cop")
    demo_players.play(game)


def running_mafia(demo_players: DemoPlayers) -> None:
    demo_players.go_back(days=4.6)
    game = _announce(
        demo_players,
        "mafia",
        13,
        "de",
        "Nebel über dem Hafen",
        "Seit der Zollinspektor verschwunden ist, grüßt am Kai niemand mehr. Drei von euch wissen, warum.",
        # A daily deadline, so that the thread is open at whatever hour the demo is started.
        Schedule(zone="Europe/Berlin", deadline_at=time(21)),
    )
    demo_players.begin(game, [demo_players.player, *demo_players.others[9:]], role="citizen")
    demo_players.play(game, phases=3)


def running_weerwolven(demo_players: DemoPlayers) -> None:
    demo_players.go_back(days=6.1)
    game = _announce(
        demo_players,
        "weerwolven",
        22,
        "en",
        "Full Moon over Ravenhollow",
        "Twenty-two souls live between the marsh and the forest. Four of them have stopped eating bread.",
    )
    Story.objects.create(
        game=game,
        outcome=OPENING,
        author=forum.own_persona(demo_players.leader),
        text=(
            "It was the ferryman's dog that noticed first. For three nights it would not leave the boat, and on the "
            "fourth it was gone, along with the ferryman.\n\nNow all Ravenhollow sits in the taproom of the Drowned "
            "Bell. The door is barred, the rope hangs ready, and everyone is being [i]very[/i] polite."
        ),
    )
    demo_players.begin(game, [demo_players.player, *demo_players.others], role="seer")
    demo_players.play(game, phases=4)
    context = load_game(game.pk)
    first, second = context.view().others(0)[:2]
    unsure, loud = context.accounts[first], context.accounts[second]
    demo_players.post(unsure, context.seated[first].thread, "Sorry, I am away this weekend and may miss a vote.")
    claim = demo_players.post(
        loud, context.game_thread, "Trust me on this one. I happen to [b]know[/b] things at night."
    )
    report_post(unsure, claim, "This reads like a role claim to me.")


def open_for_signup(demo_players: DemoPlayers) -> None:
    demo_players.go_back(hours=5)
    game = _announce(
        demo_players,
        "weerwolven",
        22,
        "nl",
        "Storm op de Waddenzee",
        "De laatste veerboot is vertrokken en de vuurtoren is gedoofd. Op het strand staan pootafdrukken.",
    )
    posts = (
        "Ik doe mee!",
        "ik doe ook weer mee 🐺",
        "Hoe laat is de deadline?",
        "Schrijf mij maar in hoor",
        "Zet mij maar op de reservelijst",
        "Vorige keer lag ik er meteen uit, dus ik doe graag mee.",
    )
    for user, text in zip(demo_players.others, posts, strict=False):
        demo_players.post(user, game.signup_thread, text)


def _announce(
    demo_players: DemoPlayers,
    ruleset: str,
    seats: int,
    language: str,
    title: str,
    setting: str,
    schedule: Schedule | None = None,
) -> Game:
    deck = list(RULESETS[ruleset].suggest(seats))
    return demo_players.announce(
        schedule or Schedule(),
        ruleset=ruleset,
        seat_count=seats,
        deck=deck,
        language=language,
        title=title,
        setting=setting,
    )
