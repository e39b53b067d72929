// The package as npm delivers it: packed, installed in a new folder and imported by name.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "hlslc-npm-"));
after(() => rmSync(folder, { recursive: true }));

const npm = (...args) => execFileSync("npm", [...args, "--silent"], { cwd: folder }).toString();
writeFileSync(join(folder, "package.json"), '{"type": "module"}');
npm("install", "--offline", `./${npm("pack", root).trim()}`);
writeFileSync(join(folder, "user.js"), 'export * from "hlslc";');
const hlslc = await (await import(pathToFileURL(join(folder, "user.js")))).load();

const args = ["-T", "ps_6_0"];
const lightingPath = join(root, "../examples/demo.hlsl");
const lighting = readFileSync(lightingPath, "utf8");

test("the package and the library have one version", () => {
  assert.equal(hlslc.version, JSON.parse(readFileSync(join(root, "package.json"))).version);
});

test("a shader gives words, listings and reflection", () => {
  const result = hlslc.compile(lighting, { args, tree: true, assembly: true });
  assert.equal(result.messages, "");
  assert.equal(result.spirv[0], 0x07230203);
  assert.match(result.tree, /Function Definition: @main/);
  assert.match(result.assembly, /OpImageSampleImplicitLod/);
  assert.equal(result.reflection.resources.find(({ name }) => name === "albedo").binding, 1);
});

test("the module is the native program's", { skip: !process.env.HLSLC }, () => {
  const native = execFileSync(process.env.HLSLC, [...args, lightingPath, "-Fo", "-"]);
  assert.deepEqual(Buffer.from(hlslc.compile(lighting, { args }).spirv.buffer), native);
});

test("an error has its place", () => {
  const result = hlslc.compile("float4 main() : SV_Target\n{ return x; }", {
    args,
    path: "é.hlsl",
  });
  const { severity, file, line, column } = result.diagnostics[0];
  assert.deepEqual([severity, file, line, column], ["error", "é.hlsl", 2, 10]);
  assert.deepEqual([result.ok, result.spirv.length, result.reflection], [false, 0, null]);
});

test("includes come from the callback", () => {
  const include = (path) => (path === "lib/light.hlsli" ? lighting : undefined);
  const result = hlslc.compile("#include <light.hlsli>", { args: [...args, "-Ilib"], include });
  assert.ok(result.ok);
  assert.deepEqual(result.dependencies, ["shader.hlsl", "lib/light.hlsli"]);
});

test("a callback's exception reaches the caller", () => {
  const include = () => assert.fail("no such archive");
  assert.throws(() => hlslc.compile('#include "a.h"', { args, include }), /no such archive/);
});

test("bad arguments throw", () => {
  for (const [bad, message] of [
    [["-bogus"], /unknown option/],
    [["-Fo", "a.spv"], /only to the program/],
    [["--help"], /only to the program/],
    [["--watch"], /only to the program/],
    [["other.hlsl"], /only to the program/],
    [["@file"], /cannot read 'file'/],
  ]) {
    const compile = () => hlslc.compile(lighting, { args: [...args, ...bad] });
    assert.throws(compile, { name: "TypeError", message });
  }
});

test("options and paths are not taken for each other", () => {
  const source = "float4 main() : SV_Target { return TINT; }";
  for (const path of ["@scope/a.hlsl", "-a.hlsl", "/Data/a.hlsl"]) {
    const result = hlslc.compile(source, { args: [...args, "/DTINT=0.5"], path });
    assert.deepEqual([result.messages, result.dependencies], ["", [path]]);
  }
});

test("the compiler goes on after input passes a limit", () => {
  const deep = `float4 main() : SV_Target { return ${"(".repeat(9999)}1${")".repeat(9999)}; }`;
  for (let i = 0; i < 100; i++) assert.match(hlslc.compile(deep, { args }).messages, /limit/);
  assert.ok(hlslc.compile(lighting, { args }).ok);
});

test("the README's example runs", () => {
  const [, example] = readFileSync(join(root, "README.md"), "utf8").match(/```js\n(.*?)```/s);
  writeFileSync(join(folder, "example.js"), example);
  assert.match(execFileSync("node", ["example.js"], { cwd: folder }).toString(), /\d+ bytes/);
});
