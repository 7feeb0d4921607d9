// Plays the table's sounds. All are fetched up front, so that no request betrays a trace.
const TOO_LATE_SECONDS = 0.25;
const HAND_OVER_MS = 600;
const FADE_SECONDS = 2;

export class Speaker {
  context = null;
  buffers = null;
  cues = new Map();
  wind = null;
  onchange = () => {};

  constructor(addresses, clock) {
    this.addresses = addresses;
    this.clock = clock;
    this.load();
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
      setTimeout(() => this.load(), 3000);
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

  async demonstrate(name) {
    await this.unlock();
    if (this.buffers) this.source(name).start();
  }

  // The server sends a cue again after a reconnection; it plays once.
  cue(sound, at) {
    const key = `${sound} ${at}`;
    if (this.cues.has(key)) return;
    // Handed to the audio clock late: that clock stops when the phone sleeps, and would play the sound on waking.
    const wait = this.clock.millisecondsUntil(at) - HAND_OVER_MS;
    this.cues.set(key, setTimeout(() => this.schedule(sound, at), wait));
  }

  schedule(sound, at) {
    if (!this.isReady) return;
    const start = this.audioTimeOf(at);
    if (start < this.context.currentTime - TOO_LATE_SECONDS) return;
    const source = this.source(sound);
    source.start(Math.max(start, 0));
    this.context.addEventListener("statechange", () => source.stop(), { once: true });
  }

  // The output timestamp says what is leaving the speaker now, so the phone's own delay is allowed for.
  audioTimeOf(serverTime) {
    const seconds = this.clock.millisecondsUntil(serverTime) / 1000;
    const { contextTime, performanceTime } = this.context.getOutputTimestamp();
    const age = (performance.now() - performanceTime) / 1000;
    if (performanceTime > 0 && Math.abs(age) < 1) return contextTime + age + seconds;
    return this.context.currentTime - (this.context.outputLatency ?? 0) + seconds;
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
