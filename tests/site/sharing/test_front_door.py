"""What somebody from outside sees of the site: its logo, its door and an invitation."""

from io import BytesIO

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from tests.factories import UserFactory
from tests.secrecy.twin import picture
from werewolf.accounts.joining import members_only
from werewolf.accounts.joining.models import InvitationLink
from werewolf.privacy.looks import change_looks


@pytest.fixture
def administrator(db):
    return UserFactory(is_superuser=True)


def test_the_logo_is_the_apps_icon_and_the_previews_picture(client, administrator, settings):
    wolf = client.get("/icon.png").content
    change_looks(administrator, welcome="", logo=picture())
    head = BeautifulSoup(client.get("/").text, "html.parser").head
    address = head.find("link", rel="apple-touch-icon")["href"]
    assert head.find("meta", property="og:image")["content"] == settings.SITE_URL + address
    assert [each["src"] for each in client.get("/manifest.webmanifest").json()["icons"]] == [address]
    members_only.remember(True)
    icon = client.get(address).content
    assert (Image.open(BytesIO(icon), formats=["PNG"]).size, icon != wolf) == ((512, 512), True)


def test_a_site_for_members_says_so_and_has_no_link_that_leads_back_to_the_log_in(client, administrator):
    change_looks(administrator, welcome="Welcome to Wakkerdam", logo=None)
    assert "Only members" not in client.get("/accounts/login/").text
    members_only.remember(True)
    page = BeautifulSoup(client.get("/", follow=True).text, "html.parser")
    assert "Only members can read this site" in page.text
    assert "Welcome to Wakkerdam" in page.text
    links = {each["href"] for each in page.select("a[href^='/']")} - {"/"}
    assert "/table/" in links
    assert [link for link in links if client.get(link).status_code != 200] == []


def test_the_page_opens_at_a_new_invitation_link(client, administrator):
    client.force_login(administrator)
    page = client.post("/site-settings/joining/", {"uses": 1, "days": 7}, follow=True)
    anchor = page.redirect_chain[-1][0].partition("#")[2]
    field = BeautifulSoup(page.text, "html.parser").select_one(f"#{anchor} input[readonly]")
    assert field["value"] == InvitationLink.objects.get().address
