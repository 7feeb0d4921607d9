"""Uploads, avatars and signatures."""

import re
import sys
from io import BytesIO

import pillow_heif
import pytest
from django.core.files import locks
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from forum import actions, pictures
from forum.models import Picture
from forum.policy import NotAllowed


def photo(size=(40, 20), mode="RGB", kind="JPEG", colour=0, **options):
    data = BytesIO()
    Image.new(mode, size, colour).save(data, kind, **options)
    return data.getvalue()


@pytest.fixture
def upload(client_of):
    def uploaded(user, data, thread=None):
        address = f"/pictures/upload/?thread={thread.pk if thread else ''}"
        file = SimpleUploadedFile("photo.jpg", data, "image/jpeg")
        return client_of(user).post(address, {"picture": file}, headers={"Accept": "application/json"}).json()

    return uploaded


def address_in(answer):
    return re.fullmatch(r"\[img\](.*)\[/img\]", answer["text"])[1]


def test_a_photo_is_turned_upright_shrunk_and_stripped(anna, upload, client_of):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Anna at home"
    answer = upload(anna, photo((3200, 800), exif=exif, comment="Anna at home", xmp=b"Anna at home") + b"Anna at home")
    served = client_of(anna).get(address_in(answer)).content
    assert b"Anna" not in served
    assert Image.open(BytesIO(served)).size == (400, 1600)


@pytest.mark.parametrize(
    ("mode", "kind"), [("P", "GIF"), ("RGBA", "PNG"), ("I;16", "PNG"), ("1", "PNG"), ("CMYK", "JPEG"), ("RGB", "WEBP")]
)
def test_the_usual_kinds_of_picture_are_taken(anna, upload, mode, kind):
    assert "text" in upload(anna, photo((2000, 1), mode, kind))


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a picture"),
        (lambda: photo((400, 400))[:900], "not a picture"),
        (lambda: photo(kind="TIFF"), "not a picture"),
        (lambda: photo((8000, 7000), "1", "PNG"), "too large"),
        (lambda: photo((1, 70_000), "1", "PNG"), "too much memory"),
        (lambda: photo().ljust(15 * 1024 * 1024 + 1), "too large"),
    ],
)
def test_anything_else_is_refused_in_words(anna, upload, make, reason):
    assert reason in upload(anna, make())["error"]
    assert not Picture.objects.exists()


@pytest.fixture
def stored(anna, upload):
    def picture(data):
        assert "text" in upload(anna, data)
        return Image.open(BytesIO(Picture.objects.get().webp))

    return picture


def test_a_phones_48_megapixels_are_taken(stored):
    assert stored(photo((8064, 6048), "L")).size == (1600, 1200)


def test_grey_of_16_bits_keeps_its_shade(stored):
    assert stored(photo(mode="I;16", kind="PNG", colour=0x4000)).getpixel((5, 5)) == pytest.approx((64,) * 3, abs=2)


def test_what_is_clear_stays_clear_down_to_the_last_row(stored):
    picture = stored(photo((3301, 401), "P", "PNG", transparency=0))
    assert picture.getchannel("A").getextrema() == (0, 0)


TURNED = b"\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00"
RESOLUTION_AS_TEXT = b"\x01\x1a\x00\x02\x00\x00\x00\x04abc\x00"


@pytest.mark.parametrize(
    ("exif", "size"),
    [(b"MM\x00*\x00\x00\x00\x08\x00\x02" + TURNED + RESOLUTION_AS_TEXT + bytes(4), (20, 40)), (b"nonsense", (40, 20))],
    ids=["a wrong type", "nonsense"],
)
def test_odd_exif_does_not_cost_the_picture(stored, exif, size):
    assert stored(photo(kind="PNG", exif=b"Exif\x00\x00" + exif)).size == size


@pytest.mark.parametrize(("cap", "value"), [("MAX_MEMORY", 60 * 2**20), ("MAX_SECONDS", 0.01)])
def test_a_decoder_past_a_cap_is_stopped_and_the_next_picture_is_taken(anna, upload, monkeypatch, cap, value):
    with monkeypatch.context() as patch:
        patch.setattr(pictures, cap, value)
        assert "too much memory or time" in upload(anna, photo((7000, 7000), "1", "PNG"))["error"]
    assert "text" in upload(anna, photo())


def test_one_picture_is_decoded_at_a_time_in_all_processes(anna, upload, settings, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_WAIT_SECONDS", 0)
    with (settings.DATA_DIR / "pictures.lock").open("ab") as lock:
        locks.lock(lock, locks.LOCK_EX)
        assert "Try again in a minute" in upload(anna, photo())["error"]


def test_heic_is_read_with_the_extra_and_refused_in_words_without(anna, upload, client_of, monkeypatch):
    heic = BytesIO()
    pillow_heif.from_pillow(Image.new("RGB", (64, 48))).save(heic)
    served = client_of(anna).get(address_in(upload(anna, heic.getvalue()))).content
    assert Image.open(BytesIO(served)).size == (64, 48)
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    assert "cannot read HEIC" in upload(anna, heic.getvalue())["error"]


def test_a_picture_is_guarded_like_its_thread(den, topic, anna, bram, cleo, upload, client_of):
    def viewers(answer):
        return [user for user in (anna, bram, cleo) if client_of(user).get(address_in(answer)).status_code == 200]

    private, loose = upload(anna, photo(), den), upload(anna, photo())
    actions.reply(cleo, topic, private["text"] + loose["text"])
    assert (viewers(private), viewers(loose)) == ([anna, bram], [anna])
    with pytest.raises(NotAllowed, match="private thread"):
        actions.reply(anna, topic, private["text"] + loose["text"])
    actions.reply(anna, topic, loose["text"])
    assert (viewers(private), viewers(loose)) == ([anna, bram], [anna, bram, cleo])


def test_an_avatar_and_a_signature_stand_with_ones_posts(topic, anna, client_of, see):
    client = client_of(anna)
    for _ in range(2):
        client.post("/profile/avatar/", {"picture": SimpleUploadedFile("me.jpg", photo())})
        actions.reply(anna, topic, "Hello")
    client.post("/profile/", {"text": "[i]Never a wolf[/i]"})
    page = see(None, topic.get_absolute_url())
    assert [signature.em.text for signature in page.select(".post-signature")] == ["Never a wolf"]
    assert page.select_one(".post img")["src"] == Picture.objects.get().get_absolute_url()
    assert client_of(None).get(page.select_one(".post img")["src"])["Content-Type"] == "image/webp"


def test_a_refused_signature_comes_back(anna, client_of, policy, refuse):
    assert "at most 500" in client_of(anna).post("/profile/", {"text": "x" * 501}).text
    policy.check_profile_change = refuse
    assert "The seer is Bram</textarea>" in client_of(anna).post("/profile/", {"text": "The seer is Bram"}).text
    assert not actions.own_persona(anna).signature_source


def test_a_double_tap_stores_one_picture(anna, bram, den, upload, clock):
    first = upload(anna, photo())
    assert upload(anna, photo()) == first
    others = [upload(bram, photo()), upload(anna, photo(), den), upload(anna, photo(colour="red"))]
    clock.shift(120)
    assert first not in [*others, upload(anna, photo())]
    assert Picture.objects.count() == 5
