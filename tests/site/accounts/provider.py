"""Discord's and Google's side of a log-in: the authorization code grant, as each documents it."""

import json
import secrets
import time
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
from allauth.socialaccount.providers import registry
from allauth.socialaccount.providers.discord.provider import DiscordProvider
from allauth.socialaccount.providers.google.provider import GoogleProvider
from cryptography.hazmat.primitives.asymmetric import rsa

from tests.stand_ins import StandIn
from werewolf.operations import environment

AUTHORIZE = {"discord.com/api/oauth2/authorize": "identify", "accounts.google.com/o/oauth2/v2/auth": "email"}
JSON = {"Content-Type": "application/json"}


class Providers(StandIn):
    hosts = ("discord.com", "oauth2.googleapis.com")

    def __init__(self):
        super().__init__()
        self.codes, self.tokens = {}, {}

    @contextmanager
    def switched_on(self, monkeypatch, folder, settings):
        for name in ("DISCORD", "GOOGLE"):
            monkeypatch.setenv(f"WEREWOLF_{name}_CLIENT_ID", "our-id")
            monkeypatch.setenv(f"WEREWOLF_{name}_CLIENT_SECRET", "our-secret")
        settings.SOCIALACCOUNT_PROVIDERS = environment.log_in_providers()
        monkeypatch.setattr(registry, "provider_map", {"discord": DiscordProvider, "google": GoogleProvider})
        with self.running(monkeypatch, folder):
            yield self

    def consent(self, address, uid, email, verified=True):
        """What the provider's page does. Returns the address to which it sends the browser back."""
        url = urlsplit(address)
        asked = dict(parse_qsl(url.query))
        assert AUTHORIZE[url.netloc + url.path] in asked["scope"].split()
        assert (asked["client_id"], asked["response_type"]) == ("our-id", "code")
        self.codes[code := secrets.token_hex(8)] = asked["redirect_uri"], uid, email, verified
        return f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"

    def answer(self, request):
        place = request.headers["Host"] + request.path
        if place == "discord.com/api/users/@me":
            uid, email, verified = self.tokens[request.headers["Authorization"].removeprefix("Bearer ")]
            return 200, JSON, json.dumps({"id": uid, "username": "zoe", "email": email, "verified": verified}).encode()
        assert place in ("discord.com/api/oauth2/token", "oauth2.googleapis.com/token")
        assert request.headers["Content-Type"] == "application/x-www-form-urlencoded"
        sent = dict(parse_qsl(request.body.decode()))
        redirect_uri, uid, email, verified = self.codes.pop(sent["code"])
        assert (sent["grant_type"], sent["redirect_uri"]) == ("authorization_code", redirect_uri)
        assert (sent["client_id"], sent["client_secret"]) == ("our-id", "our-secret")
        self.tokens[token := secrets.token_hex(8)] = uid, email, verified
        answer = {"access_token": token, "token_type": "Bearer", "expires_in": 3600}
        if "google" in place:
            now, key = int(time.time()), rsa.generate_private_key(65537, 2048)
            claims = {"iss": "https://accounts.google.com", "aud": "our-id", "iat": now, "exp": now + 3600}
            claims |= {"sub": uid, "email": email, "email_verified": verified, "family_name": "Private"}
            answer["id_token"] = jwt.encode(claims, key, "RS256")
        return 200, JSON, json.dumps(answer).encode()
