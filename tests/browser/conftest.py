"""A live site and Chromium. Every test here gets the `browser` marker, and fails on an error in a page's console.

    def test_the_inbox(phone, log_in, check_page):
        log_in(phone, UserFactory())
        phone.goto("/inbox/")
        check_page(phone)

The site runs in this process, so time-machine moves its clock. It has no ticker: a test closes deadlines itself.
"""

import shutil
import socket
import threading

import pytest
import uvicorn
from axe_playwright_python.sync_playwright import Axe
from django.db import connections
from django.test import Client
from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 900}}


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.browser)


class Server(uvicorn.Server):
    def __init__(self):
        super().__init__(
            uvicorn.Config("werewolf.asgi:application", lifespan="off", log_config=None, timeout_graceful_shutdown=5)
        )
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"


@pytest.fixture(scope="module")
def browser(django_db_setup):
    """Playwright holds this thread's event loop while it runs, so it ends with the module and not the session."""
    if not CHROMIUM:
        pytest.skip("Chromium is not on the PATH")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        chromium = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield chromium
        chromium.close()
        connections.close_all()


@pytest.fixture
def live_site(transactional_db, settings):
    """The address of the running site, with its static files and WebSockets."""
    server = Server()
    settings.SITE_URL = server.url
    server.config.load()
    thread = threading.Thread(target=server.run, args=([server.listener],), daemon=True)
    thread.start()
    yield server.url
    server.should_exit = True
    thread.join()


@pytest.fixture
def console_errors():
    """What the pages complained of. A test that expects a complaint takes it out."""
    errors = []
    yield errors
    assert not errors


@pytest.fixture
def new_page(browser, live_site, console_errors):
    """Opens a page with its own cookies: a phone, unless Playwright's context options say otherwise."""
    contexts = []

    def note(message):
        # A refused form comes back with a 4xx status, which Chromium reports as if it were a fault.
        refused = "status of 4" in message.text and "/static/" not in message.location["url"]
        if message.type == "error" and not refused:
            console_errors.append(f"{message.text} ({message.location['url']})")

    def opened(**options):
        contexts.append(browser.new_context(**{"base_url": live_site, "locale": "en-GB", **PHONE, **options}))
        page = contexts[-1].new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: console_errors.append(str(error)))
        return page

    yield opened
    for context in contexts:
        context.close()


@pytest.fixture
def phone(new_page):
    return new_page()


@pytest.fixture
def desktop(new_page):
    return new_page(**DESKTOP, is_mobile=False, has_touch=False)


@pytest.fixture
def log_in(live_site, settings):
    def logged_in(page, user):
        client = Client()
        client.force_login(user)
        name = settings.SESSION_COOKIE_NAME
        page.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": live_site}])
        return page

    return logged_in


@pytest.fixture
def check_page():
    """Fails if the page scrolls sideways or axe finds fault with it."""

    def checked(page):
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], page.url
        results = Axe().run(page)
        assert not results.violations_count, f"{page.url}\n{results.generate_report()}"

    return checked
