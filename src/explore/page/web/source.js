// The source pane: a row for each line, with diagnostics under the lines that they are about.
"use strict";

class SourceList extends List {
  /** @type {Set<number>} The lines that made something in the stages on show. */
  linkedLines = new Set();

  /**
   * @param {Source} source
   * @param {Link} link
   */
  constructor(source, link) {
    super(sourceRows(source, link), "c", link, "Source");
    const underlines = source.diagnostics.flatMap(({ at, style }) =>
      at && style !== "note" ? [{ start: at[0], end: Math.max(at[1], at[0] + 1), kind: `under-${style}` }] : [],
    );
    /** @type {Colouring[][]} For each line, those that touch it. */
    this.colours = link.lineStarts.map(() => []);
    for (const colour of [...colourings(source.text, "c"), ...underlines]) {
      const last = link.lineOf(colour.end - 1);
      for (let line = link.lineOf(colour.start); line <= last; line++) this.colours[line].push(colour);
    }
  }

  /** @param {Row[][]} panes */
  colourLinesOf(panes) {
    this.linkedLines = new Set();
    for (const rows of panes) for (const { at } of rows) if (at) this.linkedLines.add(this.link.lineOf(at[0]));
    this.draw();
  }

  /**
   * Dragging over a piece of the source selects what was made from that piece.
   * @override
   * @param {MouseEvent} event
   */
  click(event) {
    const range = getSelection()?.isCollapsed === false ? getSelection()?.getRangeAt(0) : undefined;
    const start = range && this.positionOf(range.startContainer, range.startOffset);
    const end = range && this.positionOf(range.endContainer, range.endOffset);
    if (start === undefined || end === undefined) super.click(event);
    else this.link.select({ at: [start, end], reach: [start, end], owner: this });
  }

  /**
   * Where a place in the document is in the source text.
   * @param {Node} node
   * @param {number} offset
   */
  positionOf(node, offset) {
    const line = (node instanceof Element ? node : node.parentElement)?.closest(".line");
    const [at, text] = line instanceof HTMLElement ? [this.rows[Number(line.dataset.index)].at, line.lastChild] : [];
    if (!at || !text) return undefined;
    const before = new Range();
    before.setStart(text, 0);
    before.setEnd(node, offset);
    return at[0] + before.toString().length;
  }

  /**
   * @override
   * @param {number} index
   */
  contentOf(index) {
    const { at, style } = this.rows[index];
    if (style || !at) return super.contentOf(index);
    const colour = this.linkedLines.has(this.link.lineOf(at[0])) ? this.link.colourOf(at) : "";
    const gutter = element("span", "gutter", this.link.numberOf(at));
    return element("div", `row line ${colour}`, gutter, this.textOf(at, null));
  }

  /**
   * @param {Extent} at A line.
   * @param {Extent | null} marked
   */
  textOf(at, marked) {
    const colours = at[1] - at[0] <= LONGEST_COLOURED ? this.colours[this.link.lineOf(at[0])] : [];
    const mark = marked ? [{ start: marked[0], end: marked[1], kind: "marked" }] : [];
    return element("span", "text", coloured(this.link.text, [...colours, ...mark], at));
  }

  /**
   * Also marks the very characters that the row in focus was made from.
   * @override
   */
  paint() {
    super.paint();
    const marked = [this.link.hovered, this.link.selected].find((focus) => focus && focus.owner !== this)?.at;
    for (const [index, drawn] of this.drawn) {
      const { at, style } = this.rows[index];
      if (style || !at) continue;
      const here = marked && marked[0] < at[1] && at[0] < marked[1] ? marked : null;
      if ((drawn.dataset.marked ?? "null") === String(here)) continue;
      drawn.dataset.marked = String(here);
      drawn.lastChild?.replaceWith(this.textOf(at, here));
    }
  }
}

/**
 * @param {Source} source
 * @param {Link} link
 */
function sourceRows(source, link) {
  /** @type {Row[][]} What has no place in this file comes before the first line. */
  const groups = [[]];
  link.lineStarts.forEach((start, line) => {
    const text = source.text.slice(...link.extentOf(line)).replace(/[\r\n]+$/, "");
    groups.push(start < source.text.length ? [{ text, at: [start, start + text.length] }] : []);
  });
  let group = groups[0];
  for (const row of source.diagnostics) {
    // A note stays with its diagnostic, and leads to its own place when it is selected.
    if (row.style !== "note") group = groups[row.at ? link.lineOf(row.at[0]) + 1 : 0];
    group.push(row);
  }
  return groups.flat();
}
