// How one row looks, and the card that explains it.
"use strict";

/** Rows of these styles hold code; the others hold words. */
const CODE_STYLES = new Set([undefined, "unchanged", "added", "removed"]);

/** A tree is indented this far at most. */
const DEEPEST_INDENT = 60;

/**
 * @param {Row} row
 * @param {Syntax} syntax
 * @param {Link} link
 */
function rowElement(row, syntax, link) {
  const isTinted = row.at && (!row.style || row.style === "unchanged" || row.style === "remark");
  const made = element("div", `row ${row.style ?? ""} ${row.at && isTinted ? link.colourOf(row.at) : ""}`);
  made.append(element("span", "gutter", row.at ? link.numberOf(row.at) : ""), element("span", "twist"));
  if (syntax === "tree") made.style.setProperty("--depth", String(Math.min(row.depth ?? 0, DEEPEST_INDENT)));
  if (row.bits) made.append(bitsElement(row.bits));
  if (row.label) made.append(element("span", "kind", row.label));
  made.append(element("span", "text", CODE_STYLES.has(row.style) ? highlighted(row.text, syntax) : row.text));
  if (row.aside) made.append(element("span", "aside", row.aside));
  return made;
}

/**
 * A strip as long as a record, with the part that one member takes filled in.
 * @param {[number, number, number]} bits
 */
function bitsElement([start, end, size]) {
  const part = element("span");
  part.style.left = `${(100 * start) / (size || 1)}%`;
  part.style.width = `${(100 * (end - start)) / (size || 1)}%`;
  return element("span", "bits", part);
}

/** @param {string} note */
function noteElement(note) {
  const paragraphs = note.split("\n").filter(Boolean);
  const card = element("div", "card", ...paragraphs.map((paragraph) => element("p", "", ...withCode(paragraph))));
  card.setAttribute("role", "note");
  return card;
}

/** @param {string} paragraph */
function withCode(paragraph) {
  const pieces = paragraph.split(/`((?:[^`]|``)*)`/);
  return pieces.map((piece, index) => (index % 2 ? element("code", "", piece.replaceAll("``", "`")) : piece));
}

/**
 * Where a key moves a cursor among `count` rows, if it is one that does.
 * @param {string} key
 * @param {number} cursor
 * @param {number} count
 */
function cursorAfter(key, cursor, count) {
  /** @type {Record<string, number | undefined>} */
  const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: 20, PageUp: -20, End: count, Home: -count };
  const step = steps[key];
  return step === undefined || count === 0 ? undefined : Math.max(0, Math.min(count - 1, cursor + step));
}
