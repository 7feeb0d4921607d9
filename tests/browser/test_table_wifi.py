"""The table on a bad network. WEREWOLF_TEST_NIGHTS and WEREWOLF_TEST_SEEDS make the evening longer."""

import os
import random
import re
import shutil
import time
import wave
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest
from django.db import connections, transaction
from django.utils import timezone
from playwright.sync_api import Error, expect

from game_core import deal
from game_core.lots import seed_from
from game_core.rulesets.table import playback
from tests.browser.firefox import ScriptError, firefox_tab
from tests.browser.table_phones import Phone
from tests.browser.wifi import Wifi
from tests.faults.services import wait_for
from werewolf.table import joining, stages
from werewolf.table.commands import perform
from werewolf.table.context import TableContext
from werewolf.table.models import Guest, Table
from werewolf.table.words import SOUND_NAMES

NIGHTS = int(os.environ.get("WEREWOLF_TEST_NIGHTS", "2"))
SEEDS = range(int(os.environ.get("WEREWOLF_TEST_SEEDS", "1")))
ROLES = {"Anna": "seer", "Bert": "wolf", "Cas": "protector", "Dina": "villager", "Eef": "villager"}
RULES = dict.fromkeys(("trace_chance", "second_trace_chance", "owl_chance", "clink_chance", "mask_chance"), 1)
RULES |= {"pack_seconds": 5, "shortest_delay": 2, "longest_delay": 9, "fewest_noises": 6, "most_noises": 6}
RULES |= {"talk_seconds": 3600}  # so that no night begins before the test has looked at the last

# Knows nothing of the page's own books: it notes each sound given to the audio clock, unless stopped before its time.
MICROPHONE = """
const { start, stop } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function (when, ...rest) {
  Object.assign(this, { when, key: `heard ${Math.random()}` });
  if (!this.loop) sessionStorage.setItem(this.key, this.buffer.duration);
  return start.call(this, when, ...rest);
};
AudioBufferSourceNode.prototype.stop = function (...rest) {
  if (this.context.currentTime <= this.when) sessionStorage.removeItem(this.key);
  return stop.apply(this, rest);
};
"""
TAKE_RECORDING = """Object.keys(sessionStorage).filter(key => key.startsWith("heard "))
  .map(key => [Number(sessionStorage.getItem(key)), sessionStorage.removeItem(key)][0])"""
OLD_SAFARI = """
const stamp = AudioContext.prototype.getOutputTimestamp;
AudioContext.prototype.getOutputTimestamp = function () {
  const { contextTime, performanceTime } = stamp.call(this);
  return { contextTime: contextTime / this.sampleRate, performanceTime };
};
"""
READ_ENDING = """[...document.querySelectorAll("section.card")]
  .map(night => [...night.querySelectorAll(".sounds li > :last-child")].map(sound => sound.textContent))"""


def sound_of_length(seconds):
    def error(name):
        with wave.open(str(Path(__file__).parents[2] / f"static/table/sounds/{name}.wav")) as file:
            return abs(file.getnframes() / file.getframerate() - seconds)

    (name,) = [name for name in SOUND_NAMES if error(name) < 0.005]
    return str(SOUND_NAMES[name])


def state():
    return TableContext(Table.objects.get()).game.state


def in_own_thread(function):
    """Playwright holds this thread's event loop, and a change to a table needs one to tell the sockets."""

    def run(*arguments):
        with ThreadPoolExecutor(1) as thread:
            result = thread.submit(function, *arguments)
            thread.submit(connections.close_all)
            return result.result()

    return run


@in_own_thread
def do(name, *words):
    guest = Guest.objects.get(name=name)
    perform(guest.table_id, guest.id, " ".join(map(str, words)))


@pytest.fixture
def wifi(new_page, console_errors):
    network = Wifi()
    yield network
    network.close()


@pytest.fixture
def console_errors():
    """A browser complains of every connection that breaks, and nothing else is let off."""
    errors = []
    yield errors
    assert not [error for error in errors if not re.search(r"net::ERR_|WebSocket connection to", error)]


@pytest.fixture
def firefox():
    if not (shutil.which("firefox-esr") and shutil.which("pulseaudio")):
        pytest.skip("firefox-esr or pulseaudio is not on the PATH")
    with firefox_tab() as tab:
        yield tab


def press(page, selector):
    def is_pressed():
        with suppress(Error, ScriptError):  # between two pages
            return page.evaluate(f"[...document.querySelectorAll(`{selector}`)].map(each => each.click()).length")

    wait_for(is_pressed, selector)


def seat_everyone(pages, lines, monkeypatch, seed):
    """Those without a page are guests whose phones stay silent."""
    table, _key = joining.open_table("Host", site_address=lines["Anna"].url, address="")
    do("Host", "watch")
    for name in ROLES:
        if page := pages.get(name):
            page.add_init_script(MICROPHONE)
            page.goto(f"{lines[name].url}/table/{table.id}/")
            page.evaluate(f"document.getElementById('id_name').value = '{name}'")
            press(page, "#join button")
            press(page, ".live [data-play=clink]")
            check_sound(page, name)
        else:
            in_own_thread(partial(joining.join, address=""))(table.id, name)
        do(name, "sit")
    Table.objects.update(deck=dict(Counter(ROLES.values())), house_rules=RULES)
    fixed = dict(enumerate(ROLES.values()))
    monkeypatch.setattr(stages, "deal", lambda setup, _seed: deal(setup, seed_from(seed), fixed=fixed))
    do("Host", "start")
    for _ in range(5):
        do("Host", "stretch", Table.objects.get().moment)


