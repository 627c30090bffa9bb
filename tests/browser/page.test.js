// Drives the page that `--explore` writes in headless Chromium.
// MINICLANG names the compiler. CHROMIUM names the browser, if it is not `chromium` on PATH.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = resolve(import.meta.dirname, "../..");
const compiler = resolve(process.env.MINICLANG ?? join(root, "target/debug/miniclang"));
const scratch = mkdtempSync(join(tmpdir(), "miniclang-page-"));
const structs = readFileSync(join(root, "examples/structs.c"), "utf8");
let browser;

before(async () => {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});

after(async () => {
  await browser?.close();
  rmSync(scratch, { recursive: true });
});

/** Opens the page for `source`, and afterwards checks that it logged nothing and asked for nothing. */
async function explore(source, visit, { name = "input.c", flags = [], status = 0 } = {}) {
  const output = join(scratch, "page.html");
  writeFileSync(join(scratch, name), source);
  const run = spawnSync(compiler, [name, "--explore", "-o", output, ...flags], { cwd: scratch, encoding: "utf8" });
  assert.equal(run.status, status, run.stderr);
  const page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
  const address = pathToFileURL(output).href;
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("dialog", (dialog) => complaints.push(`dialog: ${dialog.message()}`));
  page.on("request", (request) => request.url() === address || complaints.push(`request: ${request.url()}`));
  await page.goto(address);
  await visit(page);
  await page.close();
  assert.deepEqual(complaints, []);
}

const open = (page, name) => page.getByRole("tab", { name, exact: true }).click();
const sourceLine = (page, hasText) => page.locator("#source .line", { hasText }).first();
const stageRow = (page, hasText) => page.locator(".panel .row", { hasText }).first();
const stageText = (page) => page.locator(".panel .body").textContent();
const texts = async (page, selector) => (await page.locator(selector).allTextContents()).map((text) => text.trim());

