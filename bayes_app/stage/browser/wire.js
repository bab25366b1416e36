// Talking to Python: one request at a time, sent again if no reply comes.
const PATIENCE = 4000;

export class Wire {
  user = Math.floor(Math.random() * 1e9);
  number = this.user;
  waiting = null;

  ask(request) {
    this.waiting = { ...request, user: this.user, number: ++this.number };
    this.patience = PATIENCE;
    this.transmit();
  }

  transmit() {
    clearTimeout(this.timer);
    this.send(this.waiting);
    this.timer = setTimeout(() => this.isOpen() && this.transmit(), this.patience);
    this.patience = Math.min(2 * this.patience, 4 * PATIENCE);
  }

  // The request that a reply answers; null if it answers none.
  settle({ number }) {
    const request = this.waiting;
    // A run that nobody asked for, as after a reconnection, may have taken the request's place.
    if (request && number === null) this.transmit();
    if (request?.number !== number) return null;
    clearTimeout(this.timer);
    this.waiting = null;
    return request;
  }
}
