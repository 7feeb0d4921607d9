import os
import secrets
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

SECRET_KEY_FILE = "secret-key"


def prepare(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write in the data folder {folder} ({error.strerror}). Choose another with WEREWOLF_DATA_DIR."
        ) from None


@cache
def stored_secret_key(folder: Path) -> str:
    """The key in the data folder, made on first use. Processes that start together end up with the same one."""
    path = folder / SECRET_KEY_FILE
    if not path.exists():
        draft = _draft(folder, secrets.token_urlsafe(50))
        try:
            with suppress(FileExistsError):
                path.hardlink_to(draft)
        except OSError:  # A file system without links, such as a memory stick's.
            draft.replace(path)
        draft.unlink(missing_ok=True)
    key = path.read_text().strip()
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Delete it to have a new key made, which logs everybody out.")
    return key


def store_secret_key(folder: Path, key: str) -> None:
    _draft(folder, key).replace(folder / SECRET_KEY_FILE)


def _draft(folder: Path, key: str) -> Path:
    prepare(folder)
    with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
        draft.write(key)
        draft.flush()
        os.fsync(draft.fileno())
    return Path(draft.name)
