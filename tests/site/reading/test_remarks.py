import pytest

from werewolf.games.reading import (
    Targets,
    is_bookmark,
    is_excuse,
    means_nobody,
    names_mentioned,
    read_ask,
    read_name,
    read_names,
    read_numbers,
)
from werewolf.rulebook import RULEBOOKS

CUES = {id: ask.cues for rulebook in RULEBOOKS.values() for id, ask in rulebook.asks.items()}

NAMES = ["Sanne", "Vos", "Kasia", "Lis", "Wolkje12", "Wolkje34", "Will"]


@pytest.mark.parametrize(
    ("language", "text", "pair"),
    [
        ("nl", "Vos en Kasia", "Vos Kasia"),
        ("nl", "Vos, Kasia", "Vos Kasia"),
        ("nl", "Vos\nKasia\n\nGroetjes, Sanne", "Vos Kasia"),
        ("nl", "Ik koppel Vos aan Kasia", "Vos Kasia"),
        ("nl", "Ik koppel mezelf aan Vos", "Sanne Vos"),
        ("nl", "Ik wil graag Vos en Lis koppelen", "Vos Lis"),
        ("nl", "Ik maak Vos en Lis verliefd", "Vos Lis"),
        ("nl", "Vos en Lis worden de geliefden", "Vos Lis"),
        ("nl", "Ik schiet mijn pijlen op Vos en Sanne", "Vos Sanne"),
        ("nl", "Vos + Lis", "Vos Lis"),
        ("nl", "Vos ❤️ Lis", "Vos Lis"),
        ("nl", "Vos x Lis", "Vos Lis"),
        ("de", "Ich verkupple Vos mit Lis", "Vos Lis"),
        ("de", "Ich tausche die Karten von Vos und Lis", "Vos Lis"),
        ("de", "Vos und Lis sollen sich verlieben", "Vos Lis"),
        ("en", "I swap Vos and Will", "Vos Will"),
        ("en", "Swap Vos's card with Kasia's", "Vos Kasia"),
        ("pl", "Zamieniam Kasię z Lisem", "Kasia Lis"),
        ("pl", "Zamieniam karty Kasi i Lisa", "Kasia Lis"),
        ("pl", "Zamieniam Kasię i Lisa", "Kasia Lis"),
        ("pl", "Łączę w parę Kasię i Lisa", "Kasia Lis"),
        ("en", "Make Vos and Lis fall in love", "Vos Lis"),
    ],
)
def test_two_targets(language, text, pair):
    assert read_names(text, NAMES, 2, sender="Sanne", language=language) == Targets(tuple(pair.split()), complete=True)


@pytest.mark.parametrize(
    "text", ["Vos", "Vos of Lis", "Ik koppel Wolkje", "Vos en Wolkje", "Vos, Lis en Kasia", "Vos en Vos"]
)
def test_anything_but_two_sure_targets_is_asked_back(text):
    assert read_names(text, NAMES, 2, sender="Sanne", language="nl").complete is False


@pytest.mark.parametrize("text", ["Mag ik Vos en Lis koppelen?", "Vos en Lis zijn stil", "Ik koppel Vos en Lis niet"])
def test_talk_of_two_players_couples_nobody(text):
    assert read_names(text, NAMES, 2, sender="Sanne", language="nl") is None


@pytest.mark.parametrize("name", ["a][b", "[b]x", "🐺", "Nie", "42", "x.x", "Maar Niet"])
def test_an_odd_name_sent_alone_is_that_name(name):
    assert read_name(name, [name, *NAMES], sender="Vos", language="nl") == [name]


def test_names_mentioned_are_those_in_the_writers_own_words():
    assert names_mentioned("[quote]Lis[/quote]I will ask: is Vos with Kasia?", NAMES) == ["Vos", "Kasia"]


