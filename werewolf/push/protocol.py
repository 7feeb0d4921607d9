"""Encrypts a push message (RFC 8291) and signs for the site (VAPID, RFC 8292).

pywebpush would do this, but needs a package that has no wheel. Import this module only when it is used, since
`cryptography` takes memory.
"""

import json
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import timedelta
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import decode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac

CURVE = ec.SECP256R1()
RECORD_SIZE = 4096
PADDED_LENGTH = 2048  # Every message is as long as any other, so the push service cannot tell the kinds apart.
TOKEN_LIFE = timedelta(hours=12)


def encode(raw: bytes) -> str:
    return urlsafe_b64encode(raw).rstrip(b"=").decode()


def decode(text: str) -> bytes:
    return urlsafe_b64decode(text + "==")


def are_valid_keys(public_key: str, auth_secret: str) -> bool:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(CURVE, decode(public_key))
        return len(decode(public_key)) == 65 and len(decode(auth_secret)) == 16
    except ValueError:
        return False


def encrypt(message: bytes, public_key: str, auth_secret: str) -> bytes:
    theirs, own_key, salt = decode(public_key), ec.generate_private_key(CURVE), secrets.token_bytes(16)
    ours = _public_bytes(own_key)
    shared = own_key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, theirs))
    material = HKDF(SHA256(), 32, decode(auth_secret), b"WebPush: info\0" + theirs + ours).derive(shared)
    key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
    nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
    record = AESGCM(key).encrypt(nonce, (message + b"\2").ljust(PADDED_LENGTH, b"\0"), None)
    return salt + RECORD_SIZE.to_bytes(4) + bytes([len(ours)]) + ours + record


def site_public_key() -> str:
    return encode(_public_bytes(_site_key()))


def authorization(endpoint: str) -> str:
    claims = {
        "aud": f"https://{urlsplit(endpoint).netloc}",
        "exp": int((timezone.now() + TOKEN_LIFE).timestamp()),
        "sub": settings.SITE_URL.rstrip("/"),  # Apple and Mozilla insist on a contact.
    }
    signed = ".".join(encode(json.dumps(part).encode()) for part in ({"typ": "JWT", "alg": "ES256"}, claims))
    r, s = decode_dss_signature(_site_key().sign(signed.encode(), ec.ECDSA(SHA256())))
    return f"vapid t={signed}.{encode(r.to_bytes(32) + s.to_bytes(32))}, k={site_public_key()}"


def _site_key() -> ec.EllipticCurvePrivateKey:
    """Follows from the secret key, which the first start makes, all processes share and a backup holds."""
    noise = salted_hmac("werewolf.push", "VAPID", algorithm="sha256").digest()
    return ec.derive_private_key((int.from_bytes(noise) >> 1) + 1, CURVE)  # 255 bits stay under the curve's order.


def _public_bytes(key: ec.EllipticCurvePrivateKey) -> bytes:
    return key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
