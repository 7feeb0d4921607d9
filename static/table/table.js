// The live page. The server draws every screen; this adds the socket, the sounds, the timer and the gestures.
import { stayAwake } from "./awake.js";
import { holdCards } from "./cards.js";
import { Clock } from "./clock.js";
import { Connection } from "./connection.js";
import { show } from "./screen.js";
import { dragSeats } from "./seating.js";
import { Speaker, watchOutputs } from "./speaker.js";
import { ignoreDoubleTaps } from "./taps.js";

const element = (id) => document.getElementById(id);
const screen = element("screen");
const stage = () => screen.firstElementChild.dataset;
const clock = new Clock();
const speaker = new Speaker(JSON.parse(element("sounds").textContent), clock);
const isReady = () => speaker.isReady && clock.isSet;
let outputChanged = false;
let announced = null;
let refusalTimer = null;

const address = new URL(screen.dataset.socket, location.href);
address.protocol = address.protocol.replace("http", "ws");
const connection = new Connection(address, clock, {
  status: () => ({ ready: isReady() }),
  onchange: () => {
    element("offline").hidden = connection.isOpen;
  },
  onmessage: (message) => {
    if (message.type === "screen") showScreen(message.html);
    if (message.type === "sound") speaker.cue(message.sound, message.at);
    if (message.type === "refused") refuse(message.text);
    if (message.type === "gone") location.replace(screen.dataset.gone);
    if (outputChanged) outputChanged = !connection.send({ type: "do", command: "output_changed" });
    tick();
  },
});

function showScreen(html) {
  show(screen, html);
  const heading = screen.querySelector("h1").textContent;
  if (stage().moment === announced) return;
  if (announced !== null) window.scrollTo(0, 0);
  announced = stage().moment;
  element("announcer").textContent = heading;
  refuse("");
}

function refuse(text) {
  element("refusal").textContent = text;
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => element("refusal").replaceChildren(), 6000);
}

function act(command) {
  refuse("");
  if (!connection.send({ type: "do", command })) refuse(element("offline").dataset.unsent);
}

function tick() {
  element("asleep").hidden = !("sounds" in stage()) || speaker.isReady;
  speaker.setWind("wind" in stage());
  const timer = screen.querySelector("[data-until]");
  if (!timer || !clock.isSet) return;
  const seconds = Math.max(0, Math.ceil(clock.millisecondsUntil(Number(timer.dataset.until)) / 1000));
  timer.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

element("act").addEventListener("submit", (event) => {
  event.preventDefault();
  act(event.submitter.value);
});
document.addEventListener("click", (event) => {
  const sample = event.target.closest("[data-play]");
  if (sample) {
    sample.closest(".sound-check").toggleAttribute("data-is-heard", speaker.buffers !== null);
    speaker.demonstrate(sample.dataset.play);
  } else {
    speaker.unlock();
  }
  stayAwake();
});
document.addEventListener("visibilitychange", () => {
  connection.ping();
  stayAwake();
});
speaker.onchange = () => {
  connection.ping();
  tick();
};

document.documentElement.classList.add("live");
document.documentElement.classList.toggle("stays-awake", "wakeLock" in navigator);
holdCards(screen);
ignoreDoubleTaps(screen);
dragSeats(screen, (guest, other) => act(`move ${guest} ${other}`));
watchOutputs(() => (outputChanged = true));
setInterval(tick, 250);
