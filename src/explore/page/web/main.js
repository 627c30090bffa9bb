// Builds the page from its data, and handles what concerns all of it: the layout, the theme and the shortcuts.
"use strict";

class Page {
  /** @type {Panel[]} */
  panels = [];

  constructor() {
    const source = /** @type {Source} */ (data("source"));
    this.stages = /** @type {Stage[]} */ (data("stages"));
    this.link = new Link(source);
    this.source = new SourceList(source, this.link);
    this.link.views.add(this.source);
    document.title = `${source.name} · miniclang`;
    byId("file").append(source.name);
    byId("status").append(source.status);
    byId("source").append(this.source.element);
    byId("split").addEventListener("click", () => this.toggleSplit());
    byId("theme").addEventListener("click", toggleTheme);
    document.addEventListener("keydown", (event) => this.press(event));
    this.addPanel(this.firstStage());
    const error = this.source.rows.findIndex((row) => row.style === "error");
    if (error >= 0) this.source.scrollTo(error);
  }

  /** The stage that the address names, as in `foo.html#graph`; or the IR; or the tree if errors left no IR. */
  firstStage() {
    const wanted = [location.hash.slice(1), /** @type {Content} */ (data("ir")).rows.length ? "ir" : "tree"];
    return wanted.map((id) => this.stages.findIndex((stage) => stage.id === id)).find((index) => index >= 0) ?? 0;
  }

  /** @param {number} stage */
  addPanel(stage) {
    const panel = new Panel(this.stages, this.link, () => this.colourSource());
    this.panels.push(panel);
    byId("source").parentElement?.append(panel.element);
    panel.show(stage);
  }

  colourSource() {
    this.source.colourLinesOf(this.panels.map((panel) => panel.rows));
  }

  toggleSplit() {
    const [second] = this.panels.splice(1);
    byId("split").ariaPressed = String(!second);
    if (!second) return this.addPanel(this.stages.findIndex((stage) => stage.id === "assembly"));
    second.close();
    second.element.remove();
    this.colourSource();
  }

  /** @param {KeyboardEvent} event */
  press({ key, target, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey || target instanceof HTMLSelectElement) return;
    const panel = this.panels.find((it) => it.element.contains(document.activeElement)) ?? this.panels[0];
    if (this.stages[Number(key) - 1]) panel.show(Number(key) - 1);
    else if (key === "s") this.toggleSplit();
    else if (key === "t") toggleTheme();
    else if (key === "?") byId("keys").togglePopover();
  }
}

/** Until this is called, the page follows the system's setting. */
function toggleTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

new Page();
