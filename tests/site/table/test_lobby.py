import pytest

from game_core.rulesets.table.settings import OPTIONS
from game_core.rulesets.table.suggestions import suggested_chances
from werewolf.table import lobby
from werewolf.table.commands import COMMANDS
from werewolf.table.context import TableContext

FIVE = ("Anna", "Bert", "Cas", "Dina", "Eef")


def test_the_circle_is_the_order_of_the_taps_seen_from_ones_own_seat(evening):
    for name in FIVE:
        evening.arrive(name)
    for name in ("Cas", "Anna", "Eef", "Cas", "Bert"):
        evening[name].do("sit")
    assert evening["Eef"].circle() == ["Eef", "Bert", "Cas", "Anna"]
    assert evening.host.do("start") == "Not in the circle yet: Dina"


@pytest.mark.parametrize(
    ("moved", "onto", "circle"),
    [
        ("Bert", "Dina", "Anna Cas Dina Bert Eef"),
        ("Dina", "Cas", "Anna Bert Dina Cas Eef"),
        ("Anna", "Eef", "Anna Eef Bert Cas Dina"),
    ],
)
def test_the_host_moves_a_guest_the_short_way_round(evening, moved, onto, circle):
    evening.seat(*FIVE).host.do("move", evening[moved].guest.id, evening[onto].guest.id)
    assert evening["Anna"].circle() == circle.split()


def test_with_the_option_everyone_confirms_the_order_and_a_change_asks_again(evening):
    evening.seat(*FIVE).host.client.post(f"{evening.url}settings/", {"all_confirm_order": "on"})
    old_order = lobby.order_mark(TableContext(evening.table))
    for name in FIVE:
        evening[name].do("confirm", old_order)
    evening.host.do("move", evening["Bert"].guest.id, evening["Cas"].guest.id)
    assert "has just changed" in evening["Eef"].do("confirm", old_order)
    assert "Yet to confirm" in evening.host.do("start")
    for name in FIVE:
        evening[name].do(evening[name].page().select_one("#confirm")["value"])
    assert not evening.host.do("start")


def test_a_host_at_a_laptop_can_only_watch(evening):
    evening.arrive("Laptop").do("watch")
    assert not evening.seat(*FIVE).host.do("start")
    assert "You are watching" in evening.host.reads()


def test_the_lobby_tells_a_watcher_so_and_how_to_play_after_all(evening):
    watcher = evening.seat("Anna").arrive("Shy")
    watcher.do("watch")
    assert watcher.reads("#how-to-sit") == "You are only watching. To play after all, tap “Me”."
    watcher.do(watcher.page().select_one("#sit")["value"])
    assert "watching" not in watcher.reads()


def test_the_hosts_deck_is_filled_up_with_villagers(evening):
    evening.seat(*FIVE).host.do("deck witch more")
    evening.seat("Finn").host.do("start")
    assert evening.state.setup.deck == ("protector", "seer", "villager", "villager", "witch", "wolf")


def test_a_deck_that_has_already_won_is_refused(evening):
    evening.seat(*FIVE).host.do("deck wolf more")
    evening.host.do("deck silent_paw more")
    assert "has a card already" in evening.host.do("deck seer more")
    assert "fewer wolves than others" in evening.host.do("start")


def test_every_number_is_a_setting_and_an_empty_one_follows_the_suggestion(evening):
    client = evening.seat(*FIVE).host.client
    form = client.get(f"{evening.url}settings/").context["form"]
    assert {option.id for option in OPTIONS} - set(form.fields) == {"overheard"}
    client.post(f"{evening.url}settings/", {"sounds": "on", "mask_chance": "7", "talk_seconds": "120"})
    assert client.get(f"{evening.url}settings/").context["form"]["mask_chance"].value() == 7
    evening.host.do("start")
    expected = {"mask_chance": 0.07, "talk_seconds": 120, "vote_seconds": 30, **suggested_chances(5)}
    assert expected.items() <= evening.state.setup.options.items()


@pytest.mark.parametrize("bad", [{"trace_chance": "101"}, {"pack_seconds": "soon"}, {"shortest_delay": "30"}])
def test_a_bad_setting_comes_back_as_typed(evening, bad):
    response = evening.seat("Anna").host.client.post(f"{evening.url}settings/", bad)
    assert response.status_code == 400
    assert f'value="{next(iter(bad.values()))}"' in response.text
    assert evening.table.house_rules == {}


def test_only_the_host_changes_the_settings(evening):
    evening.seat("Anna", "Bert")["Bert"].client.post(f"{evening.url}settings/", {"vote_seconds": "5"})
    assert evening.table.house_rules == {}


def test_the_circle_holds_twenty(evening):
    evening.seat("Anna")
    refusals = [evening.host.do("add_bot") for _ in range(20)]
    assert [bool(refusal) for refusal in refusals] == [False] * 19 + [True]
    assert not evening.host.do("start")


@pytest.mark.parametrize("in_game", [False, True])
def test_no_command_breaks_on_nonsense(evening, in_game):
    evening.seat(*FIVE)
    if in_game:
        evening.host.do("start")
    for verb in sorted(COMMANDS.keys() - {"leave"}):
        for arguments in ([], ["\x00"], ["1", "²"], ["1", "0", "-1"]):
            evening.host.do(verb, *arguments)
    assert "did not understand" in evening.host.do("")
    assert evening.host.reads()
