"""Invented, model-labelled messages and what each means.

`cases/` has a file for each behaviour. A heading `## reader language: names` is followed by lines
`meaning | message`. The first name is the sender's.

A meaning of `-` is no reading and `?` a question back; `!` after a name makes a colour vote final. A `~`
before the meaning marks a message that is still missed: it may give no reading or a question back, but nothing wrong.
"""

import re
from pathlib import Path

import pytest

from werewolf.games.reading import read_colour_vote, read_name

FILES = sorted(Path(__file__).with_name("cases").glob("*.txt"))
ESCAPE = re.compile(r"\\(?:[nrt]|u[0-9a-f]{4})")


def name(text, language, names):
    found = read_name(text, names, sender=names[0], language=language)
    return "?" if len(found) > 1 else found[0] if found else "-"


def colour(text, _language, names):
    if (vote := read_colour_vote(text, names)) is None:
        return "-"
    return vote.candidates[0] + "!" * vote.final if len(vote.candidates) == 1 else "?"


READERS = {"name": name, "colour": colour}


def cases_in(path):
    """Each case as (reader, language, names, meaning, message)."""
    for line in filter(None, path.read_text(encoding="utf-8").split("\n")):
        if line.startswith("## "):
            heading, _, roster = line[3:].partition(": ")
        else:
            meant, text = line.split(" | ", 1)
            text = ESCAPE.sub(lambda found: found[0].encode().decode("unicode_escape"), text)
            yield *heading.split(), roster.split(", "), meant, text


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_each_message_is_read_as_its_writer_meant_it(path):
    misread = []
    for reader, language, names, meant, text in cases_in(path):
        allowed = (meant[1:], "-", "?") if meant.startswith("~") else (meant,)
        if (read := READERS[reader](text, language, names)) not in allowed:
            misread.append((text, meant, read))
    assert misread == []


@pytest.mark.parametrize("odd", ["a][b", "[b]x", "🐺", "Nie", "42", "x.x", "Maar Niet"])
def test_an_odd_name_sent_alone_is_that_name(odd):
    assert name(odd, "nl", ["Vos", "Sanne", odd]) == odd
