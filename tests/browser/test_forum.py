"""Reading and writing in a real browser."""

from io import BytesIO

import pytest
from django.utils.html import format_html
from PIL import Image
from playwright.sync_api import expect

from forum import actions
from forum.actions.editing import edit
from forum.actions.starting import start_conversation
from forum.models import Persona
from forum.policy import NotAllowed, ThreadPage, policies
from tests.factories import PASSWORD, BoardFactory, UserFactory
from werewolf.accounts.actions import change_settings


class Village:
    """A thread whose policy shows its phase in the banner, the panel and the form, as a game's does."""

    def __init__(self, policy):
        self.anna, self.bram = UserFactory(username="Anna", is_superuser=True), UserFactory(username="Bram de Vries")
        self.narrator = Persona.objects.create(name="Narrator", kind="narrator")
        self.thread = actions.create_thread("topic", "Wakkerdam", BoardFactory(name="Games"))
        self.url = self.thread.get_absolute_url()
        self.policy = policy
        policy.extend_page = self.extend_page
        self.begin("Day 1")

    def begin(self, phase):
        self.phase = phase
        actions.open_section(self.thread, phase, night="Night" in phase)
        actions.publish(self.thread, self.narrator, f"{phase} begins.", style="story", facts=["Nobody died."])

    def extend_page(self, request, thread, posts):
        if thread != self.thread:
            return ThreadPage()
        return ThreadPage(
            banner=[format_html("<h1>{}</h1>", self.phase)],
            panel=[format_html("<details id='role'><summary>Your role</summary>Seer on {}</details>", self.phase)],
            composer=[format_html('<input type="hidden" name="phase" value="{}">', self.phase)],
        )

    def chatter(self, count):
        return [
            actions.publish(self.thread, actions.own_persona(self.bram), f"Thought number {n}.") for n in range(count)
        ]


@pytest.fixture
def village(live_site, settings):
    settings.FORUM_POLICIES = ["forum.policy.Policy"]
    policies.cache_clear()
    yield Village(policies()[0])
    policies.cache_clear()


@pytest.fixture
def page(village, phone, log_in):
    return log_in(phone, village.anna)


def box(page):
    return page.get_by_label("Your reply")


def poll(page):
    with page.expect_response(lambda response: "/news/" in response.url):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_new_posts_and_a_new_phase_arrive_without_moving_what_is_read(village, page):
    posts = village.chatter(15)
    page.goto(village.url)
    page.get_by_text("Your role").click()
    reading = page.locator(f"#post-{posts[5].pk}")
    reading.evaluate("post => post.scrollIntoView()")
    place = reading.bounding_box()["y"]

    village.begin("Night 1, " + "in which the banner grows by several lines, " * 3)
    poll(page)

    expect(page.locator("h1")).to_contain_text("Night 1")
    expect(page.locator(".divider-night")).to_have_count(1)
    assert reading.bounding_box()["y"] == pytest.approx(place, abs=1)
    expect(page.locator("#role")).to_have_attribute("open", "")
    expect(page.locator("[name=phase]")).to_have_value(village.phase)
    page.get_by_role("button", name="New posts").click()
    expect(page.locator(".post").last).to_be_in_viewport()

    village.chatter(1)
    poll(page)
    expect(page.locator(".post")).to_have_count(18)


def test_text_being_typed_stays_in_place_and_keeps_its_phase(village, page):
    village.chatter(8)
    page.goto(village.url)
    box(page).fill("I vote for Bram")
    box(page).scroll_into_view_if_needed()
    place = box(page).bounding_box()["y"]

    village.begin("Day 2")
    poll(page)

    expect(page.get_by_text("A new phase has begun")).to_be_visible()
    expect(box(page)).to_be_focused()
    expect(box(page)).to_have_value("I vote for Bram")
    assert box(page).bounding_box()["y"] == pytest.approx(place, abs=1)
    expect(page.locator("[name=phase]")).to_have_value("Day 1")
    box(page).fill("")
    expect(page.locator("[name=phase]")).to_have_value("Day 2")


