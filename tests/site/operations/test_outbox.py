import logging
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
import time_machine
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import EmailMessage, get_connection, send_mail
from django.db import transaction
from django.utils import timezone

from tests.factories import UserFactory
from tests.faults.services import free_port
from werewolf.operations import environment
from werewolf.operations.models import Mail
from werewolf.operations.outbox import deliver


class MailServer:
    def __init__(self):
        self.port, self.controller = free_port(), None
        self.received, self.refusals, self.password = [], {}, "p/ss"

    def start(self, **options):
        self.controller = Controller(
            self,
            hostname="127.0.0.1",
            port=self.port,
            server_hostname="localhost",
            ready_timeout=60,
            auth_require_tls=False,
            authenticator=self.check_password,
            **options,
        )
        self.controller.start()

    def check_password(self, *call):
        return AuthResult(success=tuple(call[-1]) == (b"wolf@den", self.password.encode()), handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address not in self.refusals:
            envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        self.greeted_as = session.host_name
        self.received.append(envelope)
        return "250 OK"

    @property
    def reached(self):
        return [address for envelope in self.received for address in envelope.rcpt_tos]


@pytest.fixture(autouse=True)
def clock(db, settings, tmp_path):
    settings.EMAIL_BACKEND = "werewolf.operations.outbox.OutboxBackend"
    settings.DATA_DIR = tmp_path
    with time_machine.travel(timezone.now()) as traveller:
        yield traveller


@pytest.fixture
def server(settings, monkeypatch):
    server = MailServer()
    monkeypatch.setenv("WEREWOLF_SITE_URL", "https://wolves.example.org")
    monkeypatch.setenv("WEREWOLF_SMTP_URL", f"smtp://wolf%40den:p%2Fss@127.0.0.1:{server.port}")
    settings.SMTP_SERVER = environment.smtp_server()
    yield server
    if server.controller:
        server.controller.stop()


def write_to(*addresses):
    for address in addresses:
        send_mail("Coś czeka", "Zażółć\n.\ngęślą", None, [address])


def test_without_a_mail_server_mail_lands_in_the_data_folder(tmp_path):
    write_to("anna@example.org")
    deliver()
    [file] = (tmp_path / "mail").iterdir()
    assert message_from_bytes(file.read_bytes(), policy=policy.default)["Subject"] == "Coś czeka"
    assert not Mail.objects.exists()


def test_mail_of_a_transaction_that_fails_is_never_sent():
    with transaction.atomic():
        write_to("anna@example.org")
        transaction.set_rollback(True)
    assert not Mail.objects.exists()


def test_a_village_is_written_to_in_one_query(django_assert_num_queries):
    with django_assert_num_queries(1):
        get_connection().send_messages([EmailMessage("Dawn", "", to=[f"p{n}@example.org"]) for n in range(40)])
    assert Mail.objects.count() == 40


def test_mail_arrives_once_and_whole(server):
    server.start()
    headers = {"List-Unsubscribe": "<https://wolves.example.org/stop>"}
    EmailMessage("Coś", "Zażółć\n.\ngęślą", to=["Åsa <asa@bücher.example>"], headers=headers).send()
    deliver()
    deliver()
    assert server.reached == ["asa@xn--bcher-kva.example"]
    message = message_from_bytes(server.received[0].content, policy=policy.default)
    assert message.get_content().splitlines() == ["Zażółć", ".", "gęślą"]
    assert message["List-Unsubscribe"] == headers["List-Unsubscribe"]


def test_mail_waits_for_a_server_that_is_down(server, clock):
    write_to("anna@example.org", "bram@example.org")
    deliver()
    server.start()
    deliver()
    assert server.reached == []
    clock.shift(timedelta(minutes=1))
    deliver()
    assert server.reached == ["anna@example.org", "bram@example.org"]


def test_a_wrong_password_loses_no_mail(server, settings, caplog):
    server.start()
    settings.SMTP_SERVER["password"] = "wrong"
    write_to("anna@example.org")
    deliver()
    assert Mail.objects.get().attempts == 1
    assert "535" in caplog.text


def test_a_refused_address_holds_up_nobody_and_stays_out_of_the_log(server, clock, caplog):
    server.start()
    server.refusals = {"gone@example.org": "550 gone@example.org is unknown", "full@example.org": "452 Try later"}
    write_to("gone@example.org", "full@example.org", "anna@example.org")
    deliver()
    assert server.reached == ["anna@example.org"]
    server.refusals = {}
    clock.shift(timedelta(minutes=1))
    deliver()
    assert server.reached == ["anna@example.org", "full@example.org"]
    ours = " ".join(record.getMessage() for record in caplog.records if record.name.startswith("werewolf"))
    assert "550" in ours
    assert "example.org" not in ours


def test_mail_is_given_up_after_three_days(server, clock, caplog):
    write_to("anna@example.org")
    deliver()
    clock.shift(timedelta(days=3, minutes=1))
    deliver()
    assert not Mail.objects.exists()
    assert caplog.records[-1].levelno == logging.ERROR


@pytest.mark.parametrize(
    "refusal",
    [
        "554 5.7.1 <anna@example.org>: Relay access denied",
        "454 4.7.1 <anna@example.org>: Relay access denied",
        "530 5.7.0 Authentication required",
        "504 5.5.2 <3f2a>: Helo command rejected: need fully-qualified hostname",
        "550 5.1.0 <wolves@example.org>: Sender address rejected: User unknown",
        "550 relay not permitted for unknown hosts",
    ],
)
def test_a_wrong_set_up_loses_no_mail_and_only_the_administrator_is_told(server, clock, client, refusal):
    def home(user):
        client.force_login(user)
        return client.get("/").text

    administrator = UserFactory(is_superuser=True)
    server.start()
    server.refusals = {"anna@example.org": refusal}
    write_to("anna@example.org")
    deliver()
    assert f"mail. ({refusal[:3]}" in home(administrator)
    assert "anna@" not in home(administrator)
    assert "Emails are not being sent" not in home(UserFactory())
    server.refusals = {}
    clock.shift(timedelta(minutes=1))
    deliver()
    assert server.reached == ["anna@example.org"]
    assert "Emails are not being sent" not in home(administrator)


def test_mail_to_an_address_that_does_not_exist_is_dropped(server):
    server.start()
    server.refusals = {"gone@example.org": "550 5.1.1 Recipient address rejected in relay recipient table"}
    write_to("gone@example.org")
    deliver()
    assert not Mail.objects.exists()


@pytest.mark.parametrize("not_offered", ["PLAIN", "LOGIN"])
def test_the_site_greets_by_its_own_name_and_its_password_may_be_polish(server, settings, not_offered):
    settings.SITE_URL = "https://wolves.example.org:8443"
    server.password = settings.SMTP_SERVER["password"] = "żółw"
    server.start(auth_exclude_mechanism=[not_offered])
    write_to("anna@example.org")
    deliver()
    assert (server.reached, server.greeted_as) == (["anna@example.org"], "wolves.example.org")


@pytest.mark.parametrize("sender", ["Wolves: forum <w@example.org>", "Wolves, Inc <w@example.org>", "w@", "a@b c@d"])
def test_a_sender_that_cannot_be_sent_from_stops_the_start(monkeypatch, sender):
    monkeypatch.setenv("WEREWOLF_MAIL_FROM", sender)
    with pytest.raises(ImproperlyConfigured, match="WEREWOLF_MAIL_FROM"):
        environment.mail_sender(None)


def test_waiting_mail_goes_out_from_the_sender_as_it_is_now(server, settings, monkeypatch):
    write_to("anna@example.org")
    monkeypatch.setenv("WEREWOLF_MAIL_FROM", '"Wilki: żółw" <w@example.org>')
    settings.DEFAULT_FROM_EMAIL = environment.mail_sender(None)
    server.start()
    deliver()
    assert server.received[0].mail_from == "w@example.org"
