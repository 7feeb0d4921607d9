import shutil
import zipfile

import pytest

from tests.faults.sites import Site, rows_in

FILL = """
from datetime import UTC, datetime
from werewolf.accounts.actions import create_account
create_account("Żaneta", date_joined=datetime(2027, 3, 1, 20, 29, 59, 999999, UTC))
Picture.objects.create(webp=bytes(range(256)))
"""
NAMES = "print(*User.objects.values_list('username', flat=True))"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("original"))
    site.manage("migrate")
    site.evaluate(FILL)
    site.file = site.backup()
    return site


@pytest.fixture
def used_site(original, new_site):
    site = new_site()
    shutil.copytree(original.data, site.data)
    site.evaluate("User.objects.update(username='Bram')")
    return site


def test_a_backup_brings_back_every_row_and_the_key(original, new_site):
    site = new_site()
    with original.file.open("rb") as file:
        assert site.manage("restore", "-", stdin=file).returncode == 0
    assert rows_in(site.backup()) == rows_in(original.file)
    exact = "print(User.objects.get().date_joined.microsecond, Picture.objects.get().webp == bytes(range(256)))"
    assert site.evaluate(exact) == "999999 True"
    assert (site.data / "secret-key").read_text() == (original.data / "secret-key").read_text()
    assert original.file.stat().st_mode & 0o077 == 0


def test_restore_overwrites_only_when_asked(original, used_site):
    assert "--replace" in used_site.manage("restore", original.file).stderr
    assert used_site.evaluate(NAMES) == "Bram"
    used_site.manage("restore", "--replace", original.file)
    assert used_site.evaluate(NAMES) == "Żaneta"


def test_backup_overwrites_nothing(original):
    assert "already exists" in original.manage("backup", original.file).stderr


def test_a_damaged_file_changes_nothing(original, used_site, tmp_path):
    whole = original.file.read_bytes()
    inside_users = zipfile.ZipFile(original.file).getinfo("accounts_user.jsonl").header_offset + 120
    (tmp_path / "cut.zip").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "flipped.zip").write_bytes(whole[:inside_users] + b"oops" + whole[inside_users + 4 :])
    with zipfile.ZipFile(original.file) as source, zipfile.ZipFile(tmp_path / "dangling.zip", "w") as dangling:
        for name in source.namelist():
            dangling.writestr(name, source.read(name).replace(b'"account_id": 1', b'"account_id": 2'))
    before = rows_in(used_site.backup())
    for name in ("cut.zip", "flipped.zip", "dangling.zip"):
        done = used_site.manage("restore", "--replace", tmp_path / name)
        assert (done.returncode, done.stderr.endswith("Nothing was changed.\n")) == (1, True), done.stderr
    assert rows_in(used_site.backup()) == before


def test_a_backup_from_an_older_version_is_migrated(used_site, new_site):
    used_site.manage("migrate", "mfa", "0001")
    newer = new_site()
    assert newer.manage("restore", used_site.backup()).returncode == 0
    assert newer.manage("migrate", "--check").returncode == 0
    assert newer.evaluate(NAMES) == "Bram"
    assert "older" in newer.manage("restore", "--replace", used_site.backup()).stderr
