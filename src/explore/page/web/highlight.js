// Syntax colours. Each grammar is one pattern whose group names are CSS classes.
"use strict";

/** @typedef {{start: number, end: number, kind: string}} Colouring */

/** @param {Record<string, RegExp>} kinds */
function grammar(kinds) {
  const groups = Object.entries(kinds).map(([kind, pattern]) => `(?<${kind}>${pattern.source})`);
  return new RegExp(groups.join("|"), "gm");
}

/** @param {string} words */
function anyOf(words) {
  return new RegExp(`\\b(?:${words.trim().split(/\s+/).join("|")})\\b`);
}

const C_GRAMMAR = grammar({
  comment: /\/\/(?:\\\r?\n|.)*|\/\*[^]*?(?:\*\/|(?![^]))/,
  string: /"(?:\\[^]|[^"\\\n])*"|'(?:\\[^]|[^'\\\n])*'|(?<=include\s*)<[^>\n]*>/,
  global: /^[ \t]*#[ \t]*\w+/,
  keyword: anyOf(`break case continue default do else for goto if return switch while auto const constexpr extern
    inline register restrict sizeof static typedef typeof volatile enum struct union _[A-Z][a-z]\\w+ __attribute__`),
  type: anyOf("bool char double float int long short signed unsigned void"),
  number: /\b\d(?:[\w.]|'\w)*/,
});

const LLVM_GRAMMAR = grammar({
  comment: /;.*/,
  string: /c?"[^"]*"/,
  label: /^[-\w.$]+:/,
  type: /%(?:struct|union)\.[\w.]+|\b(?:i\d+|ptr|void|half|float|double|x86_fp80|fp128|label)\b/,
  local: /%[-\w.$]+/,
  global: /@[-\w.$]+/,
  faint: /,? align \d+|[#!][\w.]+/,
  keyword: /(?<== )[a-z]\w*|(?<=^\s*)[a-z]\w*/,
  number: /-?\b\d[\w.+]*|\b(?:null|true|false|undef|poison|zeroinitializer)\b/,
});

/** @type {Record<Syntax, RegExp>} */
const GRAMMARS = {
  c: C_GRAMMAR,
  tokens: C_GRAMMAR,
  tree: C_GRAMMAR,
  llvm: LLVM_GRAMMAR,
  graph: LLVM_GRAMMAR,
  assembly: grammar({
    comment: /#.*/,
    label: /^\S+:/,
    faint: /^\s*\.\w.*/,
    keyword: /(?<=^\s*)[a-z]\w*/,
    local: /%\w+/,
    number: /\$?-?\b\d\w*/,
    global: /[A-Za-z_.][\w.@]*/,
  }),
};

/**
 * @param {string} text
 * @param {Syntax} syntax
 * @returns {Colouring[]}
 */
function colourings(text, syntax) {
  return Array.from(text.matchAll(GRAMMARS[syntax]), (match) => {
    const kind = Object.entries(match.groups ?? {}).find(([, found]) => found !== undefined)?.[0] ?? "";
    return { start: match.index, end: match.index + match[0].length, kind };
  });
}

/**
 * A part of `text` as nodes, with the classes of all the colourings that cover each piece. They may overlap.
 * @param {string} text
 * @param {Colouring[]} colours
 * @param {Extent} part
 */
function coloured(text, colours, [start, end] = [0, text.length]) {
  const edges = colours.flatMap((colour) => [colour.start, colour.end]).filter((edge) => start < edge && edge < end);
  const cuts = [...new Set([start, ...edges, end])].sort((left, right) => left - right);
  const pieces = document.createDocumentFragment();
  for (let index = 1; index < cuts.length; index++) {
    const [from, to] = [cuts[index - 1], cuts[index]];
    const kinds = colours.filter((colour) => colour.start <= from && to <= colour.end).map((colour) => colour.kind);
    pieces.append(kinds.length ? element("span", kinds.join(" "), text.slice(from, to)) : text.slice(from, to));
  }
  return pieces;
}

/** Longer lines, such as large initialisers, are left plain. */
const LONGEST_COLOURED = 2000;

/**
 * @param {string} text
 * @param {Syntax} syntax
 */
function highlighted(text, syntax) {
  return coloured(text, text.length <= LONGEST_COLOURED ? colourings(text, syntax) : []);
}
