// The live stage. Python computes every frame; this shows the one under the hand, and commits
// the value when the hand lets go. It holds no statistics.
import { element, save } from "./dom.js";
import { Frames } from "./frames.js";
import { Layout } from "./layout.js";
import { Wire } from "./wire.js";

const KEY_PAUSE = 180; // a run of arrow keys is committed once
const styled = new Promise((resolve) => {
  const href = new URL("stage.css", import.meta.url).href;
  document.head.append(element("link", { rel: "stylesheet", href, load: resolve, error: resolve }));
});

export async function receive(parent, reply, send) {
  await styled;
  parent.stage ??= new Stage(parent);
  parent.stage.receive(reply, send);
}

class Stage {
  fields = {};
  dirty = false; // whether the fields have changed since they were last sent
  due = false; // whether they should be sent now
  sliding = ""; // the slider that made the last change
  files = []; // downloads that have yet to be asked for
  hand = null;
  frames = new Frames();
  wire = new Wire();
  layout = new Layout(this);

  constructor(parent) {
    parent.append(this.layout.root);
    this.wire.isOpen = () => parent.isConnected;
  }

  receive(reply, send) {
    this.wire.send = send;
    this.url = reply.url;
    const request = this.wire.settle(reply);
    if (request?.stops) this.frames.file(request, reply.sweep);
    const committing = this.wire.waiting && !this.wire.waiting.stops;
    if (!this.dirty && !committing) {
      if (reply.number === null) this.sliding = "";
      if (!reply.echo || !this.view) this.view = reply.view;
      this.fields = { ...this.view.fields };
      this.layout.show(this.view);
    } else if (request?.stops && this.sliding === request.moved) {
      if (this.hand.knots) this.trail(request.scene, reply.sweep.frames);
      this.hand.refine?.();
      this.paint();
    }
    if (request?.file) this.deliver(reply.file);
    this.pump();
  }

  deliver({ problems, blocks }) {
    blocks.forEach(save);
    if (problems.length) this.layout.draw("panel", { ...this.layout.scenes.panel.frame, problems });
  }

  // What controls and charts call.

  change(changes) {
    this.keepTied();
    for (const [name, text] of Object.entries(changes)) {
      if (text === null) delete this.fields[name];
      else this.fields[name] = text;
    }
    if (this.hand) this.hand.held = false;
    this.sliding = "";
    this.dirty = this.due = true;
    for (const scene of ["main", "panel"]) this.layout.dim(scene, true);
    this.pump();
  }

  open(page, fields) {
    this.jump = { page, fields };
    this.pump();
  }

  download(label) {
    this.files.push(label);
    this.layout.dim("panel", true);
    this.pump();
  }

  approach(hand) {
    if (!this.hand?.held && !this.dirty) this.take(hand);
    this.pump();
  }

  grab(hand) {
    if (this.hand) this.hand.held = false;
    this.take(hand);
    hand.held = true;
    this.pump();
  }

  move(hand, text) {
    if (this.hand !== hand || !hand.held) this.take(hand);
    if (this.sliding !== hand.name) this.keepTied();
    this.fields[hand.name] = text;
    this.sliding = hand.name;
    this.dirty = true;
    this.due = false;
    clearTimeout(this.pause);
    if (hand.held) {
      // A pointer may move several times between two pictures.
      this.soon ??= requestAnimationFrame(() => ((this.soon = null), hand.held && this.paint()));
    } else {
      this.pause = setTimeout(() => this.letGo(hand), KEY_PAUSE);
      this.paint();
    }
    this.pump();
  }

  letGo(hand) {
    clearTimeout(this.pause);
    hand.held = false;
    this.due = this.dirty;
    this.pump();
  }

  control(name) {
    return this.layout.root.querySelector(`[data-name="${name}"]`);
  }

  nearest(names, value) {
    const hands = names.map((name) => this.control(name)).filter(Boolean);
    return hands.sort((a, b) => Math.abs(a.value() - value) - Math.abs(b.value() - value))[0];
  }

  knots(name) {
    return (name && this.control(name)?.knots?.()) || [];
  }

  redraw() {
    this.layout.root.querySelector(".chart.pen")?.redraw();
  }

  known(hand) {
    return this.frames.of(hand.scene, this.fields, hand.name).frames;
  }

  isShown(hand) {
    return !this.dirty || Boolean(this.frameOf(hand.scene));
  }

  link() {
    return `${this.url}?${new URLSearchParams(this.fields)}`.replace(/\.$/, "%2E");
  }

  // Following the hand.

  take(hand) {
    this.hand = hand;
    const other = hand.scene === "main" ? "panel" : "main";
    this.live = [hand.scene, ...(other in this.view.scenes && this.layout.isInSight(other) ? [other] : [])];
  }

  frameOf(scene) {
    return this.frames.of(scene, this.fields, this.sliding).frames.get(this.fields[this.sliding]);
  }

  paint() {
    const [own] = this.live;
    const frame = this.frameOf(own);
    if (frame) this.layout.draw(own, frame);
    else this.layout.dim(own, true);
    for (const [name, thumb] of Object.entries(frame?.tied ?? {})) this.control(name)?.follow?.(thumb);

    // The other scene follows in the time that the hand's own leaves free.
    const other = own === "main" ? "panel" : "main";
    this.layout.dim(other, true);
    if (this.live.length < 2) return;
    this.later ??= setTimeout(() => {
      this.later = null;
      const next = this.dirty && this.sliding && this.frameOf(other);
      if (next) this.layout.draw(other, next);
    }, 90);
  }

  // A moving pen is always ahead of Python, so its last stretch is replayed, oldest frame first.
  trail(scene, frames) {
    cancelAnimationFrame(this.trailing);
    this.trailing = requestAnimationFrame(() => {
      if (!frames.length || !this.dirty || !this.hand.knots || this.frameOf(scene)) return;
      this.layout.draw(scene, frames.at(-1));
      this.trail(scene, frames.slice(0, -1));
    });
  }

  // A slider that was pushed along by another stays where it was pushed.
  keepTied() {
    const frame = this.sliding && this.frameOf(this.live[0]);
    for (const [name, [text]] of Object.entries(frame?.tied ?? {})) {
      if (name in this.fields) this.fields[name] = text;
    }
  }

  pump() {
    if (this.wire.waiting) return;
    const fields = { ...this.fields };
    if (this.jump) {
      this.wire.ask(this.jump);
      this.jump = null;
    } else if (this.due || this.files.length) {
      this.dirty = this.due = false;
      this.wire.ask({ fields, moved: this.sliding, file: this.files.shift() });
    } else if (this.hand?.isConnected) {
      const request = this.nextSweep(this.hand);
      if (request) this.wire.ask({ fields, moved: this.hand.name, ...request });
    }
  }

  nextSweep(hand) {
    const stops = hand.stops();
    const inUse = this.dirty && this.sliding === hand.name;
    for (const scene of this.live.filter((name, i) => name in this.view.scenes && (!i || inUse))) {
      const { frames, more } = this.frames.of(scene, this.fields, hand.name);
      const missing = stops.filter((stop) => !frames.has(stop));
      const needed = inUse && !frames.has(this.fields[hand.name]) && scene === hand.scene;
      if (needed) missing.unshift(this.fields[hand.name]);
      if (needed || (more && missing.length)) return { scene, stops: [...new Set(missing)], urgent: needed || !frames.size };
    }
  }
}