def test_a_phase_that_changed_without_a_post_is_shown_within_a_minute(village, page):
    page.clock.install()
    page.goto(village.url)
    village.phase = "Night 1"
    page.clock.fast_forward("01:01")
    expect(page.locator("h1")).to_have_text("Night 1")


def test_posts_from_two_pages_are_quoted_together_with_links_back(village, page):
    posts = village.chatter(30)
    page.goto(village.url)
    page.get_by_label("Add to a multi-quote #3", exact=True).check()
    page.get_by_role("link", name="Next page").first.click()
    page.get_by_label("Add to a multi-quote #30").check()
    page.get_by_role("button", name="Quote the chosen posts (2)").click()
    expect(page.get_by_role("button", name="Quote the chosen posts")).to_be_hidden()
    page.keyboard.type("These do not agree.")
    page.get_by_role("button", name="Send").click()

    quotes = page.locator(".post.own .bb-quote")
    expect(quotes).to_contain_text(["Thought number 1.", "Thought number 28."])
    quotes.first.get_by_role("link").click()
    expect(page.locator(f"#post-{posts[1].pk}")).to_be_in_viewport()


def test_a_selection_is_quoted_by_itself(village, page):
    post = actions.reply(village.bram, village.thread, "I am [b]no wolf[/b], honestly.")
    page.goto(village.url)
    page.get_by_text("no wolf").select_text()
    page.get_by_role("button", name="Quote the selection").click()
    expect(box(page)).to_have_value(f'[quote="Bram de Vries" post={post.pk}]\nno wolf\n[/quote]\n')


def test_a_draft_survives_a_reload_a_ban_and_an_expired_log_in_and_goes_once_sent(village, page):
    def banned(attempt):
        raise NotAllowed("You are banned until noon.")

    page.goto(village.url)
    box(page).fill("My long case against Bram")
    page.reload()
    expect(box(page)).to_have_value("My long case against Bram")

    village.policy.check_post = banned
    page.get_by_role("button", name="Send").click()
    expect(page.get_by_role("alert")).to_have_text("You are banned until noon.")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    del village.policy.check_post

    page.context.clear_cookies(name="sessionid")
    box(page).fill("My longer case against Bram")
    page.get_by_role("button", name="Send").click()
    page.locator("[name=login]").fill("Anna")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(box(page)).to_have_value("My longer case against Bram")

    page.get_by_role("button", name="Send").click()
    expect(page.locator(".post.own")).to_contain_text("My longer case against Bram")
    page.reload()
    expect(box(page)).to_have_value("")


def test_toolbar_mention_picture_and_preview(village, page):
    page.goto(village.url)
    page.get_by_role("button", name="Bold").click()
    page.keyboard.type("Look")
    page.keyboard.press("End")
    page.keyboard.type(" @vri")
    expect(page.get_by_role("option", name="Bram de Vries")).to_be_visible()
    page.keyboard.press("Enter")
    png = BytesIO()
    Image.new("RGB", (90, 60), "teal").save(png, "PNG")
    with page.expect_file_chooser() as chooser, page.expect_response("**/upload/*"):
        page.get_by_role("button", name="Add a picture").click()
        chooser.value.set_files({"name": "map.png", "mimeType": "image/png", "buffer": png.getvalue()})
    expect(page.locator(".editor-status")).to_be_empty()
    page.get_by_role("button", name="Preview").click()

    preview = page.locator(".editor-preview")
    expect(preview.locator("strong")).to_have_text("Look")
    expect(preview.locator(".bb-mention")).to_have_text("@Bram de Vries")
    expect(preview.locator("img")).to_have_js_property("naturalWidth", 90)


