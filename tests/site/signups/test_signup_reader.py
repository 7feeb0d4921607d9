"""Invented, model-labelled posts in a sign-up thread, and what each asks for.

A line in `cases/` is `language meaning | post`, with `-` for no wish. A `~` before the meaning marks a post that is not
plain enough to be read: its writer gets the buttons, and it must never be read as anything else.
"""

import re
from pathlib import Path

import pytest

from werewolf.games.reading.signups import read_signup, read_signup_by

FILES = sorted(Path(__file__).with_name("cases").glob("*.txt"))
ESCAPE = re.compile(r"\\(?:[nrt]|u[0-9a-f]{4})")


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_each_post_is_read_as_its_writer_meant_it(path):
    misread = []
    for line in filter(None, path.read_text(encoding="utf-8").split("\n")):
        label, text = line.split(" | ", 1)
        language, meant = label.split()
        text = ESCAPE.sub(lambda found: found[0].encode().decode("unicode_escape"), text)
        read = read_signup(text, language=language) or "-"
        if read not in ((meant[1:], "-") if meant.startswith("~") else (meant,)):
            misread.append((text, meant, read))
    assert misread == []


@pytest.mark.parametrize(
    ("language", "text"),
    [("nl", "Ik doe niet mee"), ("en", "Count me out"), ("de", "Bin diesmal nicht dabei"), ("pl", "Nie gram")],
)
def test_a_plain_no_withdraws_only_someone_on_the_list(language, text):
    assert read_signup_by(text, language=language, is_listed=True) == "leave"
    assert read_signup_by(text, language=language, is_listed=False) is None


@pytest.mark.parametrize(
    "text",
    ["Ik doe niet mee aan die discussie", "Doe ik niet mee?", "Pim doet niet mee", "Volgende keer doe ik niet mee"],
)
def test_other_denials_leave_him_on_it(text):
    assert read_signup_by(text, language="nl", is_listed=True) is None
