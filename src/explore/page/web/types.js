// The data that the compiler writes into the page, as `pane.rs`, `source.rs` and `graph.rs` define it.
// Only the type checker reads this file.

/** @typedef {[number, number]} Extent The start and end of a piece of the source text. */

/**
 * @typedef {object} Row
 * @property {string} text
 * @property {string} [label] A word in front of the text.
 * @property {string} [aside] A remark after the text.
 * @property {string} [note] The explanation: a paragraph to a line, with code between backticks.
 * @property {Extent} [at] The source that the row came from.
 * @property {number} [depth] A row holds the deeper rows after it.
 * @property {boolean} [closed] Whether those are folded away.
 * @property {string} [style]
 * @property {string} [function] The function that starts here.
 * @property {[number, number, number]} [bits] A member's first bit, its end, and the size of its record.
 */

/** @typedef {"c" | "tokens" | "tree" | "llvm" | "graph" | "assembly"} Syntax */

/** @typedef {{id: string, title: string, introduction: string, options: string, syntax: Syntax}} Stage */

/** @typedef {{rows: Row[], sheets: Sheet[], message: string}} Content */

/** @typedef {{title: string, boxes: Box[], arrows: Arrow[]}} Sheet */

/** @typedef {{title: string, frame: [number, number, number, number], rows: Extent, continues: number | null}} Box */

/** @typedef {{label: string, points: [number, number][], middle: [number, number]}} Arrow */

/** @typedef {{name: string, text: string, firstLine: number, status: string, diagnostics: Row[]}} Source */

/**
 * What the user points at or has selected.
 * @typedef {object} Focus
 * @property {Extent} at The source that it stands for.
 * @property {Extent} reach Rows that start in this part of the source belong to it.
 * @property {object} owner The view in which the user chose it.
 */

/**
 * A pane that takes part in linking.
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {() => void} paint Marks the rows that belong to the focus.
 * @property {(focus: Focus) => void} reveal Scrolls to them.
 * @property {() => {name: string, open: () => void}[]} places What the list of functions offers.
 */
