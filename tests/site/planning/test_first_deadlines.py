"""What the announce form promises is what the game then does."""

from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse

from forum.policy import NotAllowed
from game_core import RULESETS
from tests.play import NEVER_HELD, Play, announce, member
from werewolf.games.context import load_game
from werewolf.games.deadlines.closer import close_due_phases
from werewolf.games.dealing.short_deck import deck_for
from werewolf.games.models import Game
from werewolf.games.signup import signups
from werewolf.planning.setup_preview import SetupPreview
from werewolf.rulebook.schedules import PRESETS


@pytest.mark.parametrize("ruleset", ["weerwolven", "mafia", "composed"])
@pytest.mark.parametrize(
    ("pace", "at"),
    [("daily", "10:30"), ("daily", "11:00"), ("hours", "20:00"), ("long", "23:30"), ("evening", "19:00")],
)
def test_the_previewed_deadlines_come_true(db, time_machine, ruleset, pace, at):
    deal_at = datetime.fromisoformat(f"2027-03-22T{at}Z") + timedelta(days=1)
    game = announce(
        ruleset, RULESETS[ruleset].suggest(8), calendar=PRESETS[pace].to_json(), deal_at=deal_at, **NEVER_HELD
    )
    for name in "ABCDEFGH":
        signups.sign_up(game.pk, member(name * 3), "join")
    preview, came = SetupPreview(), {}
    preview.add_deadlines(Game.objects.get(pk=game.pk))
    while not (context := load_game(game.pk)).game.is_over and len(came) < 3:
        if context.game.deadline:
            came.setdefault(context.view().phase.number, context.game.deadline)
        time_machine.move_to(context.game.due_at + timedelta(seconds=1), tick=False)
        close_due_phases()
    assert len(came) > 1
    assert list(came.values()) == [at for _phase, at in preview.deadlines[: len(came)]]


def test_a_game_that_opens_by_day_asks_for_nothing_the_evening_before(db, time_machine):
    time_machine.move_to(datetime(2027, 3, 22, 20, tzinfo=UTC), tick=False)
    roles = {"Anna": "wolf", **dict.fromkeys(["Bert", "Cas", "Dina", "Eef", "Finn"], "villager")}
    play = Play(time_machine, "weerwolven", roles, calendar=PRESETS["hours"].to_json(), start=False)
    play.client("Leader").post(play.url("desk:start"))
    for page in (play.page("Bert"), play.client("Bert").get("/").text):
        assert 'class="owed"' not in page
        assert "from Tue 23 Mar" in page
    time_machine.move_to(play.game.opens_at, tick=False)
    assert 'class="owed"' in play.page("Bert")


def test_the_form_takes_the_cards_that_go_first_and_refuses_what_cannot_be_played(db, leader):
    chosen = {"seat_count": "8", "count_wolf": "1"}
    assert "With 7 players" in leader.announce("weerwolven", drop_1="wolf", **chosen).text
    assert "more often than" in leader.announce("weerwolven", drop_1="seer", drop_2="seer", **chosen).text
    leader.announce("weerwolven", drop_1="villager", drop_3="seer", **chosen)
    game = Game.objects.get()
    assert game.cards_to_drop == ["villager", "seer"]
    assert leader.form(reverse("planning:edit", args=[game.pk]))["drop_2"] == ["seer"]


def test_roles_set_by_hand_stay_the_leaders_own_when_they_match_the_suggestion(db, leader):
    suggested = RULESETS["weerwolven"].suggest(8)
    leader.announce("weerwolven", seat_count="8", count_hunter=str(suggested.count("hunter")))
    game = Game.objects.get()
    assert sorted(game.deck) == sorted(suggested)
    with pytest.raises(NotAllowed, match="which cards go first"):
        deck_for(game, 7)
    form = leader.form(reverse("planning:edit", args=[game.pk]))
    assert (form["count_hunter"], form["count_wolf"]) == (["1"], [""])
