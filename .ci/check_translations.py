"""Fails if a string in the source lacks a translation, or if a catalogue holds one that the source no longer has."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Message
from babel.messages.pofile import read_po

LANGUAGES = ("nl", "de", "pl")
SOURCES = ("forum", "moderation", "werewolf", "templates")


def messages(root: Path, language: str) -> dict[object, Message]:
    path = root / "locale" / language / "LC_MESSAGES" / "django.po"
    if not path.exists():
        return {}
    with path.open("rb") as file:
        return {(message.context, message.id): message for message in read_po(file) if message.id}


def strings_in_source() -> set[object]:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for source in SOURCES:
            shutil.copytree(source, copy / source, ignore=shutil.ignore_patterns("__pycache__"))
        (copy / "locale").mkdir()
        environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
        command = [sys.executable, "-P", "-m", "django", "makemessages", "-v0", "--locale=nl"]
        subprocess.run(command, cwd=copy, env=environment, check=True)
        return set(messages(copy, "nl"))


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def placeholders(text: str) -> set[str]:
    return set(re.findall(r"%\(\w+\)[sd]|\{\w+\}", text))


def complaints() -> Iterator[str]:
    wanted = strings_in_source()
    for language in LANGUAGES:
        found = messages(Path(), language)
        yield from (f"{language}: missing {key}" for key in wanted - found.keys())
        yield from (f"{language}: no longer used {key}" for key in found.keys() - wanted)
        for key, message in found.items():
            if message.fuzzy or not all(forms(message.string)):
                yield f"{language}: not translated {key}"
            elif placeholders(" ".join(forms(message.string))) != placeholders(" ".join(forms(message.id))):
                yield f"{language}: other placeholders in {key}"


if __name__ == "__main__":
    sys.exit("\n".join(sorted(complaints())) or None)
