// Shows the blocks that Python made: paragraphs, tables, buttons and charts.
import { attribute, element, reconcile, repeat, updating, write } from "./dom.js";
import { chart } from "./chart.js";

export function showBlocks(parent, blocks, stage) {
  const keyOf = (block) => `${block.kind} ${block.tone ?? ""}`;
  reconcile(parent, blocks, keyOf, (block) => KINDS[block.kind](stage, block));
}

export function showButtons(parent, buttons, stage) {
  reconcile(parent, buttons, ({ page }) => Boolean(page), ({ page }) => {
    let current;
    const click = (event) => {
      if (page && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
      event.preventDefault();
      if (page) stage.open(current.page, current.fields);
      else if (current.file) stage.download(current.file);
      else stage.change(current.set);
    };
    const node = element(page ? "a" : "button", { class: "button", click });
    return updating(node, (button) => {
      current = button;
      write(node, button.label);
      attribute(node, "aria-pressed", button.on);
      attribute(node, "title", button.help);
      attribute(node, "href", page && `${button.page}?${new URLSearchParams(button.fields)}`);
    });
  });
}

export function buttons(stage) {
  const node = element("div", { role: "group" });
  return updating(node, (block) => {
    attribute(node, "class", `buttons ${block.tone ?? ""}`);
    attribute(node, "aria-label", block.label);
    showButtons(node, block.buttons, stage);
  });
}

function say(stage, { tone }) {
  const node = element(tone === "heading" ? "h2" : "p", {
    class: `say ${tone}`,
    role: tone === "alert" ? "alert" : null,
    "aria-live": tone === "result" ? "polite" : null,
    "aria-atomic": tone === "result" ? "true" : null,
  });
  return updating(node, ({ text }) => write(node, text));
}

function cell(tag, scope) {
  const node = element(tag, { scope });
  return updating(node, (text) => write(node, text));
}

function table() {
  const [head, body] = [element("tr"), element("tbody")];
  const grid = element("table", {}, element("thead", {}, head), body);
  const node = element("div", { class: "table", tabindex: 0, role: "group" }, grid);
  let roles;
  const row = () => {
    const line = element("tr");
    return updating(line, (texts, i) => {
      attribute(line, "data-role", roles[i]);
      let made = line.children.length;
      repeat(line, texts, () => (made++ ? cell("td") : cell("th", "row")));
    });
  };
  return updating(node, (block) => {
    roles = block.roles;
    attribute(node, "aria-label", block.caption);
    repeat(head, block.head, () => cell("th", "col"));
    repeat(body, block.rows, row);
  });
}

function shares() {
  const [bar, names] = [element("div", { class: "bar" }), element("div", { class: "names" })];
  const part = (fill) => () => {
    const node = element("span");
    return updating(node, ([text, share, role]) => {
      attribute(node, "data-role", role);
      if (fill) node.style.flexGrow = 1000 * share;
      else write(node, text);
    });
  };
  return updating(element("div", { class: "shares" }, bar, names), ({ parts }) => {
    repeat(bar, parts, part(true));
    repeat(names, parts, part(false));
  });
}

function columns(stage) {
  const node = element("div", { class: "columns" });
  const stack = () => {
    const inner = element("div", { class: "blocks" });
    return updating(inner, (blocks) => showBlocks(inner, blocks, stage));
  };
  return updating(node, ({ stacks }) => repeat(node, stacks, stack));
}

const KINDS = { say, table, shares, buttons, columns, chart };
