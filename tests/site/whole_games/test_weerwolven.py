"""Twenty-two people play from registration to the reveal, through HTTP alone."""

from datetime import UTC, datetime, timedelta
from itertools import count

NAMES = [
    "Dropveter", "Mistbank_77", "Sanne", "Zoë de Zeeuw", "'t Molentje", "dr.Stroopwafel", "Uilskuiken", "Kaasschaafje",
    "Reiger1987", "Grijze Otter", "Renée.V", "Sjoerdinator", "Polderspook", "Hagelslag", "Bitterbal", "Fietsbel",
    "Klompendans", "Tulpenbol", "Duinkonijn", "Zeemeeuw", "Oliebol", "Waddenwind",
]  # fmt: skip
CLOSER = timedelta(seconds=6)


def test_a_whole_game(community):
    deadlines = (datetime(2027, 3, day, 19, 30, tzinfo=UTC) for day in count(1))
    community.announce("weerwolven", zone="Europe/Amsterdam", language="en")
    roles = community.deal(NAMES, "Ik doe mee!")
    wolves, villagers, (hunter,), (seer,) = roles["werewolf"], roles["villager"], roles["hunter"], roles["seer"]
    assert (len(wolves), len(villagers)) == (4, 12)
    idler, latecomer, waverer, first_hanged, *prey = villagers
    voters = [each for role, people in roles.items() if role != "werewolf" for each in people if each is not idler]

    def vote(people, target):
        for voter in people:
            assert "Your vote" in community.write(voter, f"Ik stem op {target.name}")

    def close():
        deadline = next(deadlines)
        community.at(deadline + CLOSER)
        community.at(deadline + timedelta(hours=1) + CLOSER)
        return community.news()

    def night(victim):
        assert "Counted" in community.write(wolves[-1], f"Wij eten {victim.name} op")
        assert "Counted" in community.write(seer, wolves[-1].name)
        voters.remove(victim)
        return close()

    # A changed vote makes it eight against eight, and the vote that would break the tie is late.
    others = [voter for voter in voters if voter not in (latecomer, waverer, first_hanged)]
    vote([first_hanged, waverer, *others[:7]], wolves[0])
    vote([*others[7:], waverer], first_hanged)
    deadline = next(deadlines)
    community.clock.move_to(deadline)
    assert "Too late" in community.write(latecomer, wolves[0].name)
    community.at(deadline + CLOSER)
    assert "Counted" in community.write(wolves[1], first_hanged.name)
    community.at(deadline + timedelta(hours=1) + CLOSER)
    assert f"{first_hanged.name} " in community.news()
    assert f"{first_hanged.name} villager, hanged" in community.leader.text(".roster-dead")
    voters.remove(first_hanged)
    assert "Avenge me" in community.say(first_hanged, "Avenge me").last_post()
    assert "the dead do not post" in first_hanged.text()
    assert not first_hanged.page.select("#reply")

    night(hunter)
    assert "cannot be undone" in community.write(hunter, f"Ik schiet {wolves[0].name} neer")
    community.write(hunter, "Ja")
    community.news()
    assert f"{wolves[0].name} werewolf, shot" in community.leader.text(".roster-dead")
    assert f"{wolves[-1].name}: werewolf" in seer.open(community.game).text(".role-face")

    for wolf in wolves[1:3]:
        vote(voters, wolf)
        close()
        night(prey.pop())
    assert "Red card" in idler.open(idler.private).text(".posts")
    vote(voters, wolves[3])
    assert "The village has won" in close()

    reveal = idler.open(community.game).click("See what really happened").text()
    assert all(name in reveal for name in NAMES)
    assert "tie" in reveal

    community.announce("weerwolven")
    assert "Missed rounds" in idler.open(community.signup).reply("Ik doe mee").text("#reply [role=alert]")
    assert "Read as: signs up" in latecomer.open(community.signup).reply("Ik doe mee").last_post()
