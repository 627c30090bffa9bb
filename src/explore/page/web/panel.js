// A row of tabs, and under it the stage that is chosen.
"use strict";

class Panel {
  /** @type {View | null} */
  view = null;
  /** @type {Row[]} */
  rows = [];
  current = 0;

  /**
   * @param {Stage[]} stages
   * @param {Link} link
   * @param {() => void} onChange
   */
  constructor(stages, link, onChange) {
    this.stages = stages;
    this.link = link;
    this.onChange = onChange;
    this.tabs = stages.map((stage, index) => this.tabElement(stage, index));
    const tabList = element("nav", "tabs", ...this.tabs);
    tabList.setAttribute("role", "tablist");
    tabList.addEventListener("keydown", (event) => this.press(event));
    this.introduction = element("p");
    this.functions = element("select");
    this.functions.ariaLabel = "Go to a function";
    this.functions.addEventListener("change", () => this.view?.places()[this.functions.selectedIndex].open());
    this.body = element("div", "body");
    this.body.setAttribute("role", "tabpanel");
    const about = element("div", "about", this.introduction, this.functions);
    this.element = element("section", "panel", tabList, about, this.body);
  }

  /**
   * @param {Stage} stage
   * @param {number} index
   */
  tabElement(stage, index) {
    const tab = element("button", "", stage.title);
    tab.setAttribute("role", "tab");
    tab.title = `${stage.title} (${index + 1})`;
    tab.addEventListener("click", () => this.show(index));
    return tab;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const step = { ArrowLeft: this.tabs.length - 1, ArrowRight: 1 }[event.key];
    if (!step) return;
    this.show((this.current + step) % this.tabs.length);
    this.tabs[this.current].focus();
  }

  /** @param {number} index */
  show(index) {
    const stage = this.stages[index];
    const content = /** @type {Content} */ (data(stage.id));
    const hadFocus = this.body.contains(document.activeElement);
    this.close();
    this.current = index;
    this.tabs.forEach((tab, other) => {
      tab.ariaSelected = String(other === index);
      tab.tabIndex = other === index ? 0 : -1;
    });
    this.introduction.replaceChildren(`${stage.introduction} `, element("code", "", stage.options));
    this.body.replaceChildren(...(content.message ? [element("p", "message", content.message)] : []));
    this.open(stage, content);
    if (hadFocus) this.body.querySelector(/** @type {"div"} */ ("[tabindex]"))?.focus();
    this.onChange();
  }

  /**
   * @param {Stage} stage
   * @param {Content} content
   */
  open(stage, { rows, sheets }) {
    this.rows = sheets.length ? /** @type {Content} */ (data("ir")).rows : rows;
    const view = sheets.length
      ? new GraphView(sheets, this.rows, this.link, (sheet) => (this.functions.selectedIndex = sheet))
      : new List(rows, stage.syntax, this.link, stage.title);
    this.view = view;
    this.functions.replaceChildren();
    for (const { name } of view.places()) this.functions.append(new Option(name));
    this.functions.hidden = this.functions.length < 2;
    this.body.append(view.element);
    this.link.views.add(view);
    if (view instanceof GraphView) view.turnTo(0);
    else view.draw();
    if (this.link.selected) view.reveal(this.link.selected);
  }

  close() {
    if (this.view) this.link.views.delete(this.view);
  }
}
