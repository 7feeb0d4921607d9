import logging
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
import time_machine
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.mail import EmailMessage, get_connection, send_mail
from django.db import transaction
from django.utils import timezone

from tests.faults.services import free_port
from werewolf.operations import environment
from werewolf.operations.models import Mail
from werewolf.operations.outbox import deliver


class MailServer:
    def __init__(self):
        self.port, self.controller = free_port(), None
        self.received, self.refusals = [], {}

    def start(self):
        self.controller = Controller(
            self,
            hostname="127.0.0.1",
            port=self.port,
            server_hostname="localhost",
            ready_timeout=60,
            auth_require_tls=False,
            authenticator=lambda *call: AuthResult(success=tuple(call[-1]) == (b"wolf@den", b"p/ss"), handled=False),
        )
        self.controller.start()

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address not in self.refusals:
            envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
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
