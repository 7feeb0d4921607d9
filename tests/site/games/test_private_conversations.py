"""A message changes an answer only when that message itself plainly says so."""

import random

import pytest

from forum import actions as forum
from game_core import LEADER
from werewolf.games.answers.interpret_message import interpret_message

VILLAGERS = ["Bram", "Eva", "Femke", "Gijs", "Lotte"]
TALK = [
    *("Doet {} eigenlijk nog mee?", "Is mijn stem goed aangekomen?", "Nee, dat is geen stem", "Ik stem niet op {}"),
    *("{} vertrouw ik, die laat ik leven", "Hoe lang heb ik om te schieten?", "Tot hoe laat kunnen we eten?"),
    *("{} laten we voorlopig met rust", "Mag ik op {} stemmen?", "Als ik op {} stem, wat gebeurt er dan?", "Ja", "Oké"),
    *("Ich stimme {} zu", "Warum soll ich {} schützen?", "Nicht {}", "Danke!", "Wir killen {} auf keinen Fall"),
    *("Czy {} jeszcze gra?", "Nie głosuję na {}", "Tak", "Kiedy mogę wycofać głos?", "Może jutro wybieram {}"),
    *("I visit {}", "FoS: {}", "Hi {}", "Can I withdraw my vote?", "Don't kill {}", "Yes", "No", "{} said: I vote Eva"),
    *(
        "[quote]I vote for {}[/quote]Why?",
        "I vote for {}. Just kidding!",
        "That is my vote",
        "I won't withdraw my vote",
    ),
]


@pytest.fixture
def play(weerwolven):
    return weerwolven(VILLAGERS, Anna="wolf", Cas="hunter", Cupido="cupid", language="nl")


@pytest.fixture
def day(one_night):
    play = one_night(["Marek"], Ala="wolf", Bolek="seer", Cela="troublemaker", language="pl")
    play.finish_phase()
    return play


def standing(play):
    seen, names = play.context.view(LEADER), play.context.names
    answers = [*seen.answers.values(), *seen.standing.values()]
    return {answer.ask: [names[seat] for seat in answer.targets] for answer in answers}


def pick(play, name, **form):
    play.client(name).post(play.url("games:answer"), {"step": play.context.view().step.serial, **form})
    return play.player(name).thread.posts.latest("number").source


def seat(play, name):
    return play.player(name).seat


@pytest.mark.parametrize("role", ["voter", "cupid", "hunter", "wolf", "mafioso", "one night"])
def test_no_sequence_of_questions_denials_and_small_talk_changes_what_stands(role, request):
    if role == "mafioso":
        play, writer = request.getfixturevalue("mafia")(VILLAGERS, Anna="mafioso"), "Anna"
    elif role == "one night":
        play, writer = request.getfixturevalue("day"), "Ala"
    else:
        play = request.getfixturevalue("play")
        writer = {"voter": "Lotte", "cupid": "Cupido", "hunter": "Cas", "wolf": "Anna"}[role]
    if role in ("hunter", "wolf"):
        play.finish_phase(Cupido="Ik koppel Eva en Femke", Lotte="Cas" if role == "hunter" else "Bram")
    if role != "hunter":
        play.answer(**{writer: {"cupid": "Stem: Gijs", "one night": "Marek"}.get(role, "Gijs")})
    lots, before, deaths = random.Random(role), standing(play), play.deaths
    for text in lots.sample(TALK, len(TALK)):
        play.wait(seconds=20)
        receipt = play.write(writer, text.format(lots.choice(play.context.names)))
        assert (standing(play), play.deaths, "✅" in receipt) == (before, deaths, False), text
        assert len(receipt.splitlines()) > 1, "it says what stands"


def test_yes_and_no_answer_only_the_question_just_put(play):
    play.answer(Lotte="Gijs")
    assert "❓" in play.write("Lotte", "Ik dood Bram")
    assert "Gijs" in play.write("Lotte", "Nee, dat is geen stem")
    assert "✅" not in play.write("Lotte", "Ja")
    play.write("Lotte", "Ik dood Bram")
    forum.reply(play.leader, play.player("Lotte").thread, "Gaat het goed met je?")
    assert "✅" not in play.write("Lotte", "Ja")
    play.write("Lotte", "Ik dood Bram")
    play.answer(Lotte="ja, klopt")
    assert standing(play) == {"hang": ["Bram"]}


