import pytest

from tests.play import Play

CAST = {"Ann": "mafia", "Bert": "town", "Cas": "town", "Dirk": "town", "Eva": "town", "Fay": "town"}


def night_with(clock, **cards):
    return Play(clock, "composed", CAST | cards, options={"start": "night"})


def answers(play, name):
    asks = play.context.view(play.player(name).seat).asks
    return {ask.id: [play.context.names[seat] for seat in ask.answer.targets] for ask in asks if ask.answer}


@pytest.mark.parametrize(
    ("role", "text"),
    [
        ("roleblocker", "Roleblock: Cas"),
        ("tracker", "track Cas"),
        ("tracker", "Ik volg Cas"),
        ("watcher", "Ich beobachte Cas"),
        ("jailkeeper", "I jail Cas tonight"),
        ("hider", "hide behind Cas"),
        ("poisoner", "Truję Cas"),
    ],
)
def test_a_role_is_used_with_its_everyday_verb(db, clock, role, text):
    play = night_with(clock, Bert=f"town doctor {role}")
    assert play.write("Bert", text).startswith("✅")
    assert answers(play, "Bert") == {role: ["Cas"]}


@pytest.mark.parametrize("text", ["I visit Dirk", "I watch Dirk", "track Dirk"])
def test_another_roles_verb_is_no_kill(db, clock, text):
    play = night_with(clock)
    play.write("Ann", text)
    assert answers(play, "Ann") == {}


def test_a_message_that_is_only_half_read_says_so_and_what_still_stands(db, clock):
    play = night_with(clock, Ann="mafia roleblocker")
    play.answer(Ann="block Eva")
    receipt = play.write("Ann", "Distract: Fay\nKill: Bert")
    assert answers(play, "Ann") == {"roleblocker": ["Eva"], "kill": ["Bert"]}
    assert "You also named Fay" in receipt
    assert "Eva" in receipt.partition("Still counted")[2]


@pytest.mark.parametrize(
    ("card", "text", "answer"),
    [
        ("mafia", "NK: Cas", {"kill": ["Cas"]}),
        ("mafia vigilante", "nk Cas", {"kill": ["Cas"]}),
        ("mafia redirector", "redirect Eva to Cas", {"redirector": ["Eva", "Cas"]}),
        ("mafia bus_driver", "bus Cas with Eva", {"bus_driver": ["Cas", "Eva"]}),
        ("mafia commuter", "I commute", {"commuter": []}),
        ("mafia commuter", "Ik pendel vannacht", {"commuter": []}),
        ("mafia commuter", "Commuter: yes", {"commuter": []}),
        ("mafia commuter", "Commuter: no", {}),
        ("mafia commuter", "Can I commute?", {}),
        ("mafia commuter", "I commute?", {}),
        ("mafia commuter", "I don't commute", {}),
        ("mafia commuter", "Maybe I commute", {}),
    ],
)
def test_orders_as_forum_players_abbreviate_them(db, clock, card, text, answer):
    play = night_with(clock, Ann=card)
    play.write("Ann", text)
    assert answers(play, "Ann") == answer


def test_a_manual_role_is_asked_and_answered_under_its_own_name(db, clock):
    cast = CAST | {"Bert": "town 2-target manual:1", "Cas": "town manual:2"}
    names = {"manual:1": "Matchmaker", "manual:2": "Dream {weaver}"}
    play = Play(clock, "composed", cast, options={"start": "night"}, role_names=names)
    assert "Matchmaker: What is your choice" in play.page("Bert", play.player("Bert").thread)
    assert "Matchmaker: you choose Dirk and Ann." in play.write("Bert", "Matchmaker: Dirk, Ann")
    assert not play.write("Cas", "Matchmaker: Dirk").startswith("✅")
    assert "Dream weaver: you choose Eva." in play.write("Cas", "dream weaver Eva")


@pytest.fixture
def witching_hour(db, clock):
    play = night_with(clock, Bert="town witch")
    play.answer(Ann="Cas")
    play.reach_deadline()
    return play


@pytest.mark.parametrize("text", ["heal", "Ik genees", "Ja, ich heile", "Leczę"])
def test_the_witch_heals_with_the_verb_alone(witching_hour, text):
    witching_hour.finish_phase(Bert=text)
    assert witching_hour.deaths == []


@pytest.mark.parametrize("text", ["ik genees Cas", "ja", "Heal\nPoison: Dirk"])
def test_anything_less_from_the_witch_is_asked_back_with_a_button(witching_hour, text):
    play = witching_hour
    assert "❓" in play.write("Bert", text)
    assert "heal" not in answers(play, "Bert")
    assert ">Healing potion: yes</button>" in play.page("Bert", play.player("Bert").thread)
    play.finish_phase(Bert="ja")
    assert ("Cas", "killed") not in play.deaths
