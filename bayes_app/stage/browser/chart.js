// Feeds Python's marks to a Vega view of the one Altair spec, and lets a pointer work on it.
import "./vega.js";
import { attribute, element, updating } from "./dom.js";
import { LAYERS, MARGIN, SPEC, STEPS } from "./shared.js";

const OPTIONS = { renderer: "svg", actions: false, tooltip: false, hover: false, defaultStyle: false };

function patch(spec) {
  // Marks and tick labels keep one order, whichever of them were replaced last.
  for (const mark of spec.marks) mark.sort = { field: "datum.mark" };
  for (const { encode } of spec.axes) {
    if (encode?.labels) encode.labels.update.zindex = { signal: "1 + datum.index" };
  }
  // Vega rewrites every clipping path in every frame, so the clipped marks share one.
  const drawn = (mark) => mark.marks?.[0] ?? mark;
  const clipped = spec.marks.filter((mark) => drawn(mark).clip);
  spec.marks = [{ type: "group", clip: true, marks: clipped }, ...spec.marks.filter((mark) => !clipped.includes(mark))];
  for (const mark of clipped) delete drawn(mark).clip;
  return spec;
}

let compiled; // the first chart turns Vega-Lite into Vega for all

async function embed(container) {
  const embedding = compiled
    ? window.vegaEmbed(container, await compiled, { ...OPTIONS, mode: "vega" })
    : window.vegaEmbed(container, { ...SPEC, autosize: "none" }, { ...OPTIONS, patch });
  compiled ??= embedding.then(({ vgSpec }) => vgSpec);
  return (await embedding).view;
}

// The rows of one mark, from its 16-bit coordinates.
function unpack([layer, role, packed], mark, signals) {
  const [bytes, columns] = [atob(packed), LAYERS[layer]];
  const rows = Array.from({ length: bytes.length / 2 / columns.length }, () => ({ role, mark }));
  let at = 0;
  for (const column of columns) {
    const [lo, hi] = [signals[`${column[0]}_lo`], signals[`${column[0]}_hi`]];
    for (const row of rows) {
      const steps = bytes.charCodeAt(at++) + 256 * bytes.charCodeAt(at++) - MARGIN;
      row[column] = lo + (steps / STEPS) * (hi - lo);
    }
  }
  return rows;
}

// Rows are changed in place where they can be, so that Vega keeps their elements.
function replace(changes, old, fresh) {
  const kept = old[0]?.role === fresh[0].role ? Math.min(old.length, fresh.length) : 0;
  for (let i = 0; i < kept; i++) {
    for (const key in fresh[i]) if (old[i][key] !== fresh[i][key]) changes.modify(old[i], key, fresh[i][key]);
  }
  changes.remove(old.slice(kept)).insert(fresh.slice(kept));
  return [...old.slice(0, kept), ...fresh.slice(kept)];
}

const share = (value) => Math.min(Math.max(value, 0), 1);

export function chart(stage) {
  const picture = element("div", { "aria-hidden": "true", style: "visibility: hidden" });
  const node = element("div", { role: "img" }, picture);
  const sent = {};
  let view, block, padding, size;

  // Vega takes changes only between runs, so those that come during one wait for its end.
  let running, waiting;
  async function draw() {
    if (running) return void (waiting = true);
    running = true;
    view ??= await embed(picture);
    if (!size) measure();
    for (const [name, value] of Object.entries({ ...block.signals, ...size })) view.signal(name, value);
    const { x_lo, x_hi, y_lo, y_hi } = block.signals;
    // Only what differs from the last frame is given to Vega.
    const feed = (name, items, rowsOf) => {
      const before = sent[name] ?? [];
      const changes = view.changeset();
      let changed = items.length < before.length;
      sent[name] = items.map((item, i) => {
        const stamp = `${x_lo} ${x_hi} ${y_lo} ${y_hi} ${item}`;
        if (before[i]?.stamp === stamp) return before[i];
        changed = true;
        return { stamp, rows: replace(changes, before[i]?.rows ?? [], rowsOf(item, i)) };
      });
      for (const { rows } of before.slice(items.length)) changes.remove(rows);
      if (changed) view.change(name, changes);
    };
    for (const layer of Object.keys(LAYERS)) {
      const marks = block.marks.filter(([name]) => name === layer);
      feed(layer, marks, (mark, i) => unpack(mark, i, block.signals));
    }
    feed("labels", block.labels, ([x, y, text, role, align], mark) => [{ x, y, text, role, align, mark }]);
    const [pen, from, to] = block.pen ?? [];
    const knots = stage.knots(pen).map(([across, ...rest]) => [from + across * (to - from), ...rest]);
    feed("pen", knots.filter(([x]) => x >= x_lo && x <= x_hi), ([x, up, chosen], mark) => [
      { x, y: y_lo + up * (y_hi - y_lo), size: chosen ? 200 : 25, mark },
    ]);
    await view.runAsync();
    attribute(picture, "style", null);
    running = false;
    if (waiting) (waiting = false), draw();
  }

  function measure() {
    const zoom = Number(getComputedStyle(node).getPropertyValue("--zoom")) || 1;
    const left = node.clientWidth < 500 ? 46 : 58;
    padding = { left: left * zoom, right: 20 * zoom, top: 28 * zoom, bottom: 44 * zoom };
    const width = Math.max(node.clientWidth - padding.left - padding.right, 10);
    const height = Math.max(node.clientHeight - padding.top - padding.bottom, 10);
    size = { zoom, padding, width, height };
    node.measured = `${node.clientWidth} ${node.clientHeight}`;
  }

  new ResizeObserver(() => {
    if (!node.isConnected || node.measured === `${node.clientWidth} ${node.clientHeight}`) return;
    size = null;
    draw();
  }).observe(node);

  // Where the pointer is, as shares of the plot's width and height.
  const place = ({ clientX, clientY }) => {
    const box = node.getBoundingClientRect();
    const across = (clientX - box.left - padding.left) / size.width;
    const up = 1 - (clientY - box.top - padding.top) / size.height;
    return [across, up].map(share);
  };
  node.addEventListener("pointerdown", (down) => {
    if (down.button || !size || !(block.pen || block.handles.length)) return;
    const { x_lo, x_hi } = block.signals;
    const value = (event) => x_lo + place(event)[0] * (x_hi - x_lo);
    const [pen, from, to] = block.pen ?? [];
    const hand = pen ? stage.control(pen) : stage.nearest(block.handles, value(down));
    if (!hand) return;
    const follow = (event) => (pen ? hand.stroke(share((value(event) - from) / (to - from)), place(event)[1]) : hand.moveNear(value(event)));
    node.setPointerCapture(down.pointerId);
    node.onpointermove = follow;
    node.onlostpointercapture = () => ((node.onpointermove = null), hand.letGo());
    hand.grab();
    follow(down);
  });

  node.redraw = draw;
  return updating(node, (next) => {
    block = next;
    const touch = block.pen ? "pen" : block.handles.length ? "handles" : "";
    attribute(node, "class", `chart ${block.size} ${touch}`);
    attribute(node, "aria-label", block.description);
    draw();
  });
}
