// The live page. The server draws every screen; this adds the socket, the sounds, the timer and the gestures.
import { stayAwake } from "./awake.js";
import { holdCards } from "./cards.js";
import { Clock } from "./clock.js";
import { Connection } from "./connection.js";
import { orientation } from "./orientation.js";
import { Outbox } from "./outbox.js";
import { show } from "./screen.js";
import { dragSeats } from "./seating.js";
import { Speaker, watchOutputs } from "./speaker.js";
import { ignoreDoubleTaps } from "./taps.js";

const element = (id) => document.getElementById(id);
const screen = element("screen");
const stage = () => screen.firstElementChild.dataset;
const clock = new Clock();
const outbox = new Outbox();
const speaker = new Speaker(JSON.parse(element("sounds").textContent), clock, (id, fate) => report(`${fate} ${id}`));
const isReady = () => speaker.isReady && clock.isSet;
let announced = null;
let refusalTimer = null;

const line = {
  socketAddress: new URL(screen.dataset.socket, location.href).href.replace("http", "ws"),
  pollAddress: screen.dataset.poll,
  token: element("act").elements.csrfmiddlewaretoken.value,
};
const connection = new Connection(line, clock, outbox, {
  status: () => ({ ready: isReady() }),
  onchange: () => {
    element("offline").hidden = connection.isOnline;
  },
  onmessage: (message) => {
    if (message.type === "screen") showScreen(message.html);
    if (message.type === "sound") speaker.cue(message.id, message.sound, message.at);
    if (message.type === "done" || message.type === "refused") {
      const refusal = outbox.settle(message);
      if (refusal) refuse(refusal);
    }
    if (message.type === "gone") {
      connection.end();
      location.replace(location.pathname); // The page says why.
    }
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
}

function refuse(text) {
  element("refusal").textContent = text;
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => element("refusal").replaceChildren(), 6000);
}

function act(command) {
  refuse("");
  outbox.add(command);
  connection.flush();
}

function report(command) {
  outbox.add(command, { isReport: true });
  connection.flush();
}

function tick() {
  element("asleep").hidden = !("sounds" in stage()) || speaker.isReady;
  element("unsent").hidden = !outbox.hasSlowTap;
  element("face-up").hidden = !("faceDown" in stage()) || orientation.isFaceDown !== false;
  speaker.setWind("wind" in stage());
  const timer = screen.querySelector("[data-until]");
  if (!timer || !clock.isSet) return;
  const seconds = Math.max(0, Math.ceil(clock.millisecondsUntil(Number(timer.dataset.until)) / 1000));
  timer.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

element("act").addEventListener("submit", (event) => {
  // Leaving goes as a plain form, whose answer takes the key away.
  if (event.submitter.value === "leave" && connection.isOnline) return connection.end();
  event.preventDefault();
  act(event.submitter.value);
});
document.addEventListener("click", (event) => {
  const sample = event.target.closest("[data-play]");
  if (sample) {
    const check = sample.closest(".sound-check");
    speaker.demonstrate(sample.dataset.play).then((hasPlayed) => hasPlayed && check.toggleAttribute("data-is-heard", true));
  } else {
    speaker.unlock();
  }
  stayAwake();
});
document.addEventListener("visibilitychange", () => {
  connection.ping();
  stayAwake();
});
window.addEventListener("pageshow", (event) => event.persisted && connection.hasEnded && location.reload());
speaker.onchange = () => {
  connection.ping();
  tick();
};

document.documentElement.classList.add("live");
document.documentElement.classList.toggle("stays-awake", "wakeLock" in navigator);
holdCards(screen);
ignoreDoubleTaps(screen);
dragSeats(screen, (guest, other) => act(`move ${guest} ${other}`));
watchOutputs(() => report("output_changed"));
setInterval(tick, 250);
