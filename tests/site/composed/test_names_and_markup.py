from game_core.rulesets.composed import PRESETS
from tests.play import Play
from tests.site.composed.test_night import CAST, own_page, rule
from werewolf.games.context import GameContext
from werewolf.games.models import Game
from werewolf.games.signup.announcing import describe_setup
from werewolf.rulebook import Wording


def test_a_card_says_its_side_once():
    words = Wording(Game(ruleset="composed", role_names={"manual:1": "Town Dream Weaver", "manual:2": "Cult Finder"}))
    cards = ("town manual:1", "town manual:2", "cult cult_leader", "cult 1-shot cult_leader")
    assert list(map(words.role, cards)) == [
        "Town Dream Weaver",
        "town Cult Finder",
        "cult leader",
        "1-shot cult leader",
    ]


def test_a_renamed_side_reads_alike_on_its_cards_and_its_room():
    words = Wording(Game(ruleset="composed", side_names={"mafia": "The Dogs"}))
    assert (words.role("mafia"), words.role("mafia roleblocker")) == ("mafia goon (The Dogs)", "roleblocker (The Dogs)")
    assert words.room("mafia") == "Private room: The Dogs"


def test_the_alternatives_of_a_semi_open_setup_are_left_to_the_rules_page(db):
    stored = PRESETS["newd3"].to_json()
    game = Game(seat_count=stored.pop("seats"), **stored)
    assert describe_setup(GameContext(game)).replace("\N{NO-BREAK SPACE}", " ") == (
        "5 × townie, 1 × mafia goon, 3 more drawn at random (see the rules for the alternatives)"
    )


def test_a_leaders_markup_is_never_shown_raw(db, clock):
    options, flavour = {"start": "night", "review": True}, {"town": "[b]Ahoy[/b] & co"}
    play = Play(clock, "composed", CAST, options=options, flavour=flavour)
    play.reach_deadline()
    rule(play, "add_result", "Bert", text="You smell [b]smoke[/b].")
    play.reach_deadline()
    page, rules = own_page(play, "Bert"), play.client("Bert").get(play.url("planning:rules")).text
    assert (page.count("<strong>Ahoy</strong> &amp; co"), rules.count("<strong>Ahoy</strong>")) == (2, 1)
    assert "<strong>smoke</strong>" in page
    assert "“You smell smoke.”" in page
