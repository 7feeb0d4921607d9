import pytest
from bs4 import BeautifulSoup
from django.urls import reverse
from django.utils import translation

from game_core import RULESETS
from game_core.dealing import with_defaults
from game_core.rulesets.composed import FACTIONS, PRESETS, ROLES
from tests.forms import as_filled_in
from tests.play import member
from werewolf.games.dealing.short_deck import deck_for
from werewolf.games.models import Game
from werewolf.planning import forecasts
from werewolf.planning.models import Forecast, SavedSetup
from werewolf.planning.rulesets.composed.listing import Line, read_listing

URL = f"{reverse('planning:announce')}?ruleset=composed"
SMALL = "Harbour town\n\n- 2x Mafia Goon\n- Town One-Shot Cop\n- 4x Vanilla Townie"


class Builder:
    """The builder without JavaScript: each button sends the form as the last page had it."""

    def __init__(self, client, url=URL):
        self.client, self.url = client, url
        self.page = BeautifulSoup(client.get(url).text, "html.parser")

    @property
    def fields(self):
        return as_filled_in(self.page.select_one("main form"))

    @property
    def text(self):
        return " ".join(self.page.select_one("main").get_text(" ").split())

    def send(self, typed=None, **more):
        response = self.client.post(self.url, self.fields | (typed or {}) | more)
        if response.status_code == 200:
            self.page = BeautifulSoup(response.text, "html.parser")
        return response

    def press(self, button, typed=None, **more):
        assert self.page.find("button", value=button)
        self.send(typed, preview=button, **more)

    def announce(self, typed=None, **more):
        response = self.send(typed, title="Full moon", **more)
        assert response.status_code == 302, self.page.select(".errorlist, .callout-error")
        return Game.objects.get(pk=response.url.split("/")[2])


@pytest.fixture
def builder(leader):
    return Builder(leader.client)


def test_a_pasted_list_is_announced(builder):
    game = builder.announce(role_list=SMALL)
    assert (game.seat_count, game.deck) == (7, ["mafia"] * 2 + ["town"] * 4 + ["town 1-shot cop"])


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_brings_its_cards_and_options_and_no_others(builder, preset):
    builder.press(f"preset:{preset}", tie="lot", closed="on")
    assert not builder.page.select(".errorlist, .callout-error")
    announced, wanted = with_defaults(builder.announce().setup), with_defaults(PRESETS[preset])
    assert announced == wanted


def test_a_line_that_is_not_understood_is_marked_and_can_become_a_manual_role(builder):
    builder.send(title="Full moon", role_list=f"{SMALL}\n- 2x Time & Tide")
    assert not Game.objects.exists()
    assert [mark.text for mark in builder.page.select("mark")] == ["Time & Tide"]
    builder.press("own:Time & Tide", {"own_side.Time & Tide": "survivor", "own_targets.Time & Tide": 2})
    game = builder.announce({"flavour.manual:1": "You go back a day."})
    assert game.deck.count("survivor 2-target manual:1") == 2
    assert (game.role_names, game.flavour) == ({"manual:1": "Time & Tide"}, {"manual:1": "You go back a day."})


def test_the_catalogue_is_searched_and_adds_cards(builder):
    builder.press("search", role_list=SMALL, search="BUS driver")
    assert [link.text for link in builder.page.select(".catalogue a")] == ["Bus driver"]
    builder.press("add:bus_driver", add_modifier_1="day")
    assert "“day” does not fit its role" in builder.text
    builder.press("add:bus_driver", add_side="mafia", add_modifier_1="odd-night")
    builder.press("add:", add_side="jester")
    builder.press("more:town")
    builder.press("fewer:mafia")
    assert builder.announce().deck == [
        "jester",
        "mafia",
        "mafia odd-night bus_driver",
        *["town"] * 5,
        "town 1-shot cop",
    ]


