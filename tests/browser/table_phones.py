"""Phones at a live table, for the browser tests and the benchmark of the yawn."""

import re

from playwright.sync_api import expect

from tests.faults.services import PATIENCE

# Notes every sound that is really handed to the audio clock, and when it will leave the speaker, in true time.
# It reports through the console: `page.evaluate` counts as a tap, and would unlock the sound by itself.
MICROPHONE = """
const origin = performance.timeOrigin;
const trueStamp = AudioContext.prototype.getOutputTimestamp, start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when = 0, ...rest) {
  const stamp = trueStamp.call(this.context);
  const at = origin + stamp.performanceTime + (Math.max(when, this.context.currentTime) - stamp.contextTime) * 1000;
  console.debug(`played ${this.buffer.duration.toFixed(1)} ${this.context.state} ${when > 0} ${at}`);
  return start.call(this, when, ...rest);
};
"""
BY_LENGTH = {"3.0": "wolf", "2.3": "yawn", "6.0": "wind", "1.8": "owl", "1.2": "clink", "1.6": "bubble"}


class Phone:
    def __init__(self, page, name):
        self.page, self.name = page, name
        self.played = []  # the sounds that were scheduled on a running audio clock, each with its time
        page.set_default_timeout(PATIENCE * 1000)
        page.emulate_media(reduced_motion="reduce")  # Every tap would wait for an animation to end.
        page.add_init_script(MICROPHONE)
        page.on("console", self._listen)

    def _listen(self, message):
        if found := re.fullmatch(r"played (\S+) running true (\S+)", message.text):
            self.played.append((BY_LENGTH.get(found[1], "noise"), float(found[2])))

    def times_of(self, sound):
        return [at for name, at in self.played if name == sound]

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self._tap(self.button(name))

    def _tap(self, target):
        # A test is quicker than a finger. A click beside the button keeps two presses from being one double tap.
        target.locator("..").dispatch_event("click")
        target.tap()

    def open_table(self, site):
        self.page.goto(f"{site}/table/")
        self.page.get_by_label("Your name").fill(self.name)
        self.press("Open a new table")
        return self.page.locator(".code").inner_text()

    def join(self, site, code):
        self.page.goto(f"{site}/table/")
        self.page.get_by_label("The table's code").fill(code.lower())
        self.press("Find the table")
        self.page.get_by_role("heading", name="'s table").wait_for()
        self.page.get_by_label("Your name").fill(self.name)
        self.press("Take a seat")

    def sit_down(self):
        self.press("Me")
        expect(self.page.locator(".chair.mine")).to_be_visible()

    def check_sound(self):
        self.press("Howl")
        self.press("I heard it")
        expect(self.button("I heard it")).to_have_count(0)
        self.played.clear()

    def chair(self, name):
        return self.page.locator(".chair", has=self.page.get_by_text(name, exact=True))

    def circle(self):
        return self.page.locator(".chair bdi")

    def choose(self, name):
        self.page.locator("button.chair").first.wait_for()
        self._tap(self.chair(name))
        expect(self.chair(name)).to_have_attribute("aria-pressed", "true")

    def wait_for(self, stage):
        self.page.locator(f"#stage-{stage}").wait_for()

    def read_card(self):
        face = self.page.locator(".secret .face")
        expect(face).to_have_css("opacity", "0")
        self.page.locator(".secret").hover()
        self.page.mouse.down()
        expect(face).to_have_css("opacity", "1")
        text = face.inner_text()
        self.page.mouse.up()
        expect(face).to_have_css("opacity", "0")
        return text
