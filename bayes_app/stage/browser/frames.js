// Frames that Python computed for the stops of a slider, filed by everything else in the address.
const SWEEPS_KEPT = 12;

export class Frames {
  sweeps = new Map();

  of(scene, fields, name) {
    const others = Object.entries(fields).filter(([key]) => key !== name).sort();
    const key = JSON.stringify([scene, name, others]);
    const sweep = this.sweeps.get(key) ?? { frames: new Map(), more: true };
    this.sweeps.delete(key);
    this.sweeps.set(key, sweep);
    if (this.sweeps.size > SWEEPS_KEPT) this.sweeps.delete(this.sweeps.keys().next().value);
    return sweep;
  }

  file({ scene, fields, moved, stops }, { frames, more }) {
    const sweep = this.of(scene, fields, moved);
    if (sweep.frames.size > 500) sweep.frames.clear(); // a pen never returns to a stop
    frames.forEach((frame, i) => sweep.frames.set(stops[i], frame));
    sweep.more = more;
  }
}
