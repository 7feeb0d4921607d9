// The socket to the table. It pings, and comes back by itself after sleep, a new network or a restart.
const PING_MS = 1000;
const FIRST_PINGS = 12;
const FIRST_PING_MS = 90;
const SILENCE_MS = 5000;
const RETRY_MS = 1000;

export class Connection {
  socket = null;
  isOpen = false;

  // `status` gives what to report with each ping; `onchange` hears when the line goes up or down.
  constructor(address, clock, { status, onmessage, onchange }) {
    Object.assign(this, { address, clock, status, onmessage, onchange });
    this.connect();
  }

  connect() {
    const socket = new WebSocket(this.address);
    this.socket = socket;
    this.pings = 0;
    this.unansweredSince = performance.now();
    socket.onopen = () => {
      this.isOpen = true;
      this.onchange();
      this.beat();
    };
    socket.onclose = () => this.drop();
    socket.onmessage = (event) => {
      const received = performance.now();
      const message = JSON.parse(event.data);
      this.unansweredSince = null;
      if (message.type === "pong") this.clock.measure(message.sent, message.now, received);
      this.onmessage(message);
    };
    this.after(PING_MS, () => this.beat());
  }

  after(milliseconds, next) {
    clearTimeout(this.timer);
    this.timer = setTimeout(next, milliseconds);
  }

  // A phone that changed network is never told that its socket is dead: silence is the only sign.
  beat() {
    if (this.unansweredSince !== null && performance.now() - this.unansweredSince > SILENCE_MS) return this.drop();
    this.ping();
    this.after(this.isOpen && ++this.pings < FIRST_PINGS ? FIRST_PING_MS : PING_MS, () => this.beat());
  }

  ping() {
    this.unansweredSince ??= performance.now();
    this.send({ type: "ping", ...this.status(), sent: performance.now() });
  }

  drop() {
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.isOpen = false;
    this.onchange();
    this.after(RETRY_MS, () => this.connect());
  }

  send(message) {
    if (this.isOpen) this.socket.send(JSON.stringify(message));
    return this.isOpen;
  }
}
