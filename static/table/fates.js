// Remembers through a reload which cues this phone has played or missed, so that none plays twice.
const KEY = "table-cues";
const KEPT = 100;

export class Fates {
  constructor() {
    try {
      this.known = new Map(JSON.parse(sessionStorage.getItem(KEY)));
    } catch {
      this.known = new Map();
    }
  }

  of(id) {
    return this.known.get(id);
  }

  note(id, fate) {
    this.known.set(id, fate);
    try {
      sessionStorage.setItem(KEY, JSON.stringify([...this.known].slice(-KEPT)));
    } catch {
      // A browser that refuses storage remembers until it reloads.
    }
  }
}