test("every pane fills", () =>
  explore(structs, async (page) => {
    const expected = {
      Tokens: /identifier\s*summarise/,
      Preprocessed: /static long cost\(struct item item\)/,
      "Syntax tree": /Function.*summarise/,
      "Scopes and types": /7 bytes of padding/,
      "LLVM IR": /define dso_local void @summarise\(ptr sret/,
      "Control flow": /%entry/,
      Passes: /sroa|mem2reg/,
      Assembly: /summarise:.*ret/,
      Clang: /3 of 3 functions match/,
    };
    assert.deepEqual(await texts(page, "[role=tab]"), Object.keys(expected));
    for (const [name, pattern] of Object.entries(expected)) {
      await open(page, name);
      assert.match(await stageText(page), pattern, name);
    }
  }));

test("pointing at the source marks what was made from it, in every pane", () =>
  explore(structs, async (page) => {
    await sourceLine(page, "summary.total +=").hover();
    assert.ok((await texts(page, ".panel .hovered")).some((text) => text.includes("call i64 @cost")));
    for (const name of ["Tokens", "Preprocessed", "Syntax tree", "LLVM IR", "Control flow", "Passes", "Assembly"]) {
      await open(page, name);
      await sourceLine(page, "if (items[i].price").click();
      assert.ok((await page.locator(".panel .row.selected").count()) > 0, name);
      for (const line of await texts(page, ".panel .row.selected .gutter")) assert.equal(line, "23", name);
      await page.keyboard.press("Escape");
      assert.equal(await page.locator(".row.selected").count(), 0, name);
    }
  }));

test("pointing at an instruction marks its expression in the source", () =>
  explore(structs, async (page) => {
    await stageRow(page, "mul nsw").hover();
    assert.match((await texts(page, "#source .hovered")).join(), /return item\.grade/);
    assert.equal((await page.locator("#source .marked").allTextContents()).join(""), "item.price * 2");
  }));

test("a second stage is linked to the first", () =>
  explore(structs, async (page) => {
    await page.getByRole("button", { name: "Two stages" }).click();
    await stageRow(page, "call i64 @cost").click();
    assert.ok((await texts(page, ".assembly .selected")).some((text) => /call\w*\s+cost/.test(text)));
  }));

test("instructions explain themselves with their operands", () =>
  explore(structs, async (page) => {
    const explanation = async (instruction) => {
      await stageRow(page, instruction).click();
      return page.getByRole("note").textContent();
    };
    assert.match(await explanation("%arrayidx = "), /%arrayidx = %\d+ \+ %idxprom × 16 bytes.*items\[i\]/);
    assert.match(await explanation("= phi "), /coming from %cond\.true, it is %mul/);
    assert.match(await explanation("@summarise(ptr sret"), /sret.*hidden argument %agg\.result/);
    assert.match(await explanation("define internal i64 @cost"), /struct item.*eightbyte/);
    assert.match(await explanation("call i64 @cost"), /struct item.*eightbyte/);
  }));

test("the graph has a box for each block and an arrow for each edge", () =>
  explore("int f(int n) { while (n > 9) n /= 2; return n; }", async (page) => {
    await open(page, "Control flow");
    assert.deepEqual(await texts(page, ".box .title"), ["%entry", "%while.cond", "%while.body", "%while.end"]);
    assert.equal(await page.locator(".arrow").count(), 4);
    assert.equal(await page.locator(".arrow.back").count(), 1);
  }));

test("declarations from headers are folded away", () =>
  explore(structs, async (page) => {
    await open(page, "Preprocessed");
    assert.doesNotMatch(await stageText(page), /fopen/);
    await stageRow(page, "from <stdio.h>").click();
    assert.match(await stageText(page), /fopen/);
  }));

test("the keyboard reaches stages, rows and the theme", () =>
  explore("int twice(int n) {\n  return n * 2;\n}\n", async (page) => {
    const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    await page.locator("#source .list").focus();
    for (const key of ["ArrowDown", "ArrowDown", "1"]) await page.keyboard.press(key);
    assert.deepEqual(await texts(page, ".panel .selected .text"), ["return", "n", "*", "2", ";"]);
    for (const key of ["Tab", "ArrowRight"]) await page.keyboard.press(key);
    assert.deepEqual(await texts(page, "[role=tab][aria-selected=true]"), ["Preprocessed"]);
    const light = await paper();
    await page.keyboard.press("t");
    assert.notEqual(await paper(), light);
  }));

test("markup in the source and in its name stays text", () => {
  const markup = "</script><!-- <script><img src=x onerror=alert(1)> &lt; `";
  const source = `// ${markup}\n#warning ${markup}\nconst char *f(void) { return &"${markup}"[1]; }\n`;
  const name = "<img src=x onerror=alert(2)>.c";
  const visit = async (page) => {
    assert.equal(await page.locator("#file").textContent(), name);
    assert.equal((await texts(page, "#source .line .text"))[0], `// ${markup}`);
    for (const tab of await texts(page, "[role=tab]")) {
      await open(page, tab);
      if (["Tokens", "Preprocessed", "LLVM IR"].includes(tab)) assert.ok((await stageText(page)).includes(markup), tab);
      assert.equal(await page.locator("img").count(), 0, tab);
    }
  };
  return explore(source, visit, { name });
});

test("ranges are right after wide characters, bad bytes and CRLF", () => {
  const source = Buffer.concat([
    Buffer.from("/* é 🦀 "),
    Buffer.of(0xff),
    Buffer.from(" */\r\nint f(int a) { return a + 1; }"),
  ]);
  return explore(source, async (page) => {
    await stageRow(page, "add nsw").hover();
    assert.equal((await page.locator("#source .marked").allTextContents()).join(""), "a + 1");
  });
});

test("a file with errors shows them in place, with the stages that succeeded", () => {
  const visit = async (page) => {
    assert.match((await texts(page, "#source .row"))[2], /error.*undeclared identifier 'missing'/);
    assert.deepEqual(await texts(page, "#source .under-error"), ["missing"]);
    assert.match(await stageText(page), /Function/);
    await open(page, "LLVM IR");
    assert.match(await stageText(page), /has errors/);
  };
  return explore("int f(void) {\n  return missing;\n}\n", visit, { status: 1 });
});

test("a long file keeps few rows in the document, and linking reaches the rest", () => {
  const lines = Array.from({ length: 1500 }, (_, index) => `  if (n == ${index}) n += ${index + 7};`);
  return explore(`int f(int n) {\n${lines.join("\n")}\n  return n;\n}\n`, async (page) => {
    await page.locator("#source .list").focus();
    for (const key of ["End", "ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
    assert.ok((await texts(page, ".panel .selected")).some((text) => text.includes("1506")));
    assert.ok((await page.locator(".row").count()) < 400);
    await open(page, "Control flow");
    assert.ok((await texts(page, ".box .selected")).some((text) => text.includes("1506")));
  });
});

test("--filter leaves one function, at its own line numbers", () => {
  const visit = async (page) => {
    assert.deepEqual(await texts(page, "#source .gutter"), ["15", "16", "17"]);
    for (const tab of await texts(page, "[role=tab]")) {
      await open(page, tab);
      assert.doesNotMatch(await stageText(page), /summarise|main/, tab);
    }
  };
  return explore(structs, visit, { flags: ["--filter=cost"] });
});
