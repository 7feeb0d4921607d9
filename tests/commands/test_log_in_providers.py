from urllib.parse import parse_qs, urlsplit

HOSTS = {"discord": "discord.com", "google": "accounts.google.com"}


def test_a_site_starts_with_both_providers_and_sends_people_to_them(new_site):
    keys = {f"WEREWOLF_{name.upper()}_CLIENT_{part}": f"{name}-{part}" for name in HOSTS for part in ("ID", "SECRET")}
    site = new_site(**keys)
    site.serve()
    for name, host in HOSTS.items():
        visitor, address = site.visitor(), f"/accounts/{name}/login/"
        assert address in visitor.get("/accounts/login/").text
        leaving = visitor.post(address, data={"csrfmiddlewaretoken": visitor.cookies["csrftoken"]})
        sent_to = urlsplit(leaving.headers["Refresh"].partition("url=")[2])
        asked = parse_qs(sent_to.query)
        assert (sent_to.netloc, asked["client_id"]) == (host, [f"{name}-ID"])
        assert asked["redirect_uri"] == [f"{site.url}{address}callback/"]
