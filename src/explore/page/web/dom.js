// Making elements. Text only ever enters the page as text nodes, so the user's source cannot become markup.
"use strict";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {string} id */
function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no element "${id}"`);
  return found;
}

/** @type {Map<string, unknown>} */
const parsedData = new Map();

/**
 * A piece of the compiler's data, parsed when it is first wanted.
 * @param {string} id
 */
function data(id) {
  if (!parsedData.has(id)) parsedData.set(id, JSON.parse(byId(`data-${id}`).textContent));
  return parsedData.get(id);
}

/**
 * The last place in an ascending list that holds `value` or less.
 * @param {number[]} sorted
 * @param {number} value
 */
function lastAtMost(sorted, value) {
  let [low, high] = [0, sorted.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= value) low = middle;
    else high = middle;
  }
  return low;
}
