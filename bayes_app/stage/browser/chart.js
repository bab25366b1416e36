// Feeds Python's marks to a Vega view of the one Altair spec, and lets a pointer work on it.
import "./vega.js";
import { attribute, element, updating } from "./dom.js";
import { LAYERS, MARGIN, SPEC, STEPS } from "./shared.js";

const OPTIONS = { renderer: "svg", actions: false, tooltip: false, hover: false, defaultStyle: false };
let compiled; // the first chart turns Vega-Lite into Vega for all

async function embed(container) {
  const embedding = compiled
    ? window.vegaEmbed(container, await compiled, { ...OPTIONS, mode: "vega" })
    : window.vegaEmbed(container, { ...SPEC, autosize: "none" }, OPTIONS);
  compiled ??= embedding.then(({ vgSpec }) => vgSpec);
  return (await embedding).view;
}

function unpack(marks, columns, signals) {
  const rows = [];
  marks.forEach(([, role, packed], mark) => {
    const bytes = atob(packed);
    const count = bytes.length / 2 / columns.length;
    const first = rows.length;
    for (let i = 0; i < count; i++) rows.push({ role, mark });
    columns.forEach((column, c) => {
      const [lo, hi] = [signals[`${column[0]}_lo`], signals[`${column[0]}_hi`]];
      for (let i = 0, at = 2 * c * count; i < count; i++, at += 2) {
        const steps = bytes.charCodeAt(at) + 256 * bytes.charCodeAt(at + 1) - MARGIN;
        rows[first + i][column] = lo + (steps / STEPS) * (hi - lo);
      }
    });
  });
  return rows;
}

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
    const feed = (name, source, rows) => {
      const stamp = source.length ? `${x_lo} ${x_hi} ${y_lo} ${y_hi} ${source}` : "";
      if (sent[name] !== stamp) view.data(name, rows());
      sent[name] = stamp;
    };
    for (const [layer, columns] of Object.entries(LAYERS)) {
      const marks = block.marks.filter(([name]) => name === layer);
      feed(layer, marks, () => unpack(marks, columns, block.signals));
    }
    feed("labels", block.labels, () => block.labels.map(([x, y, text, role, align]) => ({ x, y, text, role, align })));
    const knots = stage.knots(block.pen);
    feed("pen", knots, () =>
      knots.map(([across, up, chosen]) => ({
        x: x_lo + across * (x_hi - x_lo),
        y: y_lo + up * (y_hi - y_lo),
        size: chosen ? 200 : 25,
      })),
    );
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
    return [across, up].map((share) => Math.min(Math.max(share, 0), 1));
  };
  node.addEventListener("pointerdown", (down) => {
    if (down.button || !size || !(block.pen || block.handles.length)) return;
    const { x_lo, x_hi } = block.signals;
    const value = (event) => x_lo + place(event)[0] * (x_hi - x_lo);
    const hand = block.pen ? stage.control(block.pen) : stage.nearest(block.handles, value(down));
    if (!hand) return;
    const follow = (event) => (block.pen ? hand.stroke(...place(event)) : hand.moveNear(value(event)));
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
