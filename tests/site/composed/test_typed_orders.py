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
