// A scrolling list of rows that fold. A long one keeps only the rows near the viewport in the document.
"use strict";

/** As `page.css` sets it. */
const ROW_HEIGHT = 20;

/** A list of up to this many rows is drawn whole, so that the browser can search and copy it. */
const DRAWN_WHOLE = 1000;

/** How many rows are drawn beyond each edge of the viewport. */
const MARGIN_ROWS = 40;

/** @implements {View} */
class List {
  /** The selected row, or -1. */
  cursor = -1;
  /** @type {number[]} The rows that no fold hides. */
  shown = [];
  /** @type {Map<number, HTMLElement>} The rows that are in the document. */
  drawn = new Map();
  /** @type {Extent} Their places in `shown`. */
  window = [0, 0];

  /**
   * @param {Row[]} rows
   * @param {Syntax} syntax
   * @param {Link} link
   * @param {string} name
   */
  constructor(rows, syntax, link, name) {
    this.rows = rows;
    this.syntax = syntax;
    this.link = link;
    this.sheet = element("div", "rows");
    this.element = element("div", `list ${syntax}`, this.sheet);
    this.element.tabIndex = 0;
    this.element.setAttribute("role", "tree");
    this.element.setAttribute("aria-label", name);
    this.listen();
    this.unfold();
  }

  listen() {
    const list = this.element;
    list.addEventListener("scroll", () => this.drawIfMoved());
    new ResizeObserver(() => this.drawIfMoved()).observe(list);
    list.addEventListener("mouseover", (event) => this.link.hover(this.focusOf(this.rowUnder(event))));
    list.addEventListener("mouseleave", () => this.link.hover(null));
    list.addEventListener("click", (event) => this.click(event));
    list.addEventListener("keydown", (event) => this.press(event));
  }

  /** @param {Event} event */
  rowUnder(event) {
    const row = event.target instanceof Element ? event.target.closest(".row") : null;
    return row instanceof HTMLElement ? Number(row.dataset.index) : -1;
  }

  /** @param {number} index */
  focusOf(index) {
    return this.link.focusOn(this.rows[index]?.at, this);
  }

  /** @param {MouseEvent} event */
  click(event) {
    const index = this.rowUnder(event);
    // Dragging over text is for copying it.
    if (index < 0 || getSelection()?.isCollapsed === false) return;
    const isOnTwist = event.target instanceof Element && event.target.matches(".twist");
    if (this.holdsRows(index) && (isOnTwist || this.rows[index].style)) this.fold(index, !this.rows[index].closed);
    else this.moveTo(index === this.cursor ? -1 : index);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const place = cursorAfter(event.key, this.placeOfCursor(), this.shown.length);
    const closes = { ArrowLeft: true, ArrowRight: false, Enter: !this.rows[this.cursor]?.closed }[event.key];
    if (place !== undefined) this.moveTo(this.shown[place]);
    else if (event.key === "Escape") this.moveTo(-1);
    else if (closes !== undefined && this.holdsRows(this.cursor)) this.fold(this.cursor, closes);
    else return;
    event.preventDefault();
  }

  /** With no row selected, the keys start from what another pane has selected, or else from the top of the viewport. */
  placeOfCursor() {
    if (this.cursor >= 0) return lastAtMost(this.shown, this.cursor);
    const linked = this.link.selected ? bestRow(this.rows, this.link.selected) : -1;
    return (linked >= 0 ? lastAtMost(this.shown, linked) : Math.ceil(this.element.scrollTop / ROW_HEIGHT)) - 1;
  }

  /** @param {number} index */
  moveTo(index) {
    this.cursor = index;
    if (index >= 0 && !this.drawn.has(index)) this.scrollTo(index);
    this.link.select(this.focusOf(index));
    this.draw();
    this.sheet.querySelector(".card")?.scrollIntoView({ block: "nearest" });
    this.drawn.get(index)?.firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} index */
  holdsRows(index) {
    return index >= 0 && (this.rows[index + 1]?.depth ?? 0) > (this.rows[index].depth ?? 0);
  }

