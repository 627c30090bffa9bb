// The control-flow graph: the compiler has placed the boxes and arrows, and the boxes show rows of the IR.
"use strict";

/** A graph is shrunk to fit its pane, but no further than this. */
const SMALLEST_FIT = 0.7;

/** @implements {View} */
class GraphView {
  /** The sheet on show. */
  current = 0;
  /** The selected row of the IR, or -1. */
  cursor = -1;
  /** @type {Map<number, HTMLElement>} */
  drawn = new Map();

  /**
   * @param {Sheet[]} sheets
   * @param {Row[]} rows
   * @param {Link} link
   * @param {(sheet: number) => void} onTurn
   */
  constructor(sheets, rows, link, onTurn) {
    this.sheets = sheets;
    this.rows = rows;
    this.link = link;
    this.onTurn = onTurn;
    this.canvas = element("div", "canvas");
    this.viewport = element("div", "viewport", this.canvas);
    this.viewport.tabIndex = 0;
    this.viewport.setAttribute("aria-label", "Control-flow graph");
    this.caption = element("div", "caption");
    this.caption.ariaLive = "polite";
    this.element = element("div", "graph", this.viewport, this.zoomButtons(), this.caption);
    this.viewport.addEventListener("mouseleave", () => link.hover(null));
    this.viewport.addEventListener("keydown", (event) => this.press(event));
  }

  zoomButtons() {
    /** @type {[string, string, number][]} */
    const steps = [
      ["−", "Zoom out", 1 / 1.25],
      ["+", "Zoom in", 1.25],
    ];
    const buttons = steps.map(([sign, name, factor]) => {
      const button = element("button", "", sign);
      button.title = button.ariaLabel = name;
      button.addEventListener("click", () => (this.canvas.style.zoom = String(+this.canvas.style.zoom * factor)));
      return button;
    });
    return element("div", "zoom", ...buttons);
  }

  places() {
    return this.sheets.map(({ title }, index) => ({ name: title, open: () => this.turnTo(index) }));
  }

  /** @param {number} index */
  turnTo(index) {
    const { boxes, arrows } = this.sheets[index];
    const corners = boxes.map(({ frame: [x, y, width, height] }) => [x + width, y + height]);
    const points = [...corners, ...arrows.flatMap((arrow) => arrow.points)];
    const [width, height] = [0, 1].map((axis) => Math.max(...points.map((point) => point[axis])) + 24);
    this.current = index;
    this.drawn.clear();
    const picture = svgElement("svg", { width, height }, ...arrows.flatMap(arrowElements));
    this.canvas.replaceChildren(picture, ...boxes.map((box) => this.boxElement(box)));
    this.canvas.style.zoom = String(Math.max(SMALLEST_FIT, Math.min(1, this.viewport.clientWidth / width)));
    this.canvas.querySelector(".box")?.scrollIntoView({ block: "center", inline: "center" });
    this.setCursor(-1);
    this.onTurn(index);
    this.paint();
  }

  /** @param {Box} box */
  boxElement({ title, frame, rows, continues }) {
    const made = element(continues === null ? "div" : "button", "box");
    [made.style.left, made.style.top, made.style.width, made.style.height] = frame.map((length) => `${length}px`);
    if (continues !== null) {
      made.append(title);
      made.addEventListener("click", () => this.turnTo(this.current + continues));
    }
    for (let index = rows[0]; index < rows[1]; index++) {
      const { text, at } = this.rows[index];
      const content = index === rows[0] ? title : highlighted(text.trim(), "llvm");
      const row = element(
        "div",
        `row ${index === rows[0] ? "title" : ""} ${at ? this.link.colourOf(at) : ""}`,
        content,
      );
      row.addEventListener("mouseover", () => this.link.hover(this.link.focusOn(at, this)));
      row.addEventListener("click", () => this.moveTo(index === this.cursor ? -1 : index));
      this.drawn.set(index, row);
      made.append(row);
    }
    return made;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const rows = [...this.drawn.keys()];
    const place = cursorAfter(event.key, rows.indexOf(this.cursor), rows.length);
    if (place === undefined && event.key !== "Escape") return;
    this.moveTo(place === undefined ? -1 : rows[place]);
    event.preventDefault();
  }

  /** @param {number} index */
  moveTo(index) {
    this.setCursor(index);
    this.link.select(this.link.focusOn(this.rows[index]?.at, this));
    this.drawn.get(index)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /**
   * The caption has the whole of a line that its box cuts short.
   * @param {number} index
   */
  setCursor(index) {
    this.cursor = index;
    for (const [row, drawn] of this.drawn) drawn.ariaSelected = String(row === index);
    this.caption.replaceChildren();
    if (index < 0) return;
    const { text, note = "" } = this.rows[index];
    this.caption.append(element("div", "text", highlighted(text.trim(), "llvm")), noteElement(note));
  }

  /** @param {Focus} focus */
  reveal(focus) {
    const row = bestRow(this.rows, focus);
    // A function's header is the row before its first block.
    const holds = (/** @type {Box} */ { rows }) => rows[1] > 0 && rows[0] - 1 <= row && row < rows[1];
    const sheet = this.sheets.findIndex(({ boxes }) => boxes.some(holds));
    if (sheet >= 0 && sheet !== this.current) this.turnTo(sheet);
    this.setCursor(-1);
    this.drawn.get(row)?.scrollIntoView({ block: "center", inline: "nearest" });
  }

  paint() {
    for (const [index, drawn] of this.drawn) this.link.mark(drawn, this.rows[index].at);
  }
}

/** @param {Arrow} arrow */
function arrowElements({ label, points, middle }) {
  const [first, before, last] = [points[0], points[points.length - 2], points[points.length - 1]];
  // Each bend is rounded off between the middles of the stretches on its two sides.
  const bends = points.slice(1, -1).map(([x, y], index) => {
    const [nextX, nextY] = points[index + 2];
    return `Q ${x} ${y} ${(x + nextX) / 2} ${(y + nextY) / 2}`;
  });
  const kind = `${label === "true" || label === "false" ? `if-${label}` : ""} ${last[1] <= first[1] ? "back" : ""}`;
  const angle = (Math.atan2(last[1] - before[1], last[0] - before[0]) * 180) / Math.PI;
  return [
    svgElement("path", { class: `arrow ${kind}`, d: `M ${first} ${bends.join(" ")} L ${last}` }),
    svgElement("path", {
      class: `head ${kind}`,
      d: "M 0 0 l -9 -4 v 8 z",
      transform: `translate(${last}) rotate(${angle})`,
    }),
    svgElement("text", { class: kind, x: middle[0], y: middle[1] }, label),
  ];
}