def test_multi_quote_works_without_javascript(village, new_page, log_in):
    village.chatter(2)
    page = log_in(new_page(java_script_enabled=False), village.anna)
    page.goto(village.url)
    page.get_by_label("Add to a multi-quote #2").check()
    page.get_by_label("Add to a multi-quote #3").check()
    page.get_by_role("button", name="Quote the chosen posts").click()
    page.get_by_role("button", name="Send").click()
    expect(page.locator(".post.own .bb-quote")).to_have_count(2)


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_the_main_pages_are_accessible(village, new_page, log_in, check_page, width, scheme):
    anna, bram, url = village.anna, actions.own_persona(village.bram), village.url
    village.chatter(26)
    post = actions.reply(village.bram, village.thread, f"@Anna [quote=X]{'W' * 200}[/quote][spoiler]wolf[/spoiler]")
    talk = start_conversation(anna, [bram], "W" * 200, "Psst")
    actions.reply(village.bram, talk, "Yes?")
    page = log_in(new_page(viewport={"width": width, "height": 800}, color_scheme=scheme), anna)
    for address in (
        post.get_absolute_url(),
        f"{url}by/?author={bram.pk}",
        f"{url}activity/",
        talk.get_absolute_url(),
        bram.get_absolute_url(),
        village.thread.board.get_absolute_url(),
        f"/search/?q=thought&thread={village.thread.pk}",
        "/boards/",
        "/boards/manage/",
        "/inbox/",
        "/inbox/new/",
        "/notifications/",
        "/notifications/preferences/",
        "/profile/",
    ):
        assert page.goto(address).ok
        check_page(page)


def test_a_draft_outlasts_logging_out_and_a_rename_and_is_not_the_next_annas(village, page, log_in):
    page.goto(village.url)
    box(page).fill("My case")
    page.context.clear_cookies(name="sessionid")
    page.reload()
    change_settings(village.anna, name="Annie", language="en", time_zone="UTC")
    page.get_by_role("link", name="Log in to join in").click()
    page.locator("[name=login]").fill("Annie")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(box(page)).to_have_value("My case")
    log_in(page, UserFactory(username="Anna")).goto(village.url)
    expect(box(page)).to_have_value("")


def go_back_once_loaded(page):
    """A post can be on screen before the script has run that notes its draft as sent."""
    page.wait_for_load_state()
    page.go_back()


def test_each_message_has_its_own_draft_and_what_was_sent_does_not_come_back(village, page):
    page.goto("/inbox/new/?to=Bram de Vries")
    page.get_by_label("Title").fill("Psst")
    page.get_by_label("Text").fill("For Bram")
    page.goto("/inbox/new/?to=Zoë")
    expect(page.get_by_label("Text")).to_have_value("")
    page.goto("/inbox/new/?to=Bram de Vries")
    expect(page.get_by_label("Title")).to_have_value("Psst")
    page.get_by_role("button", name="Send").click()
    expect(page.locator(".post.own")).to_contain_text("For Bram")
    go_back_once_loaded(page)
    expect(page.get_by_label("Text")).to_have_value("")

    page.goto(village.url)
    box(page).fill("Once")
    page.get_by_role("button", name="Send").click()
    expect(page.locator(".post.own")).to_contain_text("Once")
    go_back_once_loaded(page)
    expect(box(page)).to_have_value("")


def test_edits_hidden_posts_and_reactions_arrive_live(village, page, check_page):
    text = "**Bold** and ||a secret|| too [table][tr][th]Day[th]Vote[tr][td]1[td]" + "Bram" * 30 + "[/table]"
    edited, hidden = (actions.reply(village.bram, village.thread, each) for each in ("Frist", "Rude"))
    page.goto(village.url)
    edit(village.bram, edited, text)
    actions.hide_post(hidden)
    poll(page)
    expect(page.locator(f"#post-{hidden.pk}")).to_contain_text("hidden by a moderator")
    expect(page.get_by_text("a secret")).to_be_hidden()
    page.locator(".bb-inline-spoiler summary").click()

    page.get_by_label("More #2").click()
    page.get_by_role("link", name="React").click()
    check_page(page)
    page.get_by_role("button", name="🤔").click()
    expect(page.get_by_role("button", name="🤔 1", pressed=True)).to_be_visible()
    expect(page.get_by_text("a secret")).to_be_visible()
    page.get_by_role("link", name="Who?").click()
    check_page(page)