  /**
   * @param {number} index
   * @param {boolean} closed
   */
  fold(index, closed) {
    this.rows[index].closed = closed;
    this.unfold();
    this.draw();
  }

  /** Works out which rows are shown. */
  unfold() {
    this.shown = [];
    let hiddenBelow = Infinity;
    this.rows.forEach(({ depth = 0, closed }, index) => {
      if (depth > hiddenBelow) return;
      hiddenBelow = closed ? depth : Infinity;
      this.shown.push(index);
    });
    this.sheet.style.minHeight = `${this.shown.length * ROW_HEIGHT}px`;
  }

  /**
   * Brings a row into the upper part of the viewport, opening the folds around it.
   * @param {number} index
   * @param {number} share How far down the viewport it goes.
   */
  scrollTo(index, share = 1 / 3) {
    for (let above = index - 1, depth = this.rows[index].depth ?? 0; depth > 0 && above >= 0; above--) {
      if ((this.rows[above].depth ?? 0) >= depth) continue;
      this.rows[above].closed = false;
      depth = this.rows[above].depth ?? 0;
    }
    this.unfold();
    this.element.scrollTop = lastAtMost(this.shown, index) * ROW_HEIGHT - this.element.clientHeight * share;
    this.draw();
  }

  /** @param {Focus} focus */
  reveal(focus) {
    this.cursor = -1;
    const index = bestRow(this.rows, focus);
    const top = lastAtMost(this.shown, index) * ROW_HEIGHT - this.element.scrollTop;
    const isInView = this.drawn.has(index) && top >= 0 && top < this.element.clientHeight - 3 * ROW_HEIGHT;
    if (index >= 0 && !isInView) this.scrollTo(index);
    else this.draw();
  }

  places() {
    const open = (/** @type {number} */ index) => () => this.scrollTo(index, 0);
    return this.rows.flatMap((row, index) => (row.function ? [{ name: row.function, open: open(index) }] : []));
  }

  /**
   * The places in `shown` that the viewport covers, with a margin.
   * @param {number} margin
   * @returns {Extent}
   */
  viewport(margin) {
    if (this.shown.length <= DRAWN_WHOLE) return [0, this.shown.length];
    const { scrollTop, clientHeight } = this.element;
    const [top, bottom] = [scrollTop, scrollTop + clientHeight].map((edge) => Math.floor(edge / ROW_HEIGHT));
    return [Math.max(0, top - margin), Math.min(this.shown.length, bottom + margin)];
  }

  drawIfMoved() {
    const [start, end] = this.viewport(MARGIN_ROWS / 2);
    if (start < this.window[0] || end > this.window[1]) this.draw();
  }

  draw() {
    this.window = this.viewport(MARGIN_ROWS);
    this.drawn = new Map(this.shown.slice(...this.window).map((index) => [index, this.drawRow(index)]));
    this.sheet.style.paddingTop = `${this.window[0] * ROW_HEIGHT}px`;
    this.sheet.replaceChildren(...this.drawn.values());
    const [current, note] = [this.drawn.get(this.cursor), this.rows[this.cursor]?.note];
    this.element.ariaActiveDescendantElement = current ?? null;
    if (note) current?.after(noteElement(note));
    this.paint();
  }

  /** @param {number} index */
  drawRow(index) {
    const made = this.contentOf(index);
    made.dataset.index = String(index);
    made.setAttribute("role", "treeitem");
    made.ariaLevel = String((this.rows[index].depth ?? 0) + 1);
    made.ariaSelected = String(index === this.cursor);
    if (this.holdsRows(index)) made.ariaExpanded = String(!this.rows[index].closed);
    return made;
  }

  /** @param {number} index */
  contentOf(index) {
    return rowElement(this.rows[index], this.syntax, this.link);
  }

  paint() {
    for (const [index, drawn] of this.drawn) this.link.mark(drawn, this.rows[index].at);
  }
}
