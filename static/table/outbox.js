// The commands for which the server has given no receipt. They go one at a time, and again after a broken line.
// Each is numbered, so that the server carries it out once however often it arrives.
const DOUBLE_TAP_MS = 1000;
const SLOW_MS = 1500;

export class Outbox {
  page = Math.floor(Math.random() * 2 ** 48);
  count = 0;
  waiting = [];
  lastTap = null;

  // A report is the page's own doing: its owner hears nothing of it.
  add(command, { isReport = false } = {}) {
    if (isReport && this.waiting.some((each) => each.command === command)) return;
    const at = performance.now();
    const isRepeat = this.lastTap?.command === command && at - this.lastTap.at < DOUBLE_TAP_MS;
    const entry = { command, at, isReport, number: ++this.count, repeats: isRepeat ? this.lastTap : null };
    if (!isReport) this.lastTap = entry;
    this.waiting.push(entry);
  }

  get next() {
    const [entry] = this.waiting;
    return entry && { type: "do", command: entry.command, page: this.page, number: entry.number };
  }

  get hasSlowTap() {
    return this.waiting.some((entry) => !entry.isReport && performance.now() - entry.at > SLOW_MS);
  }

  // Takes a receipt, and returns the refusal to show: none for the second half of a double tap that worked.
  settle({ type, number, text }) {
    if (this.waiting[0]?.number !== number) return null;
    const entry = this.waiting.shift();
    entry.hasWorked = type === "done" || Boolean(entry.repeats?.hasWorked);
    return entry.hasWorked || entry.isReport ? null : text;
  }
}
