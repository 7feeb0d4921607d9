import pytest

from werewolf.games.reading import is_bookmark, is_excuse


@pytest.mark.parametrize(
    ("reader", "yes", "no"),
    [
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
    ids=["bookmark", "excuse"],
)
def test_remarks(reader, yes, no):
    assert [text for text in yes + no if reader(text)] == yes
