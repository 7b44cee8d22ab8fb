// Reads {path: source} as JSON and writes each file as Prettier prints it in an
// unusual style. Files that do not parse are left out.
const { json } = require("node:stream/consumers");

// By path, because a bare name would find this repository's own node_modules first.
const prettier = require(`${process.env.PINNED_MODULES}/prettier`);

const STYLE = {
  semi: false,
  printWidth: 50,
  trailingComma: "none",
  arrowParens: "avoid",
  // The defaults of these two change more than layout.
  quoteProps: "preserve",
  embeddedLanguageFormatting: "off",
};

function usesDoubleQuotes(texts) {
  const count = (pattern) => texts.join("\n").match(pattern)?.length ?? 0;
  return count(/ from "/g) >= count(/ from '/g);
}

json(process.stdin).then(async (sources) => {
  const singleQuote = usesDoubleQuotes(Object.values(sources));
  const results = {};
  for (const [filepath, text] of Object.entries(sources)) {
    results[filepath] = await prettier
      .format(text, { ...STYLE, singleQuote, filepath })
      .catch(() => undefined);
  }
  process.stdout.write(JSON.stringify(results));
});
