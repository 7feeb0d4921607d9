from datetime import timedelta

import pytest
from django.utils import translation

from moderation.cards import barring_card, game_started, give_red_card, give_warning, unseal, withdraw
from moderation.models import Sanction
from tests.site.moderation.members import words

WOLVES = ["board:wolves"]


def test_a_red_card_is_served_by_sitting_out_games_of_its_board(mod, anna):
    card = mod.gives(anna, "red_card", games=2, scope="board:wolves")
    assert barring_card(anna.user, ["board:mafia"]) is None
    game_started("mafia 1", ["board:mafia"])
    game_started("wolves 1", WOLVES)
    assert barring_card(anna.user, WOLVES) == card
    assert "1 more game to sit out · Weerwolven" in anna.reads("record")
    game_started("wolves 2", [*WOLVES, "series:winter"])
    assert barring_card(anna.user, WOLVES) is None
    assert "Served" in anna.reads("record")


def test_a_game_that_starts_twice_counts_once_and_not_for_a_later_card(anna, bram):
    give_red_card(anna.user, "Absent", games=2)
    game_started("wolves 1", WOLVES)
    give_red_card(bram.user, "Absent")
    game_started("wolves 1", WOLVES)
    assert [barring_card(person.user, WOLVES).games_left for person in (anna, bram)] == [1, 1]


def test_a_warning_bars_nobody(mod, anna):
    mod.gives(anna, "warning")
    assert barring_card(anna.user, WOLVES) is None
    assert anna.news == ["Warning"]


def test_a_card_explains_itself_in_the_language_of_its_subject(anna):
    give_red_card(anna.user, "Drie keer niet gestemd", games=2)
    with translation.override("nl"):
        assert barring_card(anna.user, []).explanation == (
            "Je hebt een rode kaart en moet nog 2 spellen overslaan. De reden: Drie keer niet gestemd"
        )


def test_a_card_expires_even_if_no_game_is_played(mod, anna, time_machine):
    mod.gives(anna, "red_card", term="30")
    time_machine.shift(timedelta(days=29))
    assert barring_card(anna.user, [])
    time_machine.shift(timedelta(days=2))
    assert barring_card(anna.user, []) is None
    assert "Expired" in anna.reads("record")


def test_a_moderator_lifts_an_automatic_card_with_a_reason(mod, anna):
    card = give_red_card(anna.user, "Three misses", cause="miss:3")
    assert "This field is required" in words(mod.sends("lift", card, reason=" "))
    mod.sends("lift", card, reason="She was in hospital")
    assert barring_card(anna.user, []) is None
    assert "She was in hospital" in anna.reads("record")
    assert "Lifted : Red card · Anna She was in hospital Maud" in mod.reads("log")
    assert "already been lifted" in words(mod.sends("lift", card, reason="Again"))


def test_a_moderator_does_not_lift_his_own_card_while_there_is_another(mod, other_mod):
    card = other_mod.gives(mod, "red_card")
    assert "Another moderator must decide" in words(mod.sends("lift", card, reason="I like me"))
    assert barring_card(mod.user, []) == card


def test_one_cause_gives_one_card_and_can_be_withdrawn(anna):
    assert give_red_card(anna.user, "Absent", cause="miss:3") == give_red_card(anna.user, "Absent", cause="miss:3")
    by_hand = give_warning(anna.user, "Rude")
    withdraw("miss:3")
    withdraw("")
    assert list(Sanction.objects.in_force()) == [by_hand]
    assert give_red_card(anna.user, "Absent again", cause="miss:3") == barring_card(anna.user, [])


def test_a_double_click_gives_one_card(mod, anna):
    assert mod.gives(anna, "red_card") == mod.gives(anna, "red_card")
    assert anna.news == ["Red card"]


def test_a_sealed_card_does_nothing_until_its_game_ends_and_then_runs_in_full(anna, time_machine):
    card = give_red_card(anna.user, "Three misses", sealed_by="game:1")
    game_started("game:2", [])
    unseal("game:2")
    assert (barring_card(anna.user, []), anna.news) == (None, [])
    time_machine.shift(timedelta(days=20))
    unseal("game:1")
    unseal("game:1")
    assert anna.news == ["Red card"]
    time_machine.shift(timedelta(days=364))
    assert barring_card(anna.user, []) == card


def test_a_card_withdrawn_while_sealed_leaves_no_trace(anna):
    give_red_card(anna.user, "Three misses", sealed_by="game:1", cause="miss:3")
    withdraw("miss:3")
    unseal("game:1")
    assert "Three misses" not in anna.reads("record")
    assert anna.news == []


@pytest.mark.parametrize(
    "wrong", [{"games": 0}, {"games": 21}, {"games": "two"}, {"scope": "board:x"}, {"term": "-1"}, {"sealed_by": "x"}]
)
def test_a_card_with_a_wrong_field_is_refused_and_its_reason_kept(mod, anna, wrong):
    response = mod.sends("member", anna.persona, kind="red_card", reason="A long story", **wrong)
    assert "A long story" in words(response)
    assert not Sanction.objects.exists()
