"""Another company's HTTPS service, on 127.0.0.1. While one runs, every host name leads to it and to nothing else."""

import os
import socket
import ssl
import threading
from contextlib import contextmanager
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

HANG = "hang"


class Request(NamedTuple):
    path: str
    headers: dict
    body: bytes


class StandIn:
    """A subclass names its `hosts` and has `answer(request)`, which returns a status, headers and a body."""

    hosts = ()

    def __init__(self):
        self.looked_up, self.requests = [], []
        self.upcoming = []  # Answers that come before its own: `HANG`, or a status with headers and a body.
        self.faults = []  # Where the site broke the protocol.
        self.stopping = threading.Event()

    def handle(self, handler):
        body = handler.rfile.read(int(handler.headers.get("Content-Length", 0)))
        self.requests.append(request := Request(handler.path, handler.headers, body))
        try:
            answer = self.upcoming.pop(0) if self.upcoming else self.answer(request)
        except Exception as fault:
            self.faults.append(fault)
            answer = 400, {}, b""
        if answer == HANG:
            self.stopping.wait()
            return
        status, headers, body = answer
        handler.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            handler.send_header(name, str(value))
        handler.end_headers()
        handler.wfile.write(body)

    @contextmanager
    def running(self, monkeypatch, folder):
        methods = {"do_GET": lambda each: self.handle(each), "do_POST": lambda each: self.handle(each)}
        handler = type("Handler", (BaseHTTPRequestHandler,), {**methods, "log_message": lambda *_: None})
        server, tls = ThreadingHTTPServer(("127.0.0.1", 0), handler), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        certificate = folder / "stand-in.pem"
        certificate.write_bytes(_certificate(self.hosts))
        tls.load_cert_chain(certificate)
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        real_look_up = socket.getaddrinfo

        def look_up(host, port, *args, **options):
            if host == "127.0.0.1":
                return real_look_up(host, port, *args, **options)
            self.looked_up.append(host)
            return [(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP, "", server.server_address)]

        monkeypatch.setattr(socket, "getaddrinfo", look_up)
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("no_proxy", "*")
        for name in ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"):
            monkeypatch.setenv(name, str(certificate))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield self
        finally:
            self.stopping.set()
            server.shutdown()
            server.server_close()
        assert not self.faults


def _certificate(hosts):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=stand-in")
    valid = datetime(2020, 1, 1, tzinfo=UTC), datetime(2120, 1, 1, tzinfo=UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *valid)
    builder = builder.add_extension(x509.SubjectAlternativeName(map(x509.DNSName, hosts)), critical=False)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + builder.sign(key, hashes.SHA256()).public_bytes(pem)
