import shutil
import ssl
from contextlib import suppress

import httpx
import pytest
from django.conf import global_settings

from tests.factories import PASSWORD, UserFactory
from tests.faults.services import Process
from tests.faults.sites import ROOT, submit

# Keeps Caddy to this machine: its own certificate, trusted by nobody else, and no port but the site's.
LOCAL = """{
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    local_certs
    skip_install_trust
}
"""


@pytest.fixture
def through_proxy(site, tmp_path):
    if not (program := shutil.which("caddy")):
        pytest.skip("Caddy is not on the PATH")
    (tmp_path / "Caddyfile").write_text(LOCAL + (ROOT / "Caddyfile").read_text())
    variables = {"HOME": tmp_path, "WEREWOLF_DOMAIN": site.domain, "WEREWOLF_UPSTREAM": f"127.0.0.1:{site.port}"}
    caddy = Process([program, "run"], tmp_path / "caddy.log", cwd=tmp_path, env=variables).start()

    def visitor(address="127.0.0.1"):
        trust = ssl.create_default_context(cafile=tmp_path / ".local/share/caddy/pki/authorities/local/root.crt")
        transport = httpx.HTTPTransport(verify=trust, local_address=address)
        return httpx.Client(base_url=f"https://{site.domain}", transport=transport, trust_env=False, timeout=120)

    def answers():
        with suppress(OSError, httpx.TransportError):
            return visitor().get("/healthz").is_success

    try:
        caddy.wait_until(answers, "the proxy")
        yield visitor
    finally:
        caddy.kill()


def test_a_member_logs_in_over_https(site, through_proxy, settings):
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    visitor = through_proxy()
    answer = submit(visitor, "/accounts/login/", login=UserFactory().username, password=PASSWORD)
    assert answer.status_code == 302
    assert {cookie.name: cookie.secure for cookie in visitor.cookies.jar}.items() >= {("sessionid", True)}
    page = visitor.get("/accounts/email/")
    assert (page.status_code, "Content-Encoding" in page.headers) == (200, True)
    assert "max-age" in page.headers["Strict-Transport-Security"]
    assert "more than 1 MB" in visitor.post("/inbox/new/", content=b"x" * 5_000_000).text


def test_a_rate_limit_holds_per_true_address_across_processes_without_redis(site, through_proxy):
    site.redis.kill()

    def ask_for_a_reset(number, address):
        with through_proxy(address) as visitor:  # A new connection, so either process may get it.
            visitor.headers["X-Forwarded-For"] = f"127.0.1.{number}"
            return submit(visitor, "/accounts/password/reset/", email=f"nobody{number}@example.org").status_code

    assert [ask_for_a_reset(number, "127.0.0.2") for number in range(61)] == [302] * 60 + [429]
    assert ask_for_a_reset(61, "127.0.0.3") == 302
