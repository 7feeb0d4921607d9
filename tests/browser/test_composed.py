from playwright.sync_api import expect

from game_core.rulesets.composed import PRESETS
from tests.play import Play, member

CARDS = {
    **dict.fromkeys(("Wim", "Wies", "Wouter"), "werewolves"),
    "Sara": "town seer",
    "Hanna": "town witch",
    "Cas": "town cupid",
    "Joop": "town hunter",
    **dict.fromkeys(("Anna", "Bert", "Dina", "Eef", "Finn"), "town"),
}


def test_wakkerdam_in_dutch_on_a_phone(new_page, live_site, log_in, check_page, time_machine):
    time_machine.move_to("2027-03-01T09:00Z")
    for name in (*CARDS, "Leader"):
        member(name, language="nl")
    options = dict(PRESETS["wakkerdam"].options, review=True)
    play = Play(time_machine, "composed", CARDS, options=options, language="nl", title="Wakkerdam")

    def visit(name, url):
        page = log_in(new_page(locale="nl-NL"), member(name))
        page.goto(f"{live_site}{url}?page=last")
        return page

    anna = visit("Anna", play.game.thread.get_absolute_url())
    anna.locator("select[name=vote_for]").select_option(label="Bert")
    anna.locator(".colour-vote button").click()
    expect(anna.locator(".post").last).to_contain_text("Stem: Bert")
    check_page(anna)
    play.say("Wim", "Stem: Bert")
    play.reach_deadline()
    assert "Bert is de nieuwe burgemeester." in play.latest_post.facts

    cas = visit("Cas", play.player("Cas").thread.get_absolute_url())
    cas.get_by_label("Eerste speler").select_option(label="Dina")
    cas.get_by_label("Tweede speler").select_option(label="Joop")
    check_page(cas)
    cas.locator(".picker button").click()
    expect(cas.locator(".post").last).to_contain_text("Cupido: je kiest Dina en Joop.")
    play.answer(Wim="We eten Anna", Sara="Wies")
    play.reach_deadline()

    hanna = visit("Hanna", play.player("Hanna").thread.get_absolute_url())
    expect(hanna.locator(".post").last).to_contain_text("Het slachtoffer van vannacht: Anna.")
    check_page(hanna)
    hanna.get_by_role("button", name="Gebruiken").click()
    expect(hanna.locator(".post").last).to_contain_text("Levensdrank: je gebruikt dit vannacht.")
    play.reach_deadline()

    leader = visit("Leader", play.url("desk:review"))
    expect(leader.get_by_text("Hanna redt Anna van een aanslag.")).to_be_visible()
    check_page(leader)
    leader.get_by_role("button", name="Uitslag van de nacht plaatsen").click()
    leader.wait_for_url("**/desk/")
    expect(leader.get_by_text("De uitslag van de nacht is geplaatst.")).to_be_visible()
    assert "Ziener: Wies is een weerwolf." in play.told("Sara")

    for name in ("Bert", "Wies"):
        play.say(name, "Stem: Dina")
    play.reach_deadline()
    play.answer(Joop="Wies")
    assert play.deaths == [("Dina", "hanged"), ("Joop", "grief"), ("Wies", "shot")]
    anna.goto(live_site + play.game.get_absolute_url())
    expect(anna.get_by_role("table").last).to_contain_text("Wies, Bert")
    check_page(anna)
