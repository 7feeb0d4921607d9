"""Invented, model-labelled messages and what each means.

In `cases/`, a heading `## reader language: names` is followed by lines `meaning | message`. The first name is the
sender's. A meaning of `-` is no reading and `?` a question back; `!` after a name makes a colour vote final.
"""

from pathlib import Path

import pytest

from werewolf.games.reading import read_colour_vote, read_name, read_signup

FILES = sorted(Path(__file__).with_name("cases").glob("*.txt"))


def signup(text, language, _names):
    return read_signup(text, language=language) or "-"


def name(text, language, names):
    found = read_name(text, names, sender=names[0], language=language)
    return "?" if len(found) > 1 else found[0] if found else "-"


def colour(text, _language, names):
    if (vote := read_colour_vote(text, names)) is None:
        return "-"
    return vote.candidates[0] + "!" * vote.final if len(vote.candidates) == 1 else "?"


READERS = {"signup": signup, "name": name, "colour": colour}


def readings(path):
    """Each case as (reader and language, message, what it means, how it is read)."""
    for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
        if line.startswith("## "):
            heading, _, roster = line[3:].partition(": ")
            reader, language = heading.split()
        else:
            meant, text = line.split(" | ", 1)
            yield heading, text, meant, READERS[reader](text.replace("\\n", "\n"), language, roster.split(", "))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_no_message_is_read_as_something_its_writer_did_not_mean(path):
    assert [(text, read) for _, text, meant, read in readings(path) if read not in (meant, "-", "?")] == []


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_nineteen_in_twenty_are_read_right_by_each_reader_in_each_language(path):
    cases = list(readings(path))
    for group in {heading for heading, *_ in cases}:
        own = [(text, meant, read) for heading, text, meant, read in cases if heading == group]
        missed = [case for case in own if case[1] != case[2]]
        assert len(missed) <= len(own) / 20, missed
