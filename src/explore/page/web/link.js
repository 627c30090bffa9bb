// What ties the panes together: every row knows its place in the source, and the user points at one place at a time.
"use strict";

/** Lines take turns among this many colours. */
const LINE_COLOURS = 6;

class Link {
  /** @type {Focus | null} */
  hovered = null;
  /** @type {Focus | null} */
  selected = null;
  /** @type {Set<View>} */
  views = new Set();

  /** @param {Source} source */
  constructor({ text, firstLine }) {
    this.text = text;
    this.firstLine = firstLine;
    this.lineStarts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
  }

  /**
   * The line, from 0, that holds a position.
   * @param {number} position
   */
  lineOf(position) {
    return lastAtMost(this.lineStarts, position);
  }

  /**
   * The number of the line on which a piece of the source starts, as an editor shows it.
   * @param {Extent} at
   */
  numberOf(at) {
    return String(this.firstLine + this.lineOf(at[0]));
  }

  /**
   * A line with its line break.
   * @param {number} line
   * @returns {Extent}
   */
  extentOf(line) {
    return [this.lineStarts[line], this.lineStarts[line + 1] ?? this.text.length + 1];
  }

  /**
   * The class that gives a row the colour of its source line.
   * @param {Extent} at
   */
  colourOf(at) {
    return `linked colour-${this.lineOf(at[0]) % LINE_COLOURS}`;
  }

  /**
   * Pointing at a row brings in every row made from the same line.
   * @param {Extent | undefined} at
   * @param {object} owner
   * @returns {Focus | null}
   */
  focusOn(at, owner) {
    return at ? { at, reach: this.extentOf(this.lineOf(at[0])), owner } : null;
  }

  /** @param {Focus | null} focus */
  hover(focus) {
    this.hovered = focus;
    this.paint();
  }

  /** @param {Focus | null} focus */
  select(focus) {
    this.selected = focus;
    this.hovered = null;
    for (const view of this.views) if (focus && view !== focus.owner) view.reveal(focus);
    this.paint();
  }

  paint() {
    for (const view of this.views) view.paint();
  }

  /**
   * Marks the element of a row as belonging, or not, to what is hovered and what is selected.
   * @param {Element} target
   * @param {Extent | undefined} at
   */
  mark(target, at) {
    target.classList.toggle("hovered", belongs(at, this.hovered));
    target.classList.toggle("selected", belongs(at, this.selected));
  }
}

/**
 * @param {Extent | undefined} at
 * @param {Focus | null} focus
 */
function belongs(at, focus) {
  return !!at && !!focus && focus.reach[0] <= at[0] && at[0] < focus.reach[1];
}

/**
 * The row to scroll to: one made from exactly the source in focus, or else the first that belongs to it. An `alloca`
 * is the last resort, since those are gathered at the top of their function.
 * @param {Row[]} rows
 * @param {Focus} focus
 */
function bestRow(rows, focus) {
  const exact = rows.findIndex(({ at }) => at?.[0] === focus.at[0] && at[1] === focus.at[1]);
  if (exact >= 0) return exact;
  const inPlace = rows.findIndex((row) => belongs(row.at, focus) && !row.text.includes(" = alloca "));
  return inPlace >= 0 ? inPlace : rows.findIndex((row) => belongs(row.at, focus));
}
