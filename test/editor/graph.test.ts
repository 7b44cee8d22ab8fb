// The graph's webview. Each test goes on from the one before.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Workbench } from "../../scripts/editor/workbench";
import { boxes, graph, pane, runAt } from "./blast-steps";
import { addThought, eventually, replaceIn, Session, shows } from "./session";

const HOSTILE =
  '<img src="https://example.invalid/a.png"> <b>bold</b> [run](command:workbench.action.quit) ![](https://example.invalid/b.png)';

/** 200 callers of `popular`, in 20 files in 4 folders. */
const crowd = Array.from({ length: 20 }, (_, file) => [
  `app${file % 4}/part${file}.py`,
  `from hub import popular\n${Array.from({ length: 10 }, (_, n) => `def use_${file}_${n}():\n    popular()\n`).join("")}`,
]);

const session = new Session(async (ui) => {
  await addThought(shop, "rates.py#vat", "The standard rate.");
  await addThought(shop, "prices.py#Till.gross", HOSTILE);
  await addThought(shop, "app1/part5.py#use_5_3", "One in the crowd.");
  replaceIn(shop, "rates.py", "21", "23");
  shop.commit("Raise the rate");
  await ui.load(shop.folder);
});
const shop = session.repository("shop", {
  "rates.py": "def vat():\n    return 21\n",
  "prices.py":
    "from rates import vat\n\n\nclass Till:\n    def gross(self, net):\n        return net * vat()\n",
  "api.py": `from prices import Till


def price(till: Till):
    net = 100
    return till.gross(net)


def page(till):
    return price(till)


def guess(anything):
    return anything.gross(1)
`,
  "tests/test_prices.py":
    "from prices import Till\n\n\ndef test_gross(till: Till):\n    assert till.gross(0) == 0\n",
  "names.py": `class Flask:
    def make_default_options_response(self):
        self.find_the_allowed_methods_of_the_current_request_url()

    def find_the_allowed_methods_of_the_current_request_url(self):
        pass
`,
  "hub.py": "def popular():\n    pass\n",
  ...Object.fromEntries(crowd),
});

const GROSS = "Till.gross, prices.py:5, 1 note";
const PRICE = "price, api.py:6, uses Till.gross";
const PAGE = "page, api.py:10, uses price";
const TEST = "test_gross, test · tests/test_prices.py:5, uses Till.gross";
const GUESS = "guess, likely · api.py:14, uses Till.gross";
const VAT = "vat, rates.py:1, 1 note · 1 stale, used by Till.gross";

type Drawn = { data(key: string): string };

/** How light the translucent fill of the boxes is, from 0 to 255. */
function fillLightness(ui: Workbench): Promise<number> {
  const canvas = graph(ui).locator('canvas[data-id$="node"]');
  return canvas.evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const greens: number[] = [];
    for (let at = 0; at < data.length; at += 4) {
      if (data[at + 3] > 8 && data[at + 3] < 16) greens.push(data[at + 1]);
    }
    return greens.reduce((sum, green) => sum + green, 0) / greens.length;
  });
}

session.test("the graph says in words what has notes, is stale and is likely", async (ui) => {
  await runAt(ui, shop.path("prices.py"), 5, "Show Graph");
  await shows(boxes(ui), [GROSS, PRICE, PAGE, GUESS, TEST, VAT]);
  await shows(graph(ui).locator("#summary"), ["Dependents: 4 · Dependencies: 1"]);
  const left = async (name: RegExp) => (await boxes(ui, name).boundingBox())?.x ?? Number.NaN;
  const layers = await Promise.all([/^page/, /^price/, /^Till/, /^vat/].map(left));
  assert(layers.every((x, index) => index === 0 || x > Number(layers[index - 1])));
});

session.test("a hostile note is plain text, and the page can load nothing", async (ui) => {
  const card = graph(ui).getByRole("tooltip");
  await ui.pointAt(boxes(ui, /^Till/), card);
  assert((await card.innerText()).includes(HOSTILE));
  assert.equal(await graph(ui).locator("body :is(a, b, img)").count(), 0);
  const policy = graph(ui).locator('meta[http-equiv="Content-Security-Policy"]');
  const directives = (await policy.getAttribute("content")) ?? "";
  assert.match(directives, /^default-src 'none';.* script-src 'nonce-[^' ]+'$/);
  assert.doesNotMatch(directives, /unsafe|img-src|connect-src/);
});

session.test("the controls redraw it", async (ui) => {
  await graph(ui).getByLabel("Depth").selectOption("1");
  await shows(boxes(ui), [GROSS, PRICE, GUESS, TEST, VAT]);
  await graph(ui).getByLabel("Tests").uncheck();
  await shows(boxes(ui), [GROSS, PRICE, GUESS, VAT]);
  await graph(ui).getByLabel("Likely edges").uncheck();
  await shows(boxes(ui), [GROSS, PRICE, VAT]);
  await graph(ui).getByLabel("Direction").selectOption("Dependents only");
  await shows(boxes(ui), [GROSS, PRICE]);
});

