// Drives the console in headless Chromium. ConsoleIT starts the server, and gives the rest in the environment.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { after, afterEach, test } from "node:test";

const { URL: url, TOKEN, HOSTILE, CHROMIUM, PLAYWRIGHT, SHOTS } = process.env;
const { chromium } = createRequire(import.meta.url)(PLAYWRIGHT);
const browser = await chromium.launch({
  executablePath: CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
});
const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, locale: "en-GB" });
page.setDefaultTimeout(60_000);
after(() => browser.close());

const complaints = [];
page.on("pageerror", (error) => complaints.push(error.message));
page.on("console", (line) => line.type() === "error" && !line.text().includes("401") && complaints.push(line.text()));
page.on("request", (request) => /^https?:/.test(request.url()) && !request.url().startsWith(`${url}/`) && complaints.push(request.url()));
page.on("dialog", (dialog) => (dialog.type() === "confirm" ? dialog.accept() : (complaints.push(dialog.message()), dialog.dismiss())));
afterEach(async () => {
  assert.deepEqual(complaints.splice(0), []);
  assert.equal(await page.locator("main script, main img").count(), 0);
});

const see = (text, within = "main") => page.locator(within).getByText(text).first().waitFor();
const shot = (name) => page.screenshot({ path: `${SHOTS}/${name}.png` });
const settled = () => page.waitForFunction(() => !document.querySelector('[aria-busy="true"]'));

async function open(hash) {
  await page.goto(`${url}/#${hash}`);
  await page.reload();
  await settled();
}

async function tabTo(text) {
  for (let presses = 0; presses < 80; presses++) {
    await page.keyboard.press("Tab");
    if (await page.evaluate((wanted) => [document.activeElement.textContent, document.activeElement.name].includes(wanted), text)) return;
  }
  assert.fail(`Tab never reaches ${text}`);
}

test("a wrong token is refused, and the right one outlasts a reload", async () => {
  await page.goto(url);
  await page.getByLabel("Token").fill("wrong");
  await page.keyboard.press("Enter");
  await see("The server refused this token.");
  await shot("sign-in");
  await page.keyboard.type(`${TOKEN} \n`);
  await see("Plugins");
  await page.reload();
  await see("Plugins");
  assert.equal(await page.evaluate(() => localStorage.length + document.cookie.length), 0);
});

test("status puts failing sources first, and shows load errors", async () => {
  await open("status");
  const rows = await page.locator("table").first().locator("tbody tr").allInnerTexts();
  assert.match(rows[0], /\bdown\b/);
  assert.match(rows.find((row) => row.startsWith("closed")), /down.*refused the connection/s);
  assert.match(rows.find((row) => row.startsWith("shop")), /\bup\b.*metrics, logs, alerts/s);
  await see(/torn\.jar is not loaded/);
  await shot("status");
});

test("a log line with a script tag is text, reached by the keyboard alone", async () => {
  await open("status");
  for (const link of ["Tools", "query_loki"]) {
    await tabTo(link);
    await page.keyboard.press("Enter");
    await settled();
  }
  await tabTo("query");
  await page.keyboard.type('{app="web"}\n');
  await see(HOSTILE, ".answer");
  await see(/^\d+ bytes of text in [\d,]+ ms$/);
  assert.equal(await page.locator(".answer pre").last().textContent(), `signalbox call query_loki 'query={app="web"}'`);
  await shot("tools");
});

test("the policy refuses markup from a string", async () => {
  const refused = await page.evaluate(() => {
    try {
      document.createElement("div").innerHTML = "<b>bold</b>";
    } catch (error) {
      return error.name;
    }
  });
  assert.equal(refused, "TypeError");
  await page.reload();
  complaints.length = 0;
});

test("every tool's form has a control for each argument", async () => {
  await open("tools");
  const tools = await page.evaluate(async () => (await import("./console/api.js")).tools());
  assert.ok(tools.length > 10);
  for (const { name, inputSchema } of tools) {
    await page.getByRole("link", { name, exact: true }).dispatchEvent("click");
    const labels = await page.locator("form > .fields > * > :is(label, legend) > code").allTextContents();
    assert.deepEqual(labels, Object.keys(inputSchema.properties ?? {}), name);
  }
});

test("a tool's error is shown in the server's words", async () => {
  await open("tools/query_metrics");
  await page.getByLabel("source").fill("shop");
  await page.getByLabel("window").fill("5");
  await page.keyboard.press("Enter");
  await see(/^\[invalid_argument].*has no unit/, ".answer");
});

test("named queries are drawn, the most unusual series first", async () => {
  await open("series?source=shop&query=error_ratio");
  assert.match(await page.locator(".key").first().innerText(), /^payments/);
  const pixels = () => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  const before = await pixels();
  await page.locator(".key").first().press("Space");
  assert.notEqual(await pixels(), before);
  const last = await page.locator("figcaption span").textContent();
  await page.locator(".plot").press("ArrowLeft");
  assert.ok((await page.locator("figcaption span").textContent()) < last);
});

test("PromQL is drawn, with its labels as text and its warning", async () => {
  await open("series?source=prod&promql=up");
  await see(HOSTILE, ".legend");
  await see("This answer is incomplete (partial).");
  await shot("promql");
});

test("a digest is run, and a source that could not be read is not healthy", async () => {
  await open("reports");
  await see("No report is stored");
  await page.getByRole("button", { name: "Run a digest" }).click();
  await see("The digest has run.");
  const verdict = (source) => page.locator(".report summary", { hasText: source }).locator(".badge").textContent();
  assert.equal(await verdict("shop"), "critical");
  assert.notEqual(await verdict("closed"), "healthy");
  assert.doesNotMatch(await page.locator(".report summary", { hasText: "closed" }).innerText(), /0 alerts/);
  await page.locator(".report summary", { hasText: "prod" }).press("Enter");
  await page.locator(".report[open] .body").waitFor();
  await shot("reports");
});

test("every view fits a phone, and follows the dark scheme", async () => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await background(), light);
  await page.setViewportSize({ width: 360, height: 740 });
  for (const view of ["status", "tools/search_logs", "series?source=shop", "reports"]) {
    await open(view);
    await shot(`phone-${view.split(/\W/)[0]}`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, view);
  }
});

test("signing out forgets the token", async () => {
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.reload();
  await page.getByLabel("Token").waitFor();
});
