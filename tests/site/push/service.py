"""A push service with its browsers, which holds the site to RFC 8030, 8291 and 8292."""

import hmac
import json
import re
import secrets
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from tests.stand_ins import StandIn

GOOGLE, APPLE = "fcm.googleapis.com", "web.push.apple.com"


def raw(text):
    return urlsafe_b64decode(text + "==")


def point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


class Browser:
    def __init__(self, site_key="", host=GOOGLE, *, key=None, secret=None):
        self.site_key, self.endpoint, self.shown = site_key, f"https://{host}/send/{secrets.token_hex(8)}", []
        self.key, self.secret = key or ec.generate_private_key(ec.SECP256R1()), secret or secrets.token_bytes(16)
        form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        self.public = self.key.public_key().public_bytes(*form)

    @property
    def subscription(self):
        public, secret = (urlsafe_b64encode(each).decode().rstrip("=") for each in (self.public, self.secret))
        return {"endpoint": self.endpoint, "public_key": public, "auth_secret": secret}

    def decrypt(self, body):
        def derive(salt, material, info):
            return hmac.digest(hmac.digest(salt, material, "sha256"), info + b"\1", "sha256")

        salt, sender, record = body[:16], body[21:86], body[86:]
        assert body[20] == 65
        assert len(record) <= int.from_bytes(body[16:20])
        shared = self.key.exchange(ec.ECDH(), point(sender))
        material = derive(self.secret, shared, b"WebPush: info\0" + self.public + sender)
        key, nonce = (derive(salt, material, b"Content-Encoding: %s\0" % name) for name in (b"aes128gcm", b"nonce"))
        padded = AESGCM(key[:16]).decrypt(nonce[:12], record, None).rstrip(b"\0")
        assert padded[-1] == 2
        return padded[:-1]


class PushService(StandIn):
    hosts = (GOOGLE, APPLE)

    def __init__(self):
        super().__init__()
        self.browsers = {}

    def subscribe(self, site_key, host=GOOGLE):
        browser = Browser(site_key, host)
        self.browsers[browser.endpoint] = browser
        return browser

    def answer(self, request):
        origin = f"https://{request.headers['Host']}"
        browser = self.browsers[origin + request.path]
        token, key = re.fullmatch(r"vapid t=(\S+), k=(\S+)", request.headers["Authorization"]).groups()
        header, claims, signature = map(raw, token.split("."))
        der = utils.encode_dss_signature(int.from_bytes(signature[:32]), int.from_bytes(signature[32:]))
        point(raw(key)).verify(der, token.rpartition(".")[0].encode(), ec.ECDSA(hashes.SHA256()))
        claims = json.loads(claims)
        assert (key, json.loads(header)["alg"], claims["aud"]) == (browser.site_key, "ES256", origin)
        assert 0 < claims["exp"] - time.time() <= 24 * 3600
        assert claims["sub"].startswith(("https://", "mailto:"))
        assert request.headers["TTL"].isdecimal()
        assert request.headers["Content-Encoding"] == "aes128gcm"
        assert len(request.body) <= 4096
        browser.shown.append(json.loads(browser.decrypt(request.body)))
        return 201, {}, b""