@pytest.mark.parametrize(
    ("text", "asks", "meant"),
    [
        ("Ik stem op Vos", "hang couple", "hang"),
        ("Ik koppel Vos en Lis", "hang couple", "couple"),
        ("Ik stem op Vos en koppel Lis aan Kasia", "hang couple", None),
        ("Vos", "hang couple", None),
        ("Ik bescherm Vos, want iedereen gaat op hem stemmen", "hang protect", "protect"),
        ("Wir fressen Vos", "eat break_tie", "eat"),
        ("Głosuję na Lisa", "vote take", "vote"),
        ("Jako woj zabieram Lisa", "vote take", "take"),
        ("Sprawdzam kartę Kasi", "inspect peek", "inspect"),
        ("Sprawdzam dwie karty ze środka", "inspect peek", "peek"),
        ("I look at cards 1 and 3", "inspect peek", "peek"),
        ("I protect Vos", "hang choose", None),
        ("Ik waak vannacht over Vos", "hang protect", "protect"),
        ("Ik stem niet, ik bescherm Vos", "hang protect", "protect"),
        ("Ik stem op Vos, hij is de ziener niet", "hang inspect", "hang"),
        ("Let's see, I vote Vos", "hang inspect", "hang"),
        ("Wir reißen Vos", "hang eat", "eat"),
        ("Okradam Kasię", "rob vote", "rob"),
        ("Zabieram kartę Kasi", "rob vote", "rob"),
    ],
)
def test_which_open_question_the_wording_points_at(text, asks, meant):
    assert read_ask(text, {ask: CUES[ask] for ask in asks.split()}, language="nl") == meant


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("1 i 3", [1, 3]),
        ("3, 2", [2, 3]),
        ("pierwszą i drugą", [1, 2]),
        ("lewą i prawą", [1, 3]),
        ("the first one and the third one", [1, 3]),
        ("two centre cards: 1 and 3", [1, 3]),
        ("de linker en de middelste", [1, 2]),
        ("eins und drei, nicht zwei", [1, 3]),
        ("Ik stuur het om 21:02", []),
        ("Mag ik 1 en 2 zien?", []),
        ("4 en 12", []),
        ("de buitenste twee", [1, 3]),
        ("die ersten beiden", [1, 2]),
        ("dwie ostatnie", [2, 3]),
        ("Right, I'll take 1 and 2", [1, 2]),
        ("1 and 2. No wait, 1 and 3", [1, 3]),
        ("Ich bin in 1 bis 2 Stunden zurück", []),
        ("będę za 2-3 godziny", []),
    ],
)
def test_centre_cards(text, cards):
    assert read_numbers(text) == cards


@pytest.mark.parametrize(
    ("reader", "yes", "no"),
    [
        (
            means_nobody,
            [
                "niemand",
                "Ik schiet op niemand",
                "Ich nehme niemanden mit",
                "Nikogo nie zabieram",
                "I pass",
                "Ik schiet niet",
                "Nie strzelam",
                "no one, thanks",
            ],
            [
                "Niemand vertrouwt mij",
                "Mag ik op niemand stemmen?",
                "Vos",
                "Niemand? Vos dan",
                "No, Vos",
                "Nog niemand",
                "Ik schiet niet op Vos",
                "Nothing. I vote Vos",
            ],
        ),
        (
            is_bookmark,
            ["tvp", "TVP!", "[b]t.v.p.[/b] :)", "Even een terugvindpost", "Abo, ich lese nur mit", "obserwuję"],
            [
                "tvp, Vos is wolf",
                "tvp [spoiler]Vos[/spoiler]",
                "tvp [img]/pictures/a/[/img]",
                "[url=a.nl]tvp[/url]",
                "",
                "succes",
            ],
        ),
        (
            is_excuse,
            [
                "Sorry, vergeten te stemmen",
                "Ik ben morgen afwezig",
                "Tut mir leid, ich war krank",
                "Przepraszam, zapomniałam",
                "I'll be away until Friday",
            ],
            [
                "Sorry, ik stem op Vos",
                "Is Vos afwezig?",
                "Vos ist krank",
                "Sorry, Vos moet weg",
                "[quote]Sorry, I forgot[/quote]ok",
            ],
        ),
    ],
    ids=["nobody", "bookmark", "excuse"],
)
def test_remarks(reader, yes, no):
    assert [text for text in yes + no if reader(text)] == yes
