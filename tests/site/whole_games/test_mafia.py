"""Seventeen people play over a Wednesday, a weekend and the start of summer time, through HTTP alone."""

from datetime import UTC, datetime

NAMES = [
    "Nebelkrähe", "Quarkbällchen", "Funkenfritz84", "Graf_Grünspan", "Weißdorn", "Lena.K", "Käpt'n Keks",
    "Morgenmuffel", "Zimtzicke_7", "Moorlicht", "Tante Trudi", "Jörgensen", "Rotkehlchen", "Blaubeere", "dr.dachs",
    "Uhu2001", "Brezelbub",
]  # fmt: skip
# In UTC: Tuesday, Thursday and Friday in winter time, then Monday and Tuesday in summer time.
DAYS = [(23, 9, 20), (25, 9, 20), (26, 9, 20), (29, 8, 19), (30, 8, 19)]


def march(day, hour, minute=0, second=6):
    return datetime(2027, 3, day, hour, minute, second, tzinfo=UTC)


def test_a_whole_game(community):
    community.clock.move_to(march(22, 20))
    community.leader = community.register("Spielleiterin")
    community.announce("mafia", zone="Europe/Berlin", language="en")
    roles = community.deal(NAMES, "Ich bin dabei")
    mafia, citizens = roles["mafioso"], roles["citizen"]
    living = [each for people in roles.values() for each in people]
    assert len(mafia) == 4

    for number, (day, dawn, dusk) in enumerate(DAYS, 1):
        victim = citizens.pop()
        assert "Counted" in community.write(mafia[-1], f"Wir töten {victim.name}")
        community.at(march(day, dawn - 1, 59))
        assert "closed" in community.say(mafia[-1], "Schon wach?").text("#reply [role=alert]")
        community.at(march(day, dawn))
        assert victim.name in community.news()
        assert f"Day {number}" in community.leader.text(".phase")
        living.remove(victim)

        if number == 1:  # A Patt of eight against eight.
            for half, other in [(living[:8], living[8]), (living[8:], living[0])]:
                for voter in half:
                    community.say(voter, f"[color=blue]{other.name}[/color]")
            assert "A tie" in community.leader.open(community.game).text(".thread-panel")
        else:
            suspect = mafia.pop(0)
            living.remove(suspect)
            community.say(suspect, f"Ich war es nicht! [color=red]{citizens[0].name}[/color]")
            for voter in living:
                assert "Final vote" in community.say(voter, f"[color=red]{suspect.name}[/color]").last_post()
        community.at(march(day, dusk, 2))

    assert "The citizens have won" in community.news()
    assert len(community.leader.page.select(".roster-dead li")) == 9
