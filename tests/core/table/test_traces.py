from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game_core import PUBLIC, Game, Refusal, Setup, answer, close_step, deal, remove, view
from game_core.lots import seed_from
from game_core.rulesets.table import sounds_of
from game_core.rulesets.table.events import Cue, SoundMade
from game_core.rulesets.table.night import has_ability
from game_core.rulesets.table.room import report_phones, reseat
from game_core.scripts.transcript import transcript_lines
from game_core.setup import deck_of
from tests.core.table.playing import play

ALWAYS = {"trace_chance": 1, "second_trace_chance": 1, "mask_chance": 1}


def radius_for(seats):
    return 1 if seats <= 9 else 2 if seats <= 14 else 3


def clockwise(circle, start, end):
    return (circle.index(end) - circle.index(start)) % len(circle)


def distance(circle, one, other):
    return min(clockwise(circle, one, other), clockwise(circle, other, one))


@st.composite
def nights(draw, **options):
    """A night at a table of any size, in any order, with any seats dead and any phones ready."""
    seats = draw(st.integers(5, 20))
    wolves = draw(st.integers(1, (seats - 1) // 2))
    pack = ["wolf", *draw(st.lists(st.sampled_from(["wolf", "silent_paw"]), min_size=wolves - 1, max_size=wolves - 1))]
    setup = Setup("table", seats, (*pack, *deck_of(villager=seats - wolves)), ALWAYS | options)
    game = Game(deal(setup, seed_from(draw(st.integers(0, 2**32)))))
    order = draw(st.permutations(range(seats)))
    game = game.extended(reseat(game.state, order))
    for seat in draw(st.sets(st.integers(0, seats - 1))):
        smaller = game.extended(remove(game, seat))
        game = game if smaller.state.ended else smaller
    ready = set(range(seats)) - draw(st.sets(st.integers(0, seats - 1)))
    game = game.extended(report_phones(ready))
    game = game.extended(close_step(game))
    state = game.state
    wolf, victim = state.living("wolf", "silent_paw")[0], state.living("villager")[0]
    game = game.extended(answer(game, wolf, "eat", [victim], step=state.step.serial))
    game = game.extended(close_step(game))
    return game, [seat for seat in order if seat in state.alive], ready


@settings(derandomize=True, deadline=None, max_examples=300)
@given(nights())
def test_the_trace_rule_holds_at_every_table(night):
    game, circle, ready = night
    state, sounds = game.state, sounds_of(game.state, 1)
    radius, origins = radius_for(state.setup.seats), state.living("wolf")
    traces = [made for made in sounds if made.kind == "trace"]
    assert all(made.cue.seat in ready and made.cue.seat in circle for made in sounds)
    for trace in traces:
        assert trace.origin in origins
        assert distance(circle, trace.origin, trace.cue.seat) <= radius
        assert 5 <= trace.delay <= 25
        assert trace.cue.second == pytest.approx(40 + trace.delay)
    if origins and all(any(distance(circle, wolf, seat) <= radius for seat in ready & set(circle)) for wolf in origins):
        assert len(traces) == 2
    for mask in (made.cue for made in sounds if made.kind == "mask"):
        assert any(t.cue.second == mask.second and distance(circle, t.cue.seat, mask.seat) == 1 for t in traces)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(nights())
def test_a_seat_is_told_its_own_sounds_and_no_more(night):
    game, _, _ = night
    for viewer in (PUBLIC, *range(game.state.setup.seats)):
        seen = view(game, viewer)
        assert seen.events(SoundMade) == []
        assert seen.events(Cue) == [cue for cue in game.state.events(Cue) if cue.seat == viewer]


def heard(night, seeds=300, **cast):
    return [play(night, seed=seed, **cast).result()["sounds"][0] for seed in range(seeds)]


def phones(nights, sound="wolf"):
    return Counter(each["player"] for night in nights for each in night if each["sound"] == sound and "delay" in each)


def test_the_default_chances_are_those_of_the_rules():
    nights = heard(["Wolf eat V3"], 1500, Wolf="wolf", villagers=7)
    kinds = [Counter(sound["kind"] for sound in night) for night in nights]
    traced = [night for night in kinds if night["trace"]]
    assert len(traced) / len(nights) == pytest.approx(0.5, abs=0.04)
    assert sum(night["trace"] == 2 for night in traced) / len(traced) == pytest.approx(0.05, abs=0.025)
    assert sum(night["mask"] for night in traced) / phones(nights).total() == pytest.approx(0.3, abs=0.05)
    assert {night["atmosphere"] for night in kinds} == {2, 3, 4, 5}
    evenly = pytest.approx(phones(nights).total() / 3, rel=0.2)
    assert phones(nights) == {"V7": evenly, "Wolf": evenly, "V1": evenly}


def test_a_window_wider_than_the_table_counts_each_seat_once():
    counts = phones(heard(["Wolf eat V1"], 500, Wolf="wolf", villagers=4, options=ALWAYS | {"trace_radius": 3}))
    assert list(counts.values()) == [pytest.approx(200, rel=0.2)] * 5


def test_a_lopsided_window_reaches_one_seat_further_clockwise():
    nights = heard(["Wolf eat V4"], 40, Wolf="wolf", villagers=7, options=ALWAYS | {"lopsided": True})
    assert set(phones(nights)) == {"V7", "Wolf", "V1", "V2"}


def test_no_victim_or_only_silent_paws_leave_no_trace():
    assert not phones(heard([], 10, Wolf="wolf", villagers=5, options=ALWAYS))
    assert not phones(heard(["Paw eat V1"], 10, Paw="silent_paw", villagers=5, options=ALWAYS))


@pytest.mark.parametrize(
    ("role", "move", "sound", "chance"),
    [("seer", "inspect", "owl", 0.5), ("protector", "protect", "clink", 0.25), ("witch", "poison", "bubble", 0.5)],
)
def test_an_ability_leaves_its_trace_next_door_when_it_is_used(role, move, sound, chance):
    cast = {"Holder": role, "villagers": 14, "Next": "villager", "Wolf": "wolf"}
    counts = phones(heard([f"Holder {move} V5"], **cast), sound)
    assert set(counts) == {"V14", "Holder", "Next"}
    assert counts.total() / 300 == pytest.approx(chance, abs=0.08)
    assert not phones(heard([], 20, **cast), sound)


def test_the_owl_is_atmosphere_only_where_no_seer_leaves_it():
    def has_owls(**cast):
        nights = heard(["Wolf eat V1"], 20, Wolf="wolf", villagers=5, **cast)
        return any(sound["sound"] == "owl" for night in nights for sound in night)

    assert has_owls()
    assert has_owls(Seer="seer", options={"owl_chance": 0})
    assert not has_owls(Seer="seer", options=ALWAYS)


def test_a_script_told_as_text_lists_the_traces():
    told = "\n".join(transcript_lines(play(["Layer lay_trail V2"], Layer="trail_layer", villagers=5)))
    assert "The phone of V2 plays wolf at" in told
    assert "(false trace of Layer)" in told


def test_seats_do_not_change_in_the_dark():
    game = Game(deal(Setup("table", 5, deck_of(wolf=1, villager=4)), seed_from(0)))
    with pytest.raises(Refusal):
        reseat(game.extended(close_step(game)).state, [1, 0, 2, 3, 4])


@pytest.mark.parametrize(("ready", "phone"), [((3, 4), 3), ((0, 4), 4), ((0,), None)])
def test_a_trail_for_a_silent_phone_lands_next_door_or_is_kept(ready, phone):
    setup = Setup("table", 7, deck_of(trail_layer=1, villager=6))
    game = Game(deal(setup, seed_from(0), fixed={0: "trail_layer"}))
    game = game.extended(close_step(game))
    game = game.extended([*answer(game, 0, "lay_trail", [3], step=game.state.step.serial), *report_phones(ready)])
    state = game.extended(close_step(game)).state
    trails = [made.cue.seat for made in state.events(SoundMade) if made.kind == "false_trace"]
    assert trails == ([] if phone is None else [phone])
    assert has_ability(state, 0, "lay_trail") == (phone is None)