def check_sound(page, name):
    def has_played():
        if page.evaluate("document.querySelector('[data-is-heard]') !== null"):
            return True
        press(page, "[data-play=clink]")
        return time.sleep(0.5)

    wait_for(has_played, f"{name}'s sound check")
    press(page, "[value=heard]")
    wait_for(lambda: Guest.objects.get(name=name).checked_sound, "the sound check")


@in_own_thread
@transaction.atomic
def begin_night():
    """The pack's victim is protected and nobody votes, so the game goes on for as long as the test likes."""
    table, host = Table.objects.select_for_update().get(), Guest.objects.get(name="Host")
    while state().step.id != "pack":
        Table.objects.update(deadline=timezone.now(), attended_at=timezone.now())
        stages.record_heartbeat(table.id, host.id, can_play_sound=False)
    for guest in Guest.objects.filter(name__in=("Anna", "Bert", "Cas")):
        perform(table.id, guest.id, f"tap {Table.objects.get().moment} 0 4")


def make_trouble(kind, wifi, pages, lot):
    if kind == "reload":
        page = lot.choice(list(pages.values()))
        page.reload()
        time.sleep(lot.uniform(0, 3))
        return press(page, ".live #asleep")
    if kind == "restart":
        wifi.stop_site()
    for line in wifi.lines:
        if kind == "cut":
            line.cut()
        elif kind == "delay":
            line.delay = lot.uniform(0.2, 1.5)
    if kind == "stall":
        lot.choice(wifi.lines).stall()
    time.sleep(lot.uniform(*{"restart": (6, 9), "stall": (3, 7)}.get(kind, (2, 3))))
    return wifi.mend()


@pytest.mark.parametrize("seed", SEEDS)
def test_the_ending_lists_exactly_the_sounds_that_played(wifi, new_page, firefox, monkeypatch, seed):
    pages = {"Anna": new_page(), "Bert": new_page(), "Cas": firefox}
    lines = {name: wifi.line(refuses_sockets=name == "Bert") for name in pages}
    pages["Bert"].add_init_script(OLD_SAFARI)
    seat_everyone(pages, lines, monkeypatch, seed)

    lot, troubles, nights = random.Random(seed), [], []

    def has_heard_enough():
        heard = [each for night in nights for each in night]
        return {name for name, sound in heard if sound != "Yawn"} == set(pages) and "Howl" in dict(map(reversed, heard))

    # A slow machine drops sounds, as it should. Calm nights then follow, so that silence cannot pass the test.
    while len(nights) < NIGHTS or not has_heard_enough():
        assert len(nights) < NIGHTS + 6, nights
        wait_for(lambda: sum(guest.is_ready(timezone.now()) for guest in Guest.objects.all()) == 3, "ready phones")
        for page in pages.values():
            page.evaluate(TAKE_RECORDING)
        begin_night()
        for _ in range(3 if len(nights) < NIGHTS else 0):
            troubles = troubles or lot.sample(["cut", "stall", "delay", "restart", "reload", "reload"], 6)
            time.sleep(lot.uniform(1, 4))
            make_trouble(troubles.pop(), wifi, pages, lot)
        wait_for(lambda: state().phase.is_day, "the day")
        wait_for(lambda: playback.SENT not in playback.fates(state()).values(), "every phone's report")
        recorded = {name: page.evaluate(TAKE_RECORDING) for name, page in pages.items()}
        nights.append(Counter((name, sound_of_length(each)) for name in pages for each in recorded[name]))

    do("Host", "stop")
    ending = wait_for(lambda: firefox.evaluate(READ_ENDING), "the ending")
    print(f"{len(nights)} nights: {Counter(playback.fates(state()).values())}")  # shown by pytest -s
    for heard, sentences in zip(nights, ending, strict=True):
        assert all(heard.pop((name, "Yawn"), 0) <= 1 for name in pages)
        assert Counter(re.match(r"(\w+) on (\w+)'s phone", each).group(2, 1) for each in sentences) == heard


@pytest.mark.parametrize("refuses_sockets", [False, True])
def test_a_tap_on_a_dead_line_is_owned_up_to_and_arrives_once(wifi, new_page, refuses_sockets):
    line, phone = wifi.line(refuses_sockets), Phone(new_page(), "Anna")
    phone.open_table(line.url)
    phone.page.locator(".live").wait_for()
    phone.press("Me")
    phone.page.locator(".chair.mine").wait_for()
    line.delay = 0.3
    phone.press("Add a bot")
    wait_for(lambda: Guest.objects.count() == 2, "the bot")
    line.stall()  # The receipt is held up, and then lost.
    phone.press("Add a bot")
    phone.page.get_by_text("Your tap has not arrived yet").wait_for()
    line.cut()
    line.mend()
    expect(phone.page.locator("#unsent")).to_be_hidden(timeout=60_000)
    expect(phone.circle()).to_have_count(3, timeout=60_000)
    assert Guest.objects.count() == 3
