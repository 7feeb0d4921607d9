from tests.play import Play, member
from tests.site.composed.test_night import CAST


def test_the_button_never_lies_over_a_picker_that_is_still_to_be_filled_in(new_page, live_site, log_in, time_machine):
    time_machine.move_to("2027-03-01T09:00Z")
    play = Play(time_machine, "composed", CAST | {"Bert": "town redirector"}, options={"start": "night"})
    page = log_in(new_page(), member("Bert"))
    page.goto(f"{live_site}{play.player('Bert').thread.get_absolute_url()}")
    page.get_by_label("First player").evaluate("field => field.scrollIntoView({block: 'end'})")
    second, button = page.get_by_label("Second player").bounding_box(), page.locator(".picker button").bounding_box()
    assert button["y"] >= second["y"] + second["height"]