def test_names_and_flavour_show_in_the_role_message_and_outlast_a_slip_in_the_list(builder):
    builder.press("read", role_list=SMALL)
    builder.press("read", {"name.town.1-shot.cop": "Sheriff", "side.mafia": "Pirates", "flavour.side:mafia": "Arr."})
    assert "2× Mafia goon (Pirates) Arr. You share a room" in builder.text
    builder.press("read", role_list=SMALL.replace("Cop", "Cpo"))
    builder.press("read", role_list=SMALL)
    game = builder.announce()
    assert (game.role_names, game.side_names) == ({"town 1-shot cop": "Sheriff"}, {"mafia": "Pirates"})


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"role_list": "2x Mafia Goon\n2x Townie"}, "one side has won before a move is made"),
        ({"role_list": "99x Townie\n" * 100}, "from 3 to 40 players, not 9900"),
        ({"role_list": "Townie\n" * 2000}, "at most 10000 characters"),
        ({"role_list": f"{SMALL}\nDraw 1: Cop\nDraw 1: Cop; Doctor"}, "the same number of cards"),
        ({"role_list": f"{SMALL}\nDraw 1:"}, "the same number of cards"),
        ({"role_list": f"{SMALL}\n{{town manual:1}} Oracle", "closed": "on"}, "needs you to review"),
        ({"role_list": f"{SMALL}\n{{town cop}} with a hat"}, "Not understood: {town cop} with a hat"),
        ({"role_list": f"{SMALL}\n@mayor = no"}, "Not understood: @mayor = no"),
        ({"role_list": SMALL, "closed": "on", "possible_roles": ["doctor"]}, "not among the possible roles"),
        ({"role_list": SMALL, "drop_1": "town doctor"}, "more often than the game has it"),
        ({"role_list": SMALL, "name.mafia": "[b]Pirate"}, "cannot contain [ or ]"),
    ],
)
def test_what_cannot_be_played_is_refused_in_words_and_kept(builder, typed, message):
    builder.send(typed, title="Full moon")
    assert message in builder.text
    assert builder.fields["role_list"] == [typed["role_list"]]
    assert not Game.objects.exists()


def test_a_warning_names_its_card(builder):
    builder.press("read", role_list=f"{SMALL}\n- Town Mason")
    assert "Town mason: A mason, neighbor or lover has nobody" in builder.text


def everything(builder):
    builder.press("read", role_list=f"{SMALL}\n{{town manual:1}} Oracle\nDraw 1 (3): 2x Mason\nDraw 1: Doctor; Townie")
    words = {"name.mafia": "Pirate", "flavour.town": "A\\n path\nand a line", "side.town": "Crew"}
    return words | {"closed": "on", "review": "on", "start": "night", "drop_1": "town", "majority": ""}


def built(game):
    return game.setup, game.role_names, game.side_names, game.flavour, game.cards_to_drop


def test_a_shared_text_gives_a_leader_in_another_language_the_same_setup(builder, client_of):
    first = builder.announce(everything(builder), possible_roles=["cop", "doctor", "manual", "mason", "witch"])
    assert [(each["cards"], each["weight"]) for each in first.slots[0]] == [
        (["town mason"] * 2, 3),
        (["town doctor", "town"], 1),
    ]
    shared = Builder(builder.client, reverse("planning:edit", args=[first.pk])).page.select_one("#shared").text
    second = Builder(client_of(member("Ola", language="pl"))).announce(role_list=shared)
    assert built(second) == built(first)


def test_a_setup_is_saved_without_being_announced(builder):
    typed = everything(builder)
    builder.send(typed, title="For later", save="1")
    assert not Game.objects.exists()
    again = Builder(builder.client, f"{reverse('planning:announce')}?setup={SavedSetup.objects.get().pk}").announce()
    assert built(again) == built(builder.announce(typed))


@pytest.mark.parametrize("language", ["en", "nl", "de", "pl"])
def test_every_card_that_the_builder_writes_reads_back(language):
    sides = {"cult_leader": "cult", "traitor": "mafia"}
    cards = [*FACTIONS, *(f"{sides.get(role, 'town')} {role}" for role in ROLES), "town backup doctor"]
    with translation.override(language):
        text = "\n".join(str(Line.of(card)) for card in cards)
    assert sorted(read_listing(text).cards) == sorted(cards)


def test_the_cards_named_go_first_and_the_draws_stay(builder):
    builder.press("preset:matrix6")
    game = builder.announce(drop_1="town", drop_2="town")
    assert deck_for(game, 7) == ("mafia", "town", "town", "town")


def test_bots_play_a_semi_open_setup_for_its_leader_alone(builder, client_of, monkeypatch):
    monkeypatch.setattr(forecasts, "BATCH", 5)
    builder.press("preset:matrix6")
    Forecast.objects.filter(setup__seats=RULESETS["composed"].default_seats).delete()
    forecasts.simulate_some()
    builder.press("read")
    assert "From 5 games between bots" in builder.text
    other = Builder(client_of(member("Ola")))
    other.press("preset:matrix6")
    assert "games between bots" not in other.text


def test_the_first_deadlines_begin_with_the_election(builder):
    builder.press("preset:wakkerdam")
    phases = [cell.text for cell in builder.page.select("#calendar-preview th")]
    assert phases[:5] == ["The election", "Night 1", "Day 1", "Night 2", "Day 2"]


def test_the_live_preview_marks_lines_and_renews_the_shared_text(builder):
    def live(roles):
        data = builder.fields | {"role_list": roles, "preview": "1"}
        return BeautifulSoup(builder.client.post(URL, data, headers={"HX-Request": "true"}).text, "html.parser")

    assert live(f"{SMALL}\n- Dragon").select_one("#deck-preview mark").text == "Dragon"
    assert "Town 1-shot cop" in live(SMALL).select_one("#shared-text").text