def test_a_shot_in_prose_is_confirmed_first(play):
    play.finish_phase(Cupido="Ik koppel Eva en Femke", Lotte="Cas")
    assert "cannot be undone" in play.write("Cas", "Ik schiet op Bram")
    assert play.deaths == [("Cas", "hanged")]
    play.answer(Cas="Ja")
    assert play.deaths == [("Cas", "hanged"), ("Bram", "shot")]


def test_each_answer_in_one_message_has_its_line(play):
    assert play.write("Cupido", "Ik koppel Eva en Femke, en ik stem op Gijs").count("✅") == 2
    receipt = play.write("Cupido", "Ik stem op Bram en koppel Cupido aan Eva")
    assert (receipt.count("✅"), receipt.count("⛔"), "Eva and Femke" in receipt) == (1, 1, True)
    assert standing(play) == {"couple": ["Eva", "Femke"], "hang": ["Bram"]}


def test_a_living_hunters_wish_is_offered_as_a_standing_order(play):
    assert "Standing target: Bram" in play.write("Cas", "Als ik doodga schiet ik op Bram")
    assert standing(play) == {}
    assert "Standing target: Bram</button>" in play.page("Cas", play.player("Cas").thread)
    assert pick(play, "Cas", ask="shoot", target=seat(play, "Bram")).startswith("✅")
    play.finish_phase(Cupido="Ik koppel Eva en Femke", Lotte="Cas")
    assert play.deaths == [("Cas", "hanged"), ("Bram", "shot")]


def test_an_owed_vote_cannot_be_withdrawn(play):
    play.answer(Lotte="Gijs")
    receipt = play.write("Lotte", "Ik trek mijn stem in")
    assert ("not withdraw it" in receipt, "Your vote: Gijs" in receipt) == (True, True)


def test_the_mafia_can_think_better_of_a_kill(mafia):
    play = mafia(VILLAGERS, Anna="mafioso", language="de")
    play.answer(Anna="Wir killen Bram")
    play.finish_phase(Anna="Wir killen doch lieber niemanden")
    assert play.deaths == []
    assert "zieht die Wahl zurück" in play.room("mafia").posts.latest("number").source


def test_a_vote_is_withdrawn_in_words_or_in_the_picker(day):
    day.answer(Ala="Głosuję na Marka")
    assert "✅" not in day.write("Ala", "Wycofuję głos na Celę")
    day.answer(Ala="Wycofuję swój głos")
    assert standing(day) == {}
    day.answer(Ala="Marek")
    assert "Take back my choice" in day.page("Ala", day.player("Ala").thread)
    pick(day, "Ala", ask="vote", target=[seat(day, "Marek"), "withdraw"], extra="withdraw")
    assert standing(day) == {}


def test_one_nights_ballot_is_one_form(day):
    assert day.page("Ala", day.player("Ala").thread).count('class="card picker"') == 1
    assert pick(day, "Ala", ask="vote", target=seat(day, "Cela"), extra=seat(day, "Marek")).count("✅") == 2
    assert standing(day) == {"vote": ["Cela"], "take": ["Marek"]}
    pick(day, "Ala", ask="vote", target=seat(day, "Cela"), extra="withdraw")
    assert standing(day) == {"vote": ["Cela"]}
    pick(day, "Ala", ask="vote", extra="nobody")
    assert standing(day) == {"vote": ["Cela"], "take": []}


def test_the_site_reads_its_own_labels_in_every_language(day):
    for label in ("Jeśli jestem wojem", "If I am the hunter", "Als ik de jager ben", "Falls ich der Jäger bin"):
        meaning = interpret_message(day.context, day.context.view(0), f"{label}: Marek", ())
        assert meaning.choices == (("take", (seat(day, "Marek"),)),), label


def test_centre_cards_and_pairs_are_read_in_each_language(one_night):
    play = one_night(["Marek"], Ala="wolf", Bolek="seer", Cela="troublemaker", language="pl")
    context = play.context
    cards = ("1 i 3", "lewą i prawą", "de buitenste twee", "Centre cards: card 1 and card 3", "Ich sehe eins und drei")
    for text in (*cards, "Sprawdzam karty 3 i 1"):
        assert interpret_message(context, context.view(1), text, ()).choices == (("peek", (1, 3)),), text
    for text in ("Zamieniam Alę z Markiem", "Ala\nMarek", "Swap Ala and Marek", "Ich tausche Ala mit Marek"):
        assert interpret_message(context, context.view(2), text, ()).choices == (("swap", (0, 3)),), text
    for text in ("będę za 2-3 godziny", "Mag ik 1 en 2 zien?", "Sprawdzam Alę. Sprawdzam karty 1 i 2"):
        assert interpret_message(context, context.view(1), text, ()).choices == (), text
