// A note's Markdown, written out again with only what is harmless: emphasis, lists, quotes, code,
// and web addresses that are shown in full. HTML, images and other links become their own source.

import { Lexer, type MarkedToken, marked, type Token, type Tokens } from "marked";
import { inertMarkdown } from "../inert";

/** The lexer is slow on hostile input, and runs on the thread that all extensions share. */
const LONGEST_FORMATTED = 10_000;
const LONGEST_PLAIN = 400;

const WEB_ADDRESS = /^https?:\/\/[^\s<>]+$/;
const SHOWN_IN_FULL = /^<https?:\/\/[^\s<>]+>$/;

export function safeMarkdown(text: string): string {
  if (text.length > LONGEST_FORMATTED) return inertMarkdown(text);
  try {
    const safe = blocks(Lexer.lex(text));
    // The editor renders with the same lexer, so this is what it will see.
    if (isHarmless(Lexer.lex(safe))) return safe;
  } catch {
    // Nested too deeply for the lexer.
  }
  return inertMarkdown(text);
}

/** The words without their formatting, for where there is only one line of plain text. */
export function plainText(text: string): string {
  const start = text.slice(0, LONGEST_PLAIN);
  return /[\n*_`~\\]|^\W/.test(start) ? Lexer.lex(start).map(words).join(" ") : start;
}

function words(given: Token): string {
  const token = given as MarkedToken;
  if (token.type === "list") return token.items.map(words).join("; ");
  if (token.type === "code") return token.text;
  if (token.type === "codespan") return token.raw.replace(/^`+|`+$/g, "");
  if (token.type === "escape") return token.raw.slice(1);
  if (token.type === "link" || !("tokens" in token && token.tokens)) return token.raw;
  const holdsBlocks = token.type === "list_item" || token.type === "blockquote";
  return token.tokens.map(words).join(holdsBlocks ? " " : "");
}

function isHarmless(tokens: Token[]): boolean {
  let harmless = true;
  void marked.walkTokens(tokens, (token) => {
    if (token.type === "link") harmless &&= SHOWN_IN_FULL.test(token.raw);
    else harmless &&= token.type !== "html" && token.type !== "image";
  });
  return harmless;
}

function blocks(tokens: Token[], gap = "\n\n"): string {
  return (tokens as MarkedToken[]).map(block).filter(Boolean).join(gap);
}

function block(token: MarkedToken): string {
  switch (token.type) {
    case "space":
      return "";
    case "paragraph":
    case "text":
      return "tokens" in token && token.tokens ? spans(token.tokens) : inertMarkdown(token.raw);
    case "heading":
      return `**${spans(token.tokens)}**`;
    case "blockquote":
      return blocks(token.tokens).replace(/^/gm, "> ");
    case "list":
      return token.items.map((item, index) => listItem(token, item, index)).join("\n");
    case "code":
      return fenced(token.text, token.lang?.match(/^[\w+#-]+/)?.[0]);
    case "table":
      return fenced(token.raw.trimEnd());
    case "hr":
      return "***";
    default:
      return inertMarkdown(token.raw.trim());
  }
}

function listItem(list: Tokens.List, item: Tokens.ListItem, index: number): string {
  const marker = list.ordered ? `${Number(list.start) + index}. ` : "- ";
  const box = item.task ? (item.checked ? "☑ " : "☐ ") : "";
  const content = blocks(item.tokens, item.loose ? "\n\n" : "\n");
  return marker + box + content.replaceAll("\n", `\n${" ".repeat(marker.length)}`);
}

function fenced(code: string, language = ""): string {
  const runs = code.match(/`{3,}/g) ?? [];
  const fence = "`".repeat(Math.max(2, ...runs.map((run) => run.length)) + 1);
  return `${fence}${language}\n${code}\n${fence}`;
}

function spans(tokens: Token[]): string {
  return (tokens as MarkedToken[]).map(span).join("");
}

function span(token: MarkedToken): string {
  switch (token.type) {
    case "strong":
      return `**${spans(token.tokens)}**`;
    case "em":
      return `*${spans(token.tokens)}*`;
    case "del":
      return `~~${spans(token.tokens)}~~`;
    case "codespan":
    case "escape":
    case "br":
      return token.raw;
    case "link":
      // The lexer has escaped the `&` in such a link's `href`.
      if (SHOWN_IN_FULL.test(token.raw)) return token.raw;
      if (!WEB_ADDRESS.test(token.href)) return escaped(token.raw);
      return token.raw.startsWith("[")
        ? `${spans(token.tokens)} \\(<${token.href}>\\)`
        : `<${token.href}>`;
    default:
      return escaped(token.raw);
  }
}

/** Unlike `inertMarkdown`, it leaves spaces and soft line breaks as they are. */
function escaped(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, "\\$&");
}
