// The server's time, worked out from pings. The phone's own date is never used: it may be wrong, or jump.
const KEPT = 40;
const ENOUGH = 5;
// Wider than any error of a clock that is merely imprecise; only a phone that slept is further out.
const SLEPT_MS = 150;

export class Clock {
  samples = [];

  get isSet() {
    return this.samples.length >= ENOUGH;
  }

  // A ping that left at `sent` and came back at `received` bounds the offset from both sides.
  // The server's clock read `came` when it arrived and `left` when it was answered.
  measure(sent, came, left, received) {
    const sample = { most: came - sent, least: left - received };
    const stale = (old) => old.least > sample.most + SLEPT_MS || old.most < sample.least - SLEPT_MS;
    this.samples = this.samples.some(stale) ? [sample] : [...this.samples.slice(1 - KEPT), sample];
  }

  // The quickest way out and the quickest way back need not belong to the same ping.
  get offset() {
    const most = Math.min(...this.samples.map((sample) => sample.most));
    const least = Math.max(...this.samples.map((sample) => sample.least));
    return (most + least) / 2;
  }

  millisecondsUntil(serverTime) {
    return serverTime - this.offset - performance.now();
  }
}
