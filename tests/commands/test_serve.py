import re
import signal
import socket
from pathlib import Path
from types import SimpleNamespace

import ifaddr
import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.factories import PASSWORD
from tests.faults.services import free_port, wait_for
from tests.faults.sites import submit
from werewolf.operations import environment, folder_lock, listening


def one_line(done):
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    return line


def test_a_first_start_makes_the_administrator_and_a_second_remembers_him(new_site):
    site = new_site()
    server = site.serve()
    link = re.search(r"http://\S+/first-run/\S+", server.output())[0]
    anna, fields = site.visitor(), {"username": "Anna", "email": "anna@example.org"}
    assert submit(anna, link, password1=PASSWORD, password2=PASSWORD, **fields).status_code == 302
    assert site.visitor().get(link).status_code != 200
    submit(site.visitor(), "/accounts/password/reset/", email="anna@example.org")
    [mail] = wait_for(lambda: [file.read_text() for file in site.data.glob("mail/*") if file.stat().st_size], "mail")
    assert f"{site.url}/accounts/" in mail
    assert (site.data / "secret-key").stat().st_mode & 0o077 == 0
    server.running.send_signal(signal.SIGINT)
    assert server.running.wait(60) == 0
    assert "Traceback" not in server.output()

    assert "first-run" not in site.serve().output()
    assert "anna@example.org" in site.visitor(cookies=anna.cookies).get("/accounts/email/").text
    assert "Traceback" not in one_line(site.manage("serve", "--demo", "--port", "0"))


def test_the_demo_prints_log_ins_that_work(new_site):
    site = new_site(WEREWOLF_DEMO_PASSWORD=PASSWORD)
    printed = site.serve("--demo").output()
    for name in ("leader", "player", "moderator"):
        assert name in printed
        assert submit(site.visitor(), "/accounts/login/", login=name, password=PASSWORD).status_code == 302


def test_a_busy_port_gets_one_line(new_site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in one_line(new_site().manage("serve", "--port", str(port)))


def test_a_data_folder_that_cannot_be_written_gets_one_line(new_site):
    site = new_site()
    site.data.write_text("a file is in the way")
    assert "WEREWOLF_DATA_DIR" in one_line(site.manage("serve", "--port", "0"))


def test_a_database_that_is_down_gets_one_line_without_its_password(new_site):
    site = new_site(DATABASE_URL=f"postgres://wolf:hush@127.0.0.1:{free_port()}/wolves")
    line = one_line(site.manage("serve", "--port", "0"))
    assert "DATABASE_URL" in line
    assert "hush" not in line


@pytest.mark.parametrize("name", ["DATABASE_URL", "WEREWOLF_VERIFY_EMAIL"])
def test_a_malformed_setting_stops_the_start_with_its_name(new_site, name):
    assert name in one_line(new_site(**{name: "nonsense"}).manage("serve", "--port", "0"))


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("DATABASE_URL", "mysql://wolf:hush@db/wolves", lambda: environment.database(Path())),
        ("DATABASE_URL", "postgres://wolf:hush@db:port/wolves", lambda: environment.database(Path())),
        ("DATABASE_URL", "postgres://wolf:hush@db", lambda: environment.database(Path())),
        ("REDIS_URL", "localhost:6379", environment.redis_url),
        ("REDIS_URL", "redis://:hush@localhost/first", environment.redis_url),
        ("WEREWOLF_SITE_URL", "wolves.example.org", environment.site_address),
        ("WEREWOLF_SITE_URL", "https://example.org/wolves", environment.site_address),
        ("WEREWOLF_SITE_URL", "https://[", environment.site_address),
        ("WEREWOLF_SMTP_URL", "smtp://wolf:hush@", environment.smtp_server),
        ("WEREWOLF_SECRET_KEY", "hush", environment.secret_key),
        ("WEREWOLF_MAIL_FROM", "the wolves", lambda: environment.mail_sender(None)),
        ("WEREWOLF_PROXIES", "-1", lambda: environment.whole_number("WEREWOLF_PROXIES", default=0)),
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as error:
        read()
    assert "hush" not in str(error.value)


def test_mail_needs_the_sites_address(monkeypatch):
    monkeypatch.setenv("WEREWOLF_SMTP_URL", "smtps://mail.example.org")
    with pytest.raises(ImproperlyConfigured, match="WEREWOLF_SITE_URL"):
        environment.smtp_server()


def test_loading_the_project_writes_nothing(new_site):
    site = new_site(DJANGO_SETTINGS_MODULE="werewolf.settings")
    assert site.run("python", "-c", "import django; django.setup()").returncode == 0
    assert list(site.folder.iterdir()) == []


def test_a_site_on_https_passes_the_deployment_check(new_site):
    done = new_site(WEREWOLF_SITE_URL="https://wolves.example.org").manage("check", "--deploy", "--fail-level=WARNING")
    assert done.returncode == 0, done.stderr


def test_the_rooms_address_is_the_home_networks(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.7", "wlan0": "192.168.1.20"}
    adapters = [SimpleNamespace(nice_name=name, ips=[ifaddr.IP(ip, 24, name)]) for name, ip in cards.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert listening.addresses("0.0.0.0", 8000) == ["http://192.168.1.20:8000", "http://10.0.0.7:8000"]


def test_on_windows_the_rooms_address_is_no_virtual_adapters(monkeypatch):
    cards = [
        ("Microsoft Network Adapter", "vEthernet (Default Switch)", "192.168.80.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2", "192.168.56.1"),
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "Wi-Fi", "10.0.0.7"),
    ]
    adapters = [SimpleNamespace(nice_name=maker, ips=[ifaddr.IP(ip, 24, name)]) for maker, name, ip in cards]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert listening.addresses("0.0.0.0", 8000) == ["http://10.0.0.7:8000"]


def test_the_sites_address_is_written_as_a_browser_writes_its_origin(monkeypatch):
    monkeypatch.setenv("WEREWOLF_SITE_URL", "https://Wolves.example.org:443/")
    assert environment.site_address().geturl() == "https://wolves.example.org"


def test_two_started_together_on_an_empty_folder_take_turns(new_site):
    site = new_site()
    with folder_lock.turn(site.data, "start"):
        servers = [site.process("werewolf", "serve", "--port", "0").start() for _ in range(2)]
        for server in servers:
            server.wait_until(lambda server=server: "waits for its turn" in server.output(), "its line")
    for server in servers:
        site.wait_for(server)
        style = re.search(r"/static/[^\"]+[.]css", site.visitor().get("/").text)[0]
        assert site.visitor().get(style).status_code == 200
        assert "Traceback" not in server.output()
