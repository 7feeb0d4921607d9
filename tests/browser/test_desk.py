"""A leader runs a round from his phone, with a story written ahead, a replacement and a message to make sense of."""

from tests.play import member
from werewolf.games.signup import signups


def test_a_leader_runs_a_round_with_a_replacement_and_a_story_written_ahead(
    live_site, weerwolven, new_page, log_in, check_page
):
    game = weerwolven(["Dina", "Eva", "Fay", "Gus", "Hanna"], Anna="wolf", Bram="wolf", Cas="seer", start=False)
    signups.sign_up(game.id, member("Rosa"), "reserve")
    leader = log_in(new_page(), game.leader)
    leader.goto(game.url("desk:desk"))
    check_page(leader)
    leader.get_by_role("button", name="Start the game").click()

    leader.get_by_role("link", name="Someone is hanged").click()
    leader.get_by_label("Your story").fill("The rope creaks for {victim}, who was a {role}.")
    leader.get_by_role("button", name="Preview with names").click()
    leader.locator("#story-preview").get_by_text("The rope creaks for Anna").wait_for()
    check_page(leader)
    leader.get_by_role("button", name="Save the story").click()

    leader.get_by_role("link", name="Replace a player").click()
    leader.get_by_label("Which player").select_option(label="Bram")
    leader.get_by_role("button", name="Show the consequences").click()
    leader.get_by_label("Your reason").fill("Bram is on holiday.")
    check_page(leader)
    leader.get_by_role("button", name="Confirm").click()
    leader.get_by_text("Done, and added to the log.").wait_for()

    game.write("Cas", "Gus or Fay")
    leader.reload()
    assert not leader.locator("#roles").get_by_role("link", name="Rosa").is_visible()
    for cover in leader.locator(".desk-secret > summary").all():
        cover.tap()
    assert leader.locator("#roles").get_by_role("link", name="Rosa").is_visible()
    check_page(leader)
    leader.get_by_role("button", name="Vote: Gus").click()
    leader.get_by_text("If the phase ended now").tap()
    assert "Gus" in leader.locator("#forecast").inner_text()

    game.finish_phase()
    newcomer = log_in(new_page(), member("Rosa"))
    newcomer.goto(game.game.thread.get_absolute_url())
    assert newcomer.get_by_text("The rope creaks for Gus, who was a villager.").is_visible()
    newcomer.goto(game.player("Rosa").thread.get_absolute_url())
    newcomer.get_by_role("link", name="Catch up on everything your role knows.").click()
    newcomer.get_by_text("Your role: tap to see it").tap()
    assert "Anna" in newcomer.locator("#my-role").inner_text()
