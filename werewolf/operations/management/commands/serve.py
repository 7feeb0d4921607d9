import os
import secrets
import socket
from contextlib import suppress
from typing import Any
from urllib.parse import urljoin

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import DatabaseError, connections
from django.utils.module_loading import import_string
from uvicorn.supervisors import Multiprocess

from forum.policy import NotAllowed
from werewolf.operations import environment, folder_lock, listening, static_files
from werewolf.operations.connections import PATIENCE_SECONDS, ImpatientProtocol


class Command(BaseCommand):
    help = "Brings the database up to date and runs the whole site, deadlines included."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets in the other devices on your network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--demo", action="store_true", help="fill a new site with games to look at")
        parser.add_argument("--workers", type=int, default=1, help="web processes; more than one needs REDIS_URL")

    def handle(self, *args: Any, host: str, port: int, demo: bool, workers: int, **options: Any) -> None:
        if workers < 1 or (workers > 1 and not settings.REDIS_URL):
            raise CommandError("--workers should be 1, or more once REDIS_URL is set.")
        with listening.listen(host, port) as listener, suppress(KeyboardInterrupt):
            addresses = listening.addresses(host, listener.getsockname()[1])
            if environment.site_address():
                addresses = [settings.SITE_URL]
            settings.SITE_URL = addresses[0]
            with folder_lock.turn(settings.DATA_DIR, "start", on_wait=self.print_waiting):
                self.migrate()
                static_files.collect()
                if demo:
                    self.fill_demo()
                self.print_addresses(addresses)
            connections.close_all()
            self.run_server(listener, workers)

    def print_waiting(self) -> None:
        self.stdout.write(f"Another `serve` is starting in {settings.DATA_DIR}. This one waits for its turn.")
        self.stdout.flush()

    def migrate(self) -> None:
        try:
            call_command("migrate", interactive=False, verbosity=0)
        except DatabaseError as error:
            place = "DATABASE_URL" if os.environ.get("DATABASE_URL") else f"the database in {settings.DATA_DIR}"
            raise CommandError(f"Cannot use {place}: {str(error).splitlines()[0]}") from None

    def fill_demo(self) -> None:
        password = os.environ.get("WEREWOLF_DEMO_PASSWORD") or secrets.token_urlsafe(9)
        try:
            self.stdout.write("\n".join(import_string("werewolf.demo.fill.fill_demo")(password)))
        except NotAllowed as refusal:
            raise CommandError(refusal) from None

    def print_addresses(self, addresses: list[str]) -> None:
        if link := import_string("werewolf.accounts.first_run.administrator_link")():
            self.stdout.write(
                f"Create the administrator with this link, which works once:\n  {urljoin(settings.SITE_URL, link)}"
            )
        self.stdout.write(f"Werewolf is running at {' and '.join(addresses)} (Ctrl+C stops it).")
        self.stdout.write(f"To play round a table, open {addresses[0]}/table/")
        self.stdout.flush()

    def run_server(self, listener: socket.socket, workers: int) -> None:
        config = uvicorn.Config(
            "werewolf.asgi:application",
            workers=workers,
            lifespan="on",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ws_max_size=64 * 1024,
            # A compressed message's size would tell the network what a phone was shown.
            ws_per_message_deflate=False,
            http=ImpatientProtocol,
            timeout_keep_alive=PATIENCE_SECONDS,
            timeout_graceful_shutdown=8,
            timeout_worker_healthcheck=60,
        )
        if workers == 1:
            uvicorn.Server(config).run([listener])
        else:
            os.environ["WEREWOLF_SITE_URL"] = settings.SITE_URL
            Multiprocess(config, sockets=[listener]).run()
