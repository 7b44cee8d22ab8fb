// What becomes of a note's Markdown. The editor renders it with the same library.

import assert from "node:assert/strict";
import { test } from "node:test";
import { marked } from "marked";
import { plainText, safeMarkdown } from "../../extension/notes/markdown";

const html = (markdown: string) => marked.parse(markdown, { async: false });

test("emphasis, lists, quotes and code render as they would untouched", () => {
  for (const text of [
    "Plain, with *emphasis*, **weight**, ~~regret~~ and `a < b && c[0](x)`.",
    "One\nparagraph.\n\nAnother, of snake_case_names and 2 * 3 * 4.",
    "- one\n- two\n  - inner\n\n3. three\n4. four",
    "> Quoted\n>\n> - item",
    "````ts\nconst tag = `<b>`;\n```\n![x](y)\n````",
    "See <https://example.com/a?b=c>.",
    "*See* <https://example.com/a?b=c&d='e'>.",
  ]) {
    assert.equal(html(safeMarkdown(text)), html(text));
  }
});

test("as plain text, formatting goes and everything else stays", () => {
  const plain = (text: string) => plainText(text).replace(/\s+/g, " ");
  assert.equal(plain("Two *rates*:\n\n- home\n- `a<b`"), "Two rates: home; a<b");
  const literal = "f(*args, **kwargs) & <b>x</b> [a](command:x) ![i](y)";
  assert.equal(plain(literal), literal);
});

test("a web link shows where it leads", () => {
  assert.equal(
    html(safeMarkdown("[the bug](https://example.com/1)")),
    '<p>the bug (<a href="https://example.com/1">https://example.com/1</a>)</p>\n',
  );
});

test("a link with an ampersand keeps its address, and the rest its formatting", () => {
  const address = "https://example.com/?a=1&amp;b=2";
  for (const link of ["https://example.com/?a=1&b=2", "[it](https://example.com/?a=1&b=2)"]) {
    const rendered = html(safeMarkdown(`**See** ${link}`));
    assert(rendered.includes("<strong>See</strong>"), rendered);
    assert(rendered.includes(`<a href="${address}">${address}</a>`), rendered);
  }
});

test("no mixture of markup leaves HTML, an image or another link", () => {
  const pieces = [
    ...["[a](command:x)", "![a](http://h/i.png)", "<img src=x>", "<command:x>", "[r]", "![r]"],
    ...["\n[r]: command:x\n", "<!--", "<div>", "a@b.c", "www.h.com", "&lt;", "|a|\n|-|\n"],
    ...["`", "``", "```", "~~~", "\\", "*", "**", "_", "[", "]", "(", ")", "!", "<", ">"],
    ...["\n", "\n\n", "\r\n", "\t", " ", "    ", "- ", "1. ", "> ", "# "],
  ];
  let seed = 1;
  const piece = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return pieces[seed % pieces.length];
  };
  for (let round = 0; round < 3000; round++) {
    const text = Array.from({ length: 10 }, piece).join("");
    const tags = html(safeMarkdown(text)).match(/<[^/][^>]*>/g) ?? [];
    const allowed =
      /^<(p|em|strong|del|ul|ol|li|br|hr|pre|code|blockquote|h\d|a href="https?:).*>$/;
    for (const tag of tags) assert.match(tag, allowed, JSON.stringify(text));
  }
});

test("very long or deeply nested text is shown as it is", () => {
  for (const text of ["*a* ".repeat(5000), `${">".repeat(9000)} <img src=x>`]) {
    assert.doesNotMatch(html(safeMarkdown(text)), /<em>|<img/);
  }
});
