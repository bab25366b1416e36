// Controls that the curves follow while they move: sliders and the pen.
// The stage sees each as a "hand": { name, scene, stops(), held }.
import { describe, textBox } from "./controls.js";
import { attribute, element, updating, write } from "./dom.js";

const PLAY_SECONDS = 5;
const STRIDE = 32; // the first frames to be asked for are this many stops apart
const REST = 300; // a thumb that has been still for this long gets its own frame
const TRAIL = 8; // of a pen's positions, this many are asked for at once

export function slider(stage, { name, playable }, scene) {
  let stops = [], playing, sliding, resting;
  const label = element("span");
  const box = textBox((text) => stage.change({ [name]: text }));
  const range = element("input", { type: "range", min: 0, step: 1 });
  const play = element("button", { class: "button play", click: () => (playing ? hand.letGo() : start()) }, "Play");
  const node = element("div", { class: "control slider" }, label, box, ...(playable ? [play] : []), range);

  const nearest = () => [...stops.keys()].sort((a, b) => Math.abs(a - range.value) - Math.abs(b - range.value));
  const place = (at, text) => {
    if (Number(range.value) !== at) range.value = at;
    box.show(text);
    range.style.setProperty("--filled", `${(100 * range.value) / (Number(range.max) || 1)}%`);
    attribute(range, "aria-valuenow", Number.isFinite(Number(text)) ? Number(text) : null);
    attribute(range, "aria-valuetext", text);
  };
  // Until its own frame arrives, a dragged thumb takes the value of a nearby stop that has one.
  const moveTo = (at, rested = false) => {
    sliding = hand.held && !playing && !rested;
    const known = stage.known(hand);
    range.value = at;
    const shown = sliding && !known.has(stops[at]) ? nearest().slice(0, STRIDE + 1).find((i) => known.has(stops[i])) : at;
    clearTimeout(resting);
    if (shown !== at) resting = setTimeout(() => hand.held && moveTo(at, true), REST);
    place(at, stops[shown ?? at]);
    stage.move(hand, stops[shown ?? at]);
  };
  const hand = Object.assign(node, {
    name,
    scene,
    // The whole track, ever more finely. For arrow keys, those beside the thumb come first.
    stops() {
      if (playing) return stops.slice(Number(range.value));
      const isNext = (i) => !hand.held && range.matches(":focus") && Math.abs(i - range.value) <= 1;
      const fineness = (i) => (isNext(i) ? 0 : STRIDE / Math.min((i + STRIDE / 2) & -(i + STRIDE / 2), STRIDE));
      return nearest().sort((a, b) => fineness(a) - fineness(b)).map((i) => stops[i]);
    },
    refine: () => sliding && hand.held && moveTo(Number(range.value)),
    value: () => Number(stops[range.value]),
    follow: ([text, share]) => place(Math.round(share * range.max), text),
    grab: () => stage.grab(hand),
    letGo() {
      hand.held = playing = false;
      if (sliding) moveTo(Number(range.value));
      write(play, "Play");
      stage.letGo(hand);
    },
    moveNear(value) {
      const distances = stops.map((stop) => Math.abs(stop - value));
      moveTo(distances.indexOf(Math.min(...distances)));
    },
  });

  function start() {
    const run = (playing = {});
    let due = 0;
    write(play, "Pause");
    hand.grab();
    if (range.value === range.max) moveTo(0);
    requestAnimationFrame(function tick(now) {
      if (playing !== run) return;
      if (range.value === range.max || !node.isConnected || !hand.held) return hand.letGo();
      const pause = Math.min((1000 * PLAY_SECONDS) / stops.length, 500);
      if (now >= due && stage.isShown(hand)) {
        due = Math.max(due + pause, now + pause - 17);
        moveTo(Number(range.value) + 1);
      }
      requestAnimationFrame(tick);
    });
  }

  range.addEventListener("input", () => moveTo(Number(range.value)));
  range.addEventListener("pointerdown", hand.grab);
  for (const end of ["pointerup", "pointercancel", "change"]) {
    range.addEventListener(end, () => hand.held && hand.letGo());
  }
  for (const near of ["pointerenter", "focus"]) range.addEventListener(near, () => stage.approach(hand));

  return updating(node, (control) => {
    write(label, control.label);
    for (const input of [range, box]) {
      attribute(input, "aria-label", input === box ? `${control.label}, typed` : control.label);
      describe(input, control);
    }
    // A range that stretched for a typed value must not snap back under the hand.
    const settled = stage.sliding && (!control.tied || stage.sliding === name);
    if (!settled || !stops.includes(control.stops[control.at])) stops = control.stops;
    range.max = stops.length - 1;
    attribute(range, "aria-valuemin", stops[0]);
    attribute(range, "aria-valuemax", Number.isFinite(Number(stops.at(-1))) ? stops.at(-1) : stops.at(-2));
    place(stops.indexOf(control.stops[control.at]), control.text);
  });
}

// The field holds heights from 0 to 100. A pointer strokes them on the chart; keys edit one knot.
export function drawing(stage, { name }, scene) {
  let heights = [], chosen = 0, last, unsent = [], redrawing;
  const node = element("div", { class: "control pad", tabindex: 0, role: "slider", "aria-valuemin": 0, "aria-valuemax": 100 });
  const announce = () => {
    attribute(node, "aria-valuenow", heights[chosen] ?? 0);
    attribute(node, "aria-valuetext", `Point ${chosen + 1} of ${heights.length}, height ${heights[chosen]}`);
    redrawing ??= requestAnimationFrame(() => ((redrawing = null), stage.redraw()));
  };
  const report = () => {
    unsent = [heights.join(), ...unsent].slice(0, TRAIL);
    stage.move(hand, unsent[0]);
    announce();
  };
  const hand = Object.assign(node, {
    name,
    scene,
    stops: () => [heights.join(), ...unsent.splice(0)],
    knots: () => heights.map((height, i) => [i / (heights.length - 1), height / 100, i === chosen && node.matches(":focus")]),
    grab: () => ((last = null), stage.grab(hand)),
    letGo: () => stage.letGo(hand),
    stroke(across, up) {
      const [at, height] = [Math.round(across * (heights.length - 1)), 100 * up];
      const [from, before] = last ?? [at, height];
      for (let i = Math.min(from, at); i <= Math.max(from, at); i++) {
        heights[i] = Math.round(i === at ? height : before + ((height - before) * (i - from)) / (at - from));
      }
      last = [at, height];
      report();
    },
  });
  node.addEventListener("keydown", (event) => {
    const sideways = { ArrowLeft: -1, ArrowRight: 1, Home: -heights.length, End: heights.length }[event.key];
    const rise = { ArrowUp: 5, ArrowDown: -5, PageUp: 25, PageDown: -25 }[event.key];
    if (!sideways && !rise) return;
    event.preventDefault();
    const height = Math.min(Math.max(heights[chosen] + (rise ?? 0), 0), 100);
    chosen = Math.min(Math.max(chosen + (sideways ?? 0), 0), heights.length - 1);
    if (!rise && !event.shiftKey) return announce();
    heights[chosen] = height;
    report();
  });
  for (const turn of ["focus", "blur"]) node.addEventListener(turn, announce);
  return updating(node, (control) => {
    heights = control.text.split(",").map((height) => Number(height) || 0);
    chosen = Math.min(chosen, heights.length - 1);
    write(node, control.help);
    attribute(node, "aria-label", control.label);
    announce();
  });
}
