"""The story that is told is the one that fits what happened."""

import re

from tests.play import member
from tests.site.desk.leader import Leader, text_of
from werewolf.desk import own_roles
from werewolf.games.answers.private_messages import leave_order
from werewolf.games.models import Series

VILLAGERS = ["Dina", "Eef", "Finn", "Gijs", "Hein"]


def test_a_shot_by_standing_order_gets_its_story(weerwolven):
    play = weerwolven(VILLAGERS, Anna="wolf", Bert="hunter")
    Leader(play).writes("Up goes {victim}.", "", 1)
    Leader(play).writes("Bang, {victim}.", "shot", 1)
    leave_order(play.id, member("Bert"), "shoot", [play.player("Eef").seat])
    play.finish_phase(Dina="Bert")
    assert play.latest_post.source == "Up goes Bert.\n\nBang, Eef."


def test_a_story_about_a_victim_is_not_told_when_there_is_none(weerwolven):
    play = weerwolven(VILLAGERS, Anna="wolf")
    preview = Leader(play).writes("They find {victim}, {cause}.", "", 2, preview_story="")
    assert "They find Anna, eaten." in preview
    assert "in these cases: Nobody dies." in preview
    Leader(play).writes("They find {victim}, {cause}.", "", 2)
    Leader(play).writes("All is calm.", "quiet_night")
    play.finish_phase()
    play.finish_phase()
    assert play.latest_post.source == "All is calm."


def test_ending_the_game_for_a_side_tells_that_sides_story(weerwolven):
    for written, told in [({"ended": "A draw.", "won_wolves": "Awoo."}, True), ({"ended": "A draw."}, False)]:
        play = weerwolven(VILLAGERS, Anna="wolf")
        for outcome, text in written.items():
            Leader(play).writes(text, outcome)
        Leader(play).rules("end", side="wolves")
        assert ("Awoo." in play.latest_post.source, "A draw." in play.latest_post.source) == (told, False)


def test_a_leader_is_shown_a_co_leaders_text_before_replacing_it(weerwolven):
    play = weerwolven(VILLAGERS, Anna="wolf")
    play.game.leaders.add(member("Other"))
    first, second = Leader(play), Leader(play, "Other")
    first.writes("The first text", "hanged")
    assert "has changed this story" in second.writes("", "hanged", discard="")
    refused = second.client.post(f"{second.url('story')}?outcome=hanged", {"text": "The second text"})
    assert all(words in refused.text for words in ("The first text", "The second text"))
    assert play.game.stories.get().text == "The first text"
    second.writes("The second text", "hanged", version=re.search(r'name="version" value="(\w+)"', refused.text)[1])
    assert play.game.stories.get().text == "The second text"


def test_those_who_wake_alone_are_told_so(one_night):
    play = one_night(["Dina"], Anna="wolf", Bert="mason", centre=("mason", "wolf", "villager"))
    play.finish_phase()
    assert "No other player was dealt a werewolf." in play.told("Anna")
    assert "same card as you" in play.told("Bert")
    play = one_night(["Dina", "Eef"], Cas="minion", centre=("wolf", "wolf", "villager"))
    play.finish_phase()
    assert "No player was dealt a werewolf." in play.told("Cas")


def test_one_nights_ending_says_why_and_gives_the_tanner_a_win_of_his_own(one_night):
    play = one_night(["Dina", "Eef"], Anna="wolf", Bert="tanner", centre=("villager",) * 3)
    play.finish_phase()
    play.finish_phase(Anna="Bert", Bert="Anna", Dina="Anna", Eef="Bert")
    assert (
        "A wolf died and the tanner was hanged, so the village and the tanner both win.\n"
        "The village has won. The winners: Dina and Eef.\nThe tanner has won. The winners: Bert."
    ) in play.latest_post.facts


def test_the_opening_names_who_cannot_be_the_first_victim(mafia):
    series = Series.objects.create(name="Palermo", first_victim=member("Eef"))
    play = mafia(VILLAGERS, Anna="mafioso", series=series)
    assert "Eef was the first victim of the previous game" in play.latest_post.facts


def test_a_leaders_private_answer_is_part_of_what_its_seat_knows_and_of_the_replay(mafia):
    spy = {"id": "custom_1", "name": "Spy", "side": "citizens", "text": "", "night_choice": True}
    play = mafia(VILLAGERS, Anna="mafioso", Bert="custom_1", custom_roles=[spy])
    play.answer(Bert="Anna")
    own_roles.answer_in_private(play.id, play.leader, 1, "She owns a violin case", "")

    def reads_it(name, route, **query):
        return "violin" in text_of(play.client(name).get(play.url(route), query))

    assert [reads_it(name, "games:seat") for name in ("Bert", "Anna")] == [True, False]
    Leader(play).rules("cancel")
    phases = [play.client(None).get(play.url("archive:replay"), {"as": who}).text for who in ("", 1, 0)]
    assert ["violin" in page.partition('id="rulings"')[0] for page in phases] == [True, True, False]