session.test("it is saved as a PNG, and follows the theme", async (ui) => {
  await ui.page.getByRole("button", { name: "Save Graph as Image" }).click();
  await eventually(async () => assert.match(await ui.inputBox.inputValue(), /Till\.gross\.png$/));
  await ui.quickInput.getByRole("button", { name: "OK" }).click();
  await eventually(() => {
    const png = readFileSync(shop.path("Till.gross.png"));
    assert.equal(png.toString("latin1", 1, 4), "PNG");
    const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
    assert(width > 400 && width > 2 * height, `two boxes side by side, not ${width}x${height}`);
  });

  const before = await fillLightness(ui);
  await ui.run("Preferences: Toggle between Light/Dark Themes");
  await eventually(async () => assert(Math.abs((await fillLightness(ui)) - before) > 60));
});

session.test("a click or the keyboard opens the code beside it", async (ui) => {
  const beside = ui.page.locator(".editor-group-container").nth(1);
  await boxes(ui, /^price/).click({ force: true });
  await shows(beside.locator(".tab.active"), ["api.py"]);
  await shows(beside.locator(".active-line-number"), ["6"]);

  await boxes(ui, /^price/).press("ArrowRight");
  await ui.page.keyboard.press("Enter");
  await shows(beside.locator(".tab.active"), ["prices.py"]);
  await ui.page.keyboard.press("ControlOrMeta+2");
  await ui.run("View: Close Editor Group");
});

session.test("a long name is drawn whole, or else without its owner", async (ui) => {
  await runAt(ui, shop.path("names.py"), 2, "Show Graph");
  await shows(boxes(ui), [/^Flask\.make_default/, /^Flask\.find_the/]);
  const drawn = await graph(ui)
    .locator("#canvas")
    .evaluate((canvas) => canvas._cyreg.cy.$(".box").map((box: Drawn) => box.data("text")));
  const [whole, shortened] = drawn;
  assert.equal(whole, "Flask.make_default_options_response");
  assert.match(shortened, /^(…|Flask\.)find_the_allowed_methods_of_the_current_/);
});

session.test("200 symbols are grouped, at a legible size, and groups open", async (ui) => {
  await runAt(ui, shop.path("hub.py"), 1, "Show Graph");
  await shows(graph(ui).locator("#summary"), [/^Dependents: 200 /]);
  const canvas = await graph(ui).locator("#canvas").boundingBox();
  assert(canvas);
  for (const box of await boxes(ui).all()) {
    const { y = -1, height = 0 } = (await box.boundingBox()) ?? {};
    assert(height >= 30 && y >= canvas.y && y + height <= canvas.y + canvas.height);
  }

  await boxes(ui, /^app2\/, 50 symbols/).click({ force: true });
  await shows(
    boxes(ui, /in app2\/$/),
    [2, 6, 10, 14, 18].map((n) => `app2/part${n}.py, 10 symbols, in app2/`),
  );
  await boxes(ui, /^app1\/part5\.py, 10 symbols, 1 note/).click({ force: true });
  await shows(boxes(ui, /note/), ["use_5_3, app1/part5.py:9, 1 note, in app1/part5.py"]);
  await addThought(shop, "app1/part5.py#use_5_3", "Open groups stay open.");
  await shows(boxes(ui, /note/), [/^use_5_3, .*2 notes/]);

  await graph(ui).getByRole("button", { name: "Open Groups" }).click();
  await eventually(async () => assert.equal(await boxes(ui, /^use_/).count(), 200));
});

session.test("the view draws its impact, which follows the saved files", async (ui) => {
  await ui.run("ShadowGraph: Show Impact of Changes");
  await shows(ui.treeRows.first(), [/^Not traced/]);
  await pane(ui).hover();
  await pane(ui).getByRole("button", { name: "Show as Graph" }).click();
  await shows(graph(ui).locator("#message"), [/^No symbol has saved changes/]);
  replaceIn(shop, "prices.py", "net * vat()", "net * vat() + 1");
  await shows(boxes(ui), [
    "Till.gross, modified · prices.py:5, 1 note · 1 stale",
    PRICE,
    PAGE,
    GUESS,
    TEST,
  ]);
});

session.test("the hostile note is plain text in the view too", async (ui) => {
  await ui.pointAt(ui.treeRow(HOSTILE));
  await shows(ui.hover, [HOSTILE]);
  assert.equal(await ui.hover.or(ui.treeRow(HOSTILE)).locator("a[href], b, img").count(), 0);
});

session.test("a pinned symbol stays while another is drawn", async (ui) => {
  await runAt(ui, shop.path("rates.py"), 1, "Analyze Blast Radius");
  // The ages come last, and a tree that redraws takes the focus back from the next editor.
  await shows(ui.treeRows.first(), [/^vat.* · changed /]);
  await runAt(ui, shop.path("prices.py"), 5, "Show Graph");
  await shows(boxes(ui), [/^Till/, PRICE, PAGE, GUESS, TEST, VAT]);
  await graph(ui).getByLabel("Direction").selectOption("Dependencies only");
  await shows(boxes(ui), [/^Till/, VAT]);
  await shows(ui.treeRows.first(), [/^vat/]);
});

session.test("a reload keeps the pin", async (ui) => {
  await ui.reload();
  await shows(ui.treeRows.first(), [/^vat/]);
  await shows(pane(ui).locator(".pane-header .description"), ["pinned"]);
});

session.test("a reload keeps the graph with its controls", async (ui) => {
  await shows(ui.activeTab, ["Graph: Till.gross"]);
  await shows(boxes(ui), [/^Till/, VAT]);
});
