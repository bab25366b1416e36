// Shows the controls that Python described. Each reports text; Python decides what it means.
import { buttons } from "./blocks.js";
import { attribute, element, reconcile, repeat, updating, write } from "./dom.js";
import { drawing, slider } from "./hands.js";
import { CELL_COMMA } from "./shared.js";

export function showControls(parent, controls, stage, scene) {
  const keyOf = (control) => `${control.kind} ${control.name ?? ""}`;
  reconcile(parent, controls, keyOf, (control) => {
    const node = (KINDS[control.kind] ?? typed)(stage, control, scene);
    if (control.name) node.dataset.name = control.name;
    return node;
  });
}

export function describe(input, { help, bad }) {
  attribute(input, "aria-description", help);
  attribute(input, "aria-invalid", bad ? "true" : null);
}

// A typed box. What is being typed in it is never overwritten by a reply.
export function textBox(report) {
  const box = element("input", { type: "text", autocomplete: "off", spellcheck: "false", autocapitalize: "off" });
  box.addEventListener("input", () => (box.edited = true));
  box.addEventListener("blur", () => (box.edited = false));
  box.addEventListener("change", () => ((box.edited = false), report(box.value)));
  box.show = (text) => box.edited || box.value === text || (box.value = text);
  return box;
}

function labelled(kind, input, show) {
  const label = element("span");
  return updating(element("label", { class: `control ${kind}` }, label, input), (control) => {
    write(label, control.label);
    attribute(input, "aria-label", control.label);
    describe(input, control);
    show(control);
  });
}

function typed(stage, { kind, name }) {
  const box = textBox((text) => stage.change({ [name]: text }));
  return labelled(kind, box, ({ text }) => box.show(text));
}

function choice(stage) {
  let options;
  const select = element("select", { change: () => stage.change(options[select.selectedIndex].set) });
  const option = () => {
    const node = element("option");
    return updating(node, ({ text, label }) => ((node.value = text), write(node, label)));
  };
  return labelled("choice", select, (control) => {
    options = control.options;
    repeat(select, options, option);
    select.value = control.text;
  });
}

function heading(stage) {
  const [title, beside] = [element("h2"), buttons(stage)];
  return updating(element("div", { class: "control heading" }, title, beside), (control) => {
    write(title, control.label);
    attribute(title, "data-role", control.role);
    beside.update(control);
  });
}

// Each column is one field, its cells joined by commas.
function table(stage) {
  let columns, rows, noun;
  const report = () => {
    const joined = (c) => rows.map((row) => row[c].replaceAll(",", CELL_COMMA) || " ").join(",");
    stage.change(Object.fromEntries(columns.map(({ name }, c) => [name, joined(c)])));
  };
  const row = () => {
    let at;
    const number = element("span");
    const boxes = columns.map((_, c) => textBox((text) => ((rows[at][c] = text), report())));
    const remove = element("button", { class: "button", click: () => (rows.splice(at, 1), show(), report()) }, "×");
    return updating(element("div", { class: "row" }, number, ...boxes, remove), (cells, i) => {
      at = i;
      write(number, `${i + 1}`);
      attribute(remove, "aria-label", `Remove ${noun} ${i + 1}`);
      boxes.forEach((box, c) => {
        box.show(cells[c]);
        attribute(box, "aria-label", `${columns[c].label}, ${noun} ${i + 1}`);
      });
    });
  };
  const show = () => repeat(body, rows, row);
  const add = element("button", { class: "button" });
  add.addEventListener("click", () => {
    rows.push(rows.length ? [...rows.at(-1)] : columns.map(() => "1"));
    show();
    report();
    body.lastChild.querySelector("input").focus();
  });
  const [head, body] = [element("div", { class: "row head" }), element("div", { class: "rows" })];
  return updating(element("div", { class: "control grid" }, head, body, add), (control) => {
    ({ columns, label: noun } = control);
    const cells = columns.map(({ text }) => (text ? text.split(",") : []));
    rows = Array.from({ length: Math.max(...cells.map(({ length }) => length)) }, (_, i) =>
      cells.map((column) => (column[i] ?? "").trim().replaceAll(CELL_COMMA, ",")),
    );
    head.replaceChildren(...["", ...columns.map(({ label }) => label)].map((text) => element("span", {}, text)));
    write(add, `Add a ${noun}`);
    show();
  });
}

const KINDS = { slider, drawing, choice, heading, table, buttons };
