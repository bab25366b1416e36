// The page's skeleton, and the parts of a view that do not move with a slider.
import { showBlocks, showButtons } from "./blocks.js";
import { showControls } from "./controls.js";
import { attribute, element, write } from "./dom.js";

const div = (name, ...children) => element("div", { class: name }, ...children);
const group = (name, label) => element("div", { class: `buttons ${name}`, role: "group", "aria-label": label });

export class Layout {
  constructor(stage) {
    this.stage = stage;
    this.scenes = {};
    for (const name of ["lesson", "main", "panel"]) {
      this.scenes[name] = { controls: div(`controls of-${name}`), blocks: div(`blocks of-${name}`) };
    }
    const { lesson, main, panel } = this.scenes;
    main.rest = div("blocks of-main");
    this.title = element("h1");
    [this.lead, this.story, this.notice, this.hint] = ["lead", "story", "notice", "hint"].map((name) => element("p", { class: name }));
    this.examples = group("examples", "Examples");
    this.tabs = group("tabs", "Look closer");
    this.tools = group("tools", "Tools");
    this.copy = element("button", { class: "button", click: () => this.copyLink() }, "Copy link");
    this.present = element("button", { class: "button", click: () => stage.change({ present: this.presenting ? null : "1" }) });
    this.panel = div("panel", panel.controls, panel.blocks);
    this.root = div(
      "stage",
      div("top", div("titles", this.title, this.lead), div("buttons actions", this.tools, this.copy, this.present)),
      this.notice,
      div("lesson", lesson.blocks, lesson.controls),
      this.examples,
      div("work", div("side", main.controls, this.hint), main.blocks),
      div("body", main.rest, this.story, this.tabs, this.panel),
    );
    for (const turn of ["focusin", "pointerover"]) {
      main.controls.addEventListener(turn, ({ target }) => {
        const input = target.closest(".control")?.querySelector("[aria-description]");
        this.help(input?.getAttribute("aria-description"));
      });
    }
    main.controls.addEventListener("pointerleave", () => this.help());
  }

  help(text) {
    this.helping = text;
    write(this.hint, text ?? this.glossary);
  }

  show(view) {
    const { stage, root } = this;
    const opened = this.opened !== undefined && view.fields.panel && this.opened !== view.fields.panel;
    this.opened = view.fields.panel ?? "";
    this.presenting = view.present;
    this.glossary = view.hint;
    this.help(this.helping);
    attribute(root, "data-theme", getComputedStyle(root.parentElement).colorScheme);
    attribute(document.body, "data-presenting", view.present || null);
    attribute(document.body, "data-plain", !view.scenes.main.controls.length || null);
    attribute(root, "data-lesson", "lesson" in view.scenes || null);
    write(this.present, view.present ? "Stop presenting" : "Present");
    for (const part of ["title", "lead", "story", "notice"]) write(this[part], view[part]);
    for (const part of ["examples", "tabs", "tools"]) showButtons(this[part], view[part], stage);
    for (const [name, { controls }] of Object.entries(this.scenes)) {
      showControls(controls, view.scenes[name]?.controls ?? [], stage, name);
      this.draw(name, view.scenes[name]?.frame ?? { problems: [], blocks: [] });
    }
    // Streamlit's own widgets arrive a moment later, and the page is too short to scroll till then.
    if (opened) setTimeout(() => this.reveal(), 200);
  }

  draw(name, frame) {
    const scene = this.scenes[name];
    this.dim(name, false);
    if (scene.frame === frame) return;
    scene.frame = frame;
    const alerts = frame.problems.map((text) => ({ kind: "say", tone: "alert", text }));
    const blocks = [...alerts, ...frame.blocks];
    // On a phone the controls come between the main chart, with any buttons under it, and the rest.
    let cut = (scene.rest && blocks.findIndex(({ kind }) => kind === "chart" || kind === "columns") + 1) || blocks.length;
    if (blocks[cut]?.kind === "buttons") cut++;
    showBlocks(scene.blocks, blocks.slice(0, cut), this.stage);
    if (scene.rest) showBlocks(scene.rest, blocks.slice(cut), this.stage);
  }

  dim(name, stale) {
    const { blocks, rest } = this.scenes[name];
    const widgets = name === "panel" && document.querySelector(".st-key-widgets");
    for (const node of [blocks, rest, widgets]) if (node) attribute(node, "aria-busy", stale || null);
  }

  isInSight(name) {
    const { top, bottom } = this.scenes[name].blocks.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0) > 150;
  }

  reveal() {
    if (this.tabs.getBoundingClientRect().top > 0.5 * innerHeight) this.tabs.scrollIntoView({ block: "start" });
  }

  async copyLink() {
    const link = this.stage.link();
    try {
      await navigator.clipboard.writeText(link);
      write(this.copy, "Copied");
      setTimeout(() => write(this.copy, "Copy link"), 1500);
    } catch {
      this.stage.change({ panel: "share" }); // the clipboard is closed to us, so show the link
    }
  }
}
