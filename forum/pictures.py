"""Decodes an upload and draws it anew, so that nothing of the file but its pixels is kept."""

from io import BytesIO

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from forum.policy import NotAllowed

MAX_BYTES = 15 * 1024 * 1024
MAX_PIXELS = 50_000_000
LONGEST_SIDE = 1600
AVATAR_SIDE = 160
FORMATS = ["JPEG", "PNG", "GIF", "WEBP"]
HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"hevm", b"hevs", b"mif1", b"msf1")


def redraw(upload: UploadedFile, *, as_avatar: bool = False) -> bytes:
    too_large = NotAllowed(_("This picture is too large. The limit is 15 MB and 50 megapixels."))
    if (upload.size or 0) > MAX_BYTES:
        raise too_large
    formats = _formats_for(upload)
    try:
        with Image.open(upload, formats=formats) as original:
            if original.width * original.height > MAX_PIXELS:
                raise too_large
            picture = _shrunk(original)
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise NotAllowed(_("This file is not a picture that we can read. Use JPEG, PNG, GIF or WebP.")) from error
    if as_avatar:
        picture = ImageOps.fit(picture, (AVATAR_SIDE, AVATAR_SIDE))
    picture.info = {}
    webp = BytesIO()
    picture.save(webp, "WEBP", quality=82)
    return webp.getvalue()


def _formats_for(upload: UploadedFile) -> list[str]:
    """Chooses the decoders. The one for HEIC is an optional extra, and is loaded only for such a file."""
    head = upload.read(12)
    upload.seek(0)
    if head[4:8] != b"ftyp" or head[8:] not in HEIC_BRANDS:
        return FORMATS
    try:
        from pillow_heif import register_heif_opener
    except ImportError as error:
        raise NotAllowed(_("This site cannot read HEIC pictures. Save yours as JPEG, or send a screenshot.")) from error
    register_heif_opener()
    return ["HEIF"]


def _shrunk(picture: Image.Image) -> Image.Image:
    """Small before anything copies it, where its mode allows; upright, since the note that says so is dropped."""
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    if picture.mode not in ("RGB", "RGBA", "L", "CMYK"):
        picture = picture.convert(mode)
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return ImageOps.exif_transpose(picture).convert(mode)
