import re

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.factories import BoardFactory
from tests.play import member
from tests.secrecy.twin import picture


def test_the_administrator_sets_a_logo_and_a_front_page_text(client_of):
    administrator, visitor = client_of(member("Root", is_superuser=True)), client_of(None)
    refused = administrator.post(
        "/site-settings/looks/", {"welcome": "Kept", "logo": SimpleUploadedFile("a.png", b"x")}
    )
    assert (refused.status_code, "Kept" in refused.text) == (200, True)
    administrator.post("/site-settings/looks/", {"welcome": "[b]Palermo[/b] never sleeps", "logo": picture()})
    page = visitor.get("/").text
    assert "never sleeps" in page
    assert "neighbours is a wolf" not in page
    logo = re.search(r'class="brand" href="/"><img src="(/pictures/\w+/)', page)[1]
    assert visitor.get(logo).status_code == 200
    administrator.post("/site-settings/looks/", {"welcome": "", "drops_logo": "on"})
    assert visitor.get(logo).status_code == 404
    assert "neighbours is a wolf" in visitor.get("/").text


def test_a_games_banner_is_as_readable_as_the_game(mafia):
    game = mafia(["Bram", "Cas", "Dina", "Eva"], Anna="mafioso", board=BoardFactory(members_only=True))
    leader = game.client("Leader")
    leader.post(game.url("desk:banner"), {"picture": picture()})
    address = game.game.banner.get_absolute_url()
    assert address in game.page("Bram")
    assert address in game.page("Bram", game.game.signup_thread)
    assert [game.client(name).get(address).status_code for name in ("Bram", None)] == [200, 404]
    leader.post(game.url("desk:banner"), {"remove": "1"})
    assert "sky-picture" not in game.page("Bram")
