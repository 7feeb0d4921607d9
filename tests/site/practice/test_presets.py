import pytest

from game_core import LEADER
from game_core.rulesets.composed import PRESETS
from tests.play import member
from tests.site.practice.test_practice import START, Practice
from werewolf.games.models import Game
from werewolf.practice import moving


@pytest.mark.parametrize(
    ("preset", "card"),
    [("cop_9er", "town cop"), ("matrix6", "town doctor"), ("newd3", "town mason"), ("wakkerdam", "town witch")],
)
def test_a_preset_is_practised_to_its_end_in_a_role_with_a_power(db, client_of, preset, card):
    client = client_of(member("Nova"))
    assert f'value="{card}"' in client.get(START).text.split(f'value="{preset}"')[1].split("</form>")[0]
    practice = Practice(client, preset, card)
    context = practice.context
    assert context.view(context.player_of(practice.user).seat).role == card
    assert context.view(LEADER).setup.seats == PRESETS[preset].seats
    for _step in range(100):
        if (context := practice.context).game.is_over:
            break
        moving.move_on(practice.id, practice.user, context.view().step.serial, to_the_end=False)
    assert context.game.is_over


def test_a_role_that_the_preset_lacks_starts_nothing(db, client_of):
    page = client_of(member("Nova")).post(START, {"ruleset": "cop_9er", "part": "town witch"})
    assert "Choose a game and a role." in page.text
    assert not Game.objects.exists()
