// Plays the table's sounds. All are fetched up front, so that no request betrays a trace.
import { Fates } from "./fates.js";

const TOO_LATE_MS = 250;
const SAMPLE_AFTER_MS = 100;
const HAND_OVER_MS = 600;
const CHECK_MS = 20;
const FADE_SECONDS = 2;

export class Speaker {
  context = null;
  buffers = null;
  cues = new Map();
  fates = new Fates();
  wind = null;
  onchange = () => {};

  // `report` hears what became of each cue: "played" or "missed".
  constructor(addresses, clock, report) {
    Object.assign(this, { addresses, clock, report });
    window.addEventListener("pagehide", () => this.cues.forEach((cue) => cue.abort()));
    this.loaded = this.load();
  }

  async load() {
    const decoder = new OfflineAudioContext(1, 1, 48000);
    const fetchSound = async ([name, address]) => {
      const response = await fetch(address);
      return [name, await decoder.decodeAudioData(await response.arrayBuffer())];
    };
    try {
      this.buffers = new Map(await Promise.all(Object.entries(this.addresses).map(fetchSound)));
      this.onchange();
    } catch {
      await new Promise((resolve) => setTimeout(resolve, 3000));
      await this.load();
    }
  }

  get isReady() {
    return this.buffers !== null && this.context?.state === "running" && !document.hidden;
  }

  // Must run inside a tap: browsers start sound no other way.
  async unlock() {
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    if (!this.context) {
      this.context = new AudioContext();
      this.context.onstatechange = () => this.onchange();
    }
    if (this.context.state !== "running") await this.context.resume();
  }

  source(name, destination = this.context.destination) {
    const source = new AudioBufferSourceNode(this.context, { buffer: this.buffers.get(name) });
    source.connect(destination);
    return source;
  }

  // The sound check plays as a cue does, so that a phone which passes it can play cues. Resolves to whether it did.
  async demonstrate(name) {
    await this.unlock();
    await this.loaded;
    return new Promise((resolve) => this.play(name, () => SAMPLE_AFTER_MS, resolve));
  }

  // The server sends a cue again after a reconnection, perhaps with a new time. It plays at most once.
  cue(id, sound, at) {
    if (this.fates.of(id)) return this.report(id, this.fates.of(id));
    const waiting = this.cues.get(id);
    if (waiting && !waiting.withdraw()) return;
    const done = (hasPlayed) => {
      this.cues.delete(id);
      this.fates.note(id, hasPlayed ? "played" : "missed");
      this.report(id, this.fates.of(id));
    };
    this.cues.set(id, this.play(sound, () => this.clock.millisecondsUntil(at), done));
  }

  // Plays a sound in `timeLeft()` milliseconds, and tells `done` whether it began.
  // It is handed to the audio clock late: that clock stops when the phone sleeps, and would play it on waking.
  play(sound, timeLeft, done) {
    let source, start, timer;
    const hasBegun = () => Boolean(source) && this.context.currentTime > start;
    const settle = (hasPlayed) => {
      clearTimeout(timer);
      done?.(hasPlayed);
      done = null;
    };
    const abort = () => {
      source?.stop();
      settle(hasBegun());
    };
    const watch = () => (hasBegun() ? settle(true) : (timer = setTimeout(watch, CHECK_MS)));
    const handOver = () => {
      if (!this.isReady || !(timeLeft() > -TOO_LATE_MS)) return settle(false);
      source = this.source(sound);
      start = Math.max(this.audioTimeIn(timeLeft()), this.context.currentTime);
      source.start(start);
      const interrupt = () => this.context.state === "running" || abort();
      this.context.addEventListener("statechange", interrupt);
      source.onended = () => this.context.removeEventListener("statechange", interrupt);
      watch();
    };
    const withdraw = () => {
      if (!source) clearTimeout(timer);
      return !source;
    };
    // A timer's delay is a 32-bit number, which a time long past would overflow.
    timer = setTimeout(handOver, Math.max(0, timeLeft() - HAND_OVER_MS));
    return { abort, withdraw };
  }

  // The output timestamp says what is leaving the speaker now, so the phone's own delay is allowed for.
  // It is checked against the audio clock, since Safari long divided it by the sample rate.
  audioTimeIn(milliseconds) {
    const { currentTime, outputLatency } = this.context;
    const { contextTime, performanceTime } = this.context.getOutputTimestamp?.() ?? {};
    const age = (performance.now() - performanceTime) / 1000;
    const isCredible = performanceTime > 0 && Math.abs(age) < 1 && Math.abs(contextTime - currentTime) < 1;
    return (isCredible ? contextTime + age : currentTime - (outputLatency ?? 0)) + milliseconds / 1000;
  }

  setWind(wanted) {
    const blowing = wanted && this.isReady;
    if (blowing === Boolean(this.wind)) return;
    const now = this.context.currentTime;
    if (blowing) {
      const level = new GainNode(this.context, { gain: 0 });
      level.connect(this.context.destination);
      level.gain.setTargetAtTime(1, now, FADE_SECONDS / 3);
      const source = this.source("wind", level);
      source.loop = true;
      // Each phone starts elsewhere in the loop, or the crickets would chirp as one.
      source.start(now, Math.random() * source.buffer.duration);
      this.wind = { source, level };
    } else {
      this.wind.level.gain.setTargetAtTime(0, now, FADE_SECONDS / 6);
      this.wind.source.stop(now + FADE_SECONDS);
      this.wind = null;
    }
  }
}

// Calls back when headphones or a speaker come or go, in the browsers that list them.
export function watchOutputs(changed) {
  const devices = navigator.mediaDevices;
  if (!devices?.enumerateDevices) return;
  const list = async () => {
    const outputs = (await devices.enumerateDevices()).filter((device) => device.kind === "audiooutput");
    return outputs.map((output) => `${output.deviceId} ${output.label}`).join();
  };
  let known = list();
  devices.addEventListener("devicechange", async () => {
    const before = known;
    known = list();
    if ((await before) !== (await known)) changed();
  });
}
