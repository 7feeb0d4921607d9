"""Messages that can no longer count leave the desk together."""

from datetime import timedelta

from bs4 import BeautifulSoup

from tests.site.desk.leader import Leader


def test_one_button_clears_what_later_answers_have_superseded_and_nothing_else(game):
    for name, text in [
        ("Cas", "Gus is odd"),
        ("Cas", "Fay is odder"),
        ("Fay", "Gus or Cas"),
        ("Cas", "Sorry, I forgot to vote"),
    ]:
        game.write(name, text)
    game.clock.shift(timedelta(minutes=1))
    game.answer(Cas="Gus")
    leader = Leader(game)
    form = BeautifulSoup(leader.client.get(leader.url("desk")).text, "html.parser").select_one("form:has([name=also])")
    assert "as a vote or an action: 2" in form.text
    leader.client.post(form["action"], {"dismiss": "", "also": [each["value"] for each in form.select("[name=also]")]})
    desk = leader.reads()
    assert ("is odd" in desk, "Gus or Cas" in desk, "I forgot to vote" in desk) == (False, True, True)
