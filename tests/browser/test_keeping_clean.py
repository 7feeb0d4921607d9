"""The administrator clears away a spammer and dresses the site, on a phone."""

from io import BytesIO

from PIL import Image

from forum.actions.starting import start_topic
from tests.factories import BoardFactory
from tests.play import announce, member


def upload(size):
    png = BytesIO()
    Image.radial_gradient("L").resize(size).convert("RGB").save(png, "PNG")
    return {"name": "picture.png", "mimeType": "image/png", "buffer": png.getvalue()}


def test_a_thread_is_hidden_and_its_author_removed(phone, log_in, check_page):
    thread = start_topic(member("Pillman"), BoardFactory(name="Café"), "Cheap pills", "Buy now")
    log_in(phone, member("Root", is_superuser=True)).goto(thread.get_absolute_url())
    phone.get_by_text("Options").click()
    phone.get_by_role("link", name="Moderate this thread").click()
    check_page(phone)
    phone.get_by_role("link", name="Hide or delete").click()
    phone.get_by_label("Reason").fill("Spam")
    phone.get_by_role("button", name="Hide this thread").click()
    phone.get_by_text("This thread is hidden.").wait_for()
    check_page(phone)

    phone.goto("/people/")
    check_page(phone)
    phone.get_by_role("link", name="Pillman").click()
    phone.get_by_role("link", name="Warnings, cards and bans").click()
    phone.get_by_role("link", name="Remove as a spammer").click()
    phone.get_by_label("Reason").fill("Spam")
    check_page(phone)
    phone.get_by_role("button", name="Remove as a spammer").click()
    phone.get_by_text("Removed as a spammer").wait_for()
    phone.goto("/bench/log/")
    check_page(phone)


def test_the_site_and_a_game_get_their_own_pictures(new_page, log_in, check_page):
    root = member("Root", is_superuser=True)
    phone, visitor = log_in(new_page(), root), new_page()
    phone.goto("/site-settings/looks/")
    phone.get_by_label("Text on the front page").fill("[b]Palermo[/b] never sleeps.")
    phone.get_by_label("Logo", exact=True).set_input_files(upload((200, 200)))
    phone.get_by_role("button", name="Save").click()
    phone.get_by_text("settings are saved").wait_for()
    check_page(phone)

    game = announce("mafia", ["mafioso", *["citizen"] * 4], leader=root)
    phone.goto(f"/banner/{game.pk}/")
    phone.get_by_label("The game's banner").set_input_files(upload((1200, 400)))
    phone.get_by_role("button", name="Upload").click()
    phone.get_by_role("button", name="Show the village again").wait_for()
    check_page(phone)
    visitor.goto("/")
    assert visitor.get_by_text("never sleeps").is_visible()
    check_page(visitor)
    visitor.goto(game.get_absolute_url())
    assert visitor.locator(".sky-picture").evaluate("picture => picture.naturalWidth") > 0
    check_page(visitor)
