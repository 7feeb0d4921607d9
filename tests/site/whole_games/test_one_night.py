"""Five people play a night and a day, through HTTP alone."""

from datetime import UTC, datetime

NAMES = ["Kasia", "Pierożek_88", "MglistyŻubr", "Łasica", "Bartek"]


def test_a_whole_game(community, monkeypatch):
    # The deal is by lot, and could leave the cards of this story in the centre.
    deck = ["wolf", "robber", "seer", "troublemaker", "hunter", "wolf", "drunk", "villager"]
    community.announce("one-night", seat_count=5, zone="Europe/Warsaw", language="pl", kind="daily")
    monkeypatch.setattr("game_core.dealing.shuffle", lambda *lots: deck)
    community.deal(NAMES, "Zapisuję się")
    wolf, robber, seer, troublemaker, hunter = (community.people[name] for name in NAMES)

    assert "Counted" in community.write(robber, "Okradam Kasię")
    assert "Counted" in community.write(seer, "Karty 1 i 2")
    assert "Counted" in community.write(troublemaker, "Zamieniam Kasię i Bartka")
    assert "drunk" not in seer.text(".posts").split("Karty 1 i 2")[1]
    community.at(datetime(2027, 3, 1, 19, 30, 6, tzinfo=UTC))
    assert "drunk" in seer.open(seer.private).last_post()
    assert "wolf" in robber.open(robber.private).last_post()
    assert len(wolf.open(wolf.private).page.select(".post")) == 2
    assert "No other player was dealt a werewolf." in wolf.last_post()

    # Kasia believes that she is a wolf, but holds the hunter's card, and takes the real wolf with her.
    for voter in (robber, seer, hunter):
        assert "Your vote" in community.write(voter, "Głosuję na Kasię")
    assert "Your vote" in community.write(wolf, "Głosuję na Pierożka")
    community.at(datetime(2027, 3, 2, 19, 30, 6, tzinfo=UTC))
    assert "The village has won" in wolf.open(community.game).text(".phase")
    reveal = wolf.click("See what really happened").text()
    assert "Kasia wins" in reveal
    assert "Pierożek_88 loses" in reveal
