// The playground in headless Chromium. With SCREENSHOTS naming a folder, each test leaves one there.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import esbuild from "esbuild";
import { chromium } from "playwright-core";

const server = await esbuild.context({});
const servedir = fileURLToPath(new URL("../dist/playground", import.meta.url));
const { port } = await server.serve({ servedir, host: "127.0.0.1", port: 0 });
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
});
after(() => Promise.all([browser.close(), server.dispose()]));

const shows = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();

function pageTest(name, body, viewport = { width: 1360, height: 760 }) {
  test(name, async () => {
    const page = await browser.newPage({ viewport });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(`http://127.0.0.1:${port}/`);
    await shows(page, "#status", /\d+ bytes in [\d.]+ ms/);
    await body(page);
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
    assert.deepEqual(errors, []);
    await page.close();
  });
}

pageTest("each tab shows its text", async (page) => {
  await page.getByRole("tab", { name: "Tree" }).click();
  await shows(page, "#output", "Function Definition");
  await page.getByRole("tab", { name: "Reflection" }).click();
  await shows(page, "#output", '"entry_points"');
  await page.getByRole("tab", { name: "SPIR-V" }).click();
  await shows(page, "#output", "OpEntryPoint Fragment");
});

pageTest("a typed error is marked in place until it is undone", async (page) => {
  await page.locator("#source .cm-content").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("/* é */ static float x = nowhere;");
  await shows(page, "#messages", "nowhere");
  assert.equal(await page.locator("#source .cm-lintRange-error").textContent(), "nowhere");
  assert.ok(await page.locator("#download").isDisabled());
  await page.keyboard.press("Shift+Home");
  await page.keyboard.press("Delete");
  await shows(page, "#status", "bytes");
  assert.equal(await page.locator("#messages li").count(), 0);
});

pageTest("options and examples apply at once", async (page) => {
  await page.fill("#arguments", "-T ps_6_0 -bogus");
  await shows(page, "#messages", "unknown option '-bogus'");
  await page.selectOption("#example", "Templates");
  await shows(page, "#output", "OpEntryPoint GLCompute");
  await page.selectOption("#example", "Mistakes");
  await shows(page, "#messages", "lerp");
});

pageTest("a link restores the shader, which downloads", async (page) => {
  await page.selectOption("#example", "Templates");
  await page.click("#share");
  await page.reload();
  await shows(page, "#output", "OpEntryPoint GLCompute");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  assert.equal(readFileSync(await download.path()).readUInt32LE(0), 0x07230203);
});

pageTest(
  "it fits a phone",
  async (page) => assert.equal(await page.evaluate(() => document.body.scrollWidth), 390),
  { width: 390, height: 800 },
);
