"""What stands under a game's threads, in place of the reply form or in it."""

CITIZENS = ["Bodo", "Cora", "Dirk", "Elke", "Falk"]


def test_a_team_room_says_where_a_choice_counts(mafia):
    night = mafia(CITIZENS, Anke="mafioso")
    page = night.page("Anke", night.room("mafia"))
    hint = page.partition("Votes and choices do not count in this room.")[2].partition("</p>")[0]
    assert f"/t/{night.player('Anke').thread_id}/#picker" in hint


def test_the_dead_get_the_reason_and_no_editor(mafia):
    day = mafia(CITIZENS, Anke="mafioso", options={"start": "day"})
    for name in ("Anke", *CITIZENS):
        day.say(name, f"[color=blue]{'Cora' if name == 'Bodo' else 'Bodo'}[/color]")
    day.reach_deadline()
    assert day.page("Bodo").count("the dead do not post here") == 1
    assert 'id="reply"' not in day.page("Bodo")
    assert 'id="reply"' in day.page("Cora")
