// The line to the table: a socket, or polling while none can be opened.
// It pings, and comes back by itself after sleep, a new network or a restart.
const PING_MS = 1000;
const FIRST_PINGS = 12;
const FIRST_PING_MS = 90;
const SILENCE_MS = 5000;
const RETRY_MS = 1000;
const SLOWEST_RETRY_MS = 20000;

export class Connection {
  socket = null;
  poll = null; // the request that is under way
  isOnline = true;
  hasEnded = false;
  retryMs = RETRY_MS;
  shown = "";
  pings = 0;

  // `status` gives what to report with each ping; `onchange` hears when the line goes up or down.
  constructor({ socketAddress, pollAddress, token }, clock, outbox, { status, onmessage, onchange }) {
    Object.assign(this, { socketAddress, pollAddress, token, clock, outbox, status, onmessage, onchange });
    this.connect();
    this.beatIn(PING_MS);
  }

  get hasSocket() {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  connect() {
    if (this.hasEnded) return;
    try {
      this.socket = new WebSocket(this.socketAddress);
    } catch {
      return; // This browser will never allow one.
    }
    this.unansweredSince = performance.now();
    this.socket.onopen = () => {
      this.poll?.abort();
      Object.assign(this, { pings: 0, shown: "", retryMs: RETRY_MS, sentNumber: null });
      this.setOnline(true);
      this.beat();
      this.flush();
    };
    this.socket.onclose = () => this.drop();
    this.socket.onmessage = (event) => {
      this.unansweredSince = null;
      this.receive(JSON.parse(event.data), performance.now());
      this.flush();
    };
  }

  receive(message, received) {
    if (message.type === "pong") this.clock.measure(message.sent, message.came ?? message.now, message.now, received);
    if (message.digest) this.shown = message.digest;
    this.onmessage(message);
  }

  setOnline(isOnline) {
    this.isOnline = isOnline;
    this.onchange();
  }

  beatIn(milliseconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.beat(), milliseconds);
  }

  // A phone that changed network is never told that its socket is dead: silence is the only sign.
  beat() {
    if (this.hasEnded) return;
    if (this.socket && this.unansweredSince !== null && performance.now() - this.unansweredSince > SILENCE_MS) this.drop();
    this.ping();
    const isEager = this.hasSocket ? ++this.pings < FIRST_PINGS : this.isOnline && !this.clock.isSet;
    this.beatIn(isEager ? FIRST_PING_MS : PING_MS);
  }

  ping() {
    const ping = JSON.stringify({ type: "ping", ...this.status(), sent: performance.now() });
    if (this.hasSocket) {
      this.unansweredSince ??= performance.now();
      this.socket.send(ping);
    } else if (!this.poll && !this.hasEnded) {
      this.ask(ping);
    }
  }

  // Sends the outbox's next command, unless it is on its way.
  flush() {
    const tap = this.outbox.next;
    if (!tap) return;
    if (!this.hasSocket) return this.ping();
    if (tap.number !== this.sentNumber) this.socket.send(JSON.stringify(tap));
    this.sentNumber = tap.number;
  }

  async ask(ping) {
    const poll = (this.poll = new AbortController());
    const patience = setTimeout(() => poll.abort(), SILENCE_MS);
    const body = new URLSearchParams({ csrfmiddlewaretoken: this.token, ping, shown: this.shown });
    body.set("page", this.outbox.page);
    if (this.outbox.next) body.set("tap", JSON.stringify(this.outbox.next));
    const answer = await fetch(this.pollAddress, { method: "POST", body, signal: poll.signal })
      .then((response) => response.json())
      .catch(() => null);
    const received = performance.now();
    clearTimeout(patience);
    this.poll = null;
    if (this.hasSocket || this.hasEnded) return;
    this.setOnline(answer !== null);
    for (const message of answer?.messages ?? []) this.receive(message, received);
    if (answer) this.flush();
  }

  // While polling works, a socket is tried ever more rarely.
  drop() {
    if (this.hasSocket) this.setOnline(false);
    this.closeSocket();
    this.retryMs = this.isOnline ? Math.min(this.retryMs * 1.5, SLOWEST_RETRY_MS) : RETRY_MS;
    setTimeout(() => this.connect(), this.retryMs);
  }

  closeSocket() {
    if (!this.socket) return;
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = null;
  }

  end() {
    this.hasEnded = true;
    this.closeSocket();
  }
}
