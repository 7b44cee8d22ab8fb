// Makes a text fit its box. Whole parts give way before any word is cut, and a word only at its end.

export type Measure = (text: string) => number;

/** More letters than ever fit in a box. */
const LONGEST_TEXT = 100;

/** The parameters give way first, and then the owners. */
export function shortName(name: string, measure: Measure, room: number): string {
  const fits = (text: string) => measure(text) <= room;
  const [bare = name] = name.split("(");
  const tails = [...bare.matchAll(/\.(?=.)/g)].map(({ index }) => `…${name.slice(index + 1)}`);
  const versions = [name, ...tails];
  const parameters = name.length - bare.length;
  const keepsName = (text: string) => fits(parameters ? `${text.slice(0, -parameters)}(…` : text);
  return cutToFit(versions.find(keepsName) ?? versions.at(-1) ?? name, fits);
}

/** The outer folders give way first. Marks before the path, such as `test · `, stay. */
export function shortPath(text: string, measure: Measure, room: number): string {
  const fits = (candidate: string) => measure(candidate) <= room;
  const marks = /^.* · /.exec(text)?.[0] ?? "";
  const tails = [...text.matchAll(/\/(?=.)/g)].map(({ index }) => `${marks}…${text.slice(index)}`);
  const versions = [text, ...tails];
  return cutToFit(versions.find(fits) ?? versions.at(-1) ?? text, fits);
}

function cutToFit(text: string, fits: (text: string) => boolean): string {
  if (fits(text)) return text;
  const letters = [...text].slice(0, LONGEST_TEXT);
  const cuts = letters.map((_, dropped) => `${letters.slice(0, -dropped - 1).join("")}…`);
  return cuts.find(fits) ?? "…";
}
