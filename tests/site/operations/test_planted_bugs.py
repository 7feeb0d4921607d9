"""Keeps the list of planted bugs in step with the code. Planting them takes too long for every run."""

import re

from tests.faults.planted_bugs import BUGS, ROOT, misplaced


def test_each_bug_has_its_one_place_in_the_code():
    assert misplaced(BUGS) == []


def test_each_fault_test_has_a_bug():
    code = "".join(file.read_text() for file in (ROOT / "tests/faults").glob("test_*.py"))
    parts = [part.partition("[")[0] for part in BUGS]
    names = re.findall(r"^def (test_\w+)", code, re.MULTILINE)
    assert names
    assert [name for name in names if not any(part in name for part in parts)] == []
