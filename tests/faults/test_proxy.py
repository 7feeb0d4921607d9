import re
import shutil
import ssl
import subprocess
from contextlib import suppress

import httpx
import pytest
from django.conf import global_settings
from websockets.sync.client import connect

from tests.factories import PASSWORD, UserFactory
from tests.faults.services import PATIENCE, Process, is_listening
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
NGINX = """daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
http {
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path f; uwsgi_temp_path u; scgi_temp_path s;
    include site.conf;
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


@pytest.fixture
def nginx(site, tmp_path):
    """Runs the manual's configuration, with this site's addresses and certificate. Gives a TLS context to trust it."""
    if not (program := shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")):
        pytest.skip("nginx is not installed")
    server = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/running.md").read_text(), re.DOTALL)[1]
    port = int(site.domain.partition(":")[2])
    for theirs, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen [::]:443 ssl;": "",
        "/etc/letsencrypt/live/wolves.example.org": str(tmp_path),
        "127.0.0.1:8000": f"127.0.0.1:{site.port}",
    }.items():
        assert theirs in server
        server = server.replace(theirs, ours)
    (tmp_path / "site.conf").write_text(server)
    (tmp_path / "nginx.conf").write_text(NGINX)
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost"
    files = ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run([*certify.split(), *files], cwd=tmp_path, check=True, capture_output=True)
    proxy = Process([program, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"], tmp_path / "nginx.log").start()
    try:
        proxy.wait_until(lambda: is_listening(port), "nginx")
        yield ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    finally:
        proxy.kill()


def test_behind_the_manuals_nginx_forms_uploads_and_sockets_work(site, nginx, settings):
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    origin = f"https://{site.domain}"
    visitor = httpx.Client(base_url=origin, verify=nginx, trust_env=False, timeout=PATIENCE)
    assert submit(visitor, "/accounts/login/", login=UserFactory().username, password=PASSWORD).status_code == 302
    assert "Content-Encoding" in visitor.get("/accounts/email/").raise_for_status().headers
    token = {"csrfmiddlewaretoken": visitor.cookies["csrftoken"]}
    upload = visitor.post(
        "/pictures/upload/", data=token, files={"picture": bytes(3 << 20)}, headers={"Origin": origin}
    )
    assert "not a picture" in upload.text

    assert visitor.post("/table/new/", data=token, headers={"Origin": "https://example.org"}).status_code == 403
    assert "WEREWOLF_SITE_URL" in site.web.output()

    table = submit(visitor, "/table/new/", name="Anna").headers["Location"]
    options = {"origin": origin, "additional_headers": {"Cookie": f"table_key={visitor.cookies['table_key']}"}}
    with connect(
        f"wss://{site.domain}{table}socket/", ssl=nginx, proxy=None, open_timeout=PATIENCE, **options
    ) as phone:
        assert phone.recv(PATIENCE)
        assert "permessage-deflate" in phone.request.headers["Sec-WebSocket-Extensions"]
        assert "Sec-WebSocket-Extensions" not in phone.response.headers
