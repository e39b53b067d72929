// The playground: an editor whose text is compiled after every change.
import { indentWithTab } from "@codemirror/commands";
import { indentUnit } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { EditorView, keymap } from "@codemirror/view";
import { basicSetup } from "codemirror";

import { load } from "../index.js";
import { examples } from "./examples.js";
import * as languages from "./languages.js";

const PATH = "shader.hlsl";
const element = (id) => document.getElementById(id);
const tabs = [...document.querySelectorAll("[role=tab]")];

const views = {
  assembly: { language: languages.assembly, text: (result) => result.assembly },
  tree: { language: languages.tree, text: (result) => result.tree },
  reflection: {
    language: languages.json,
    text: (result) => (result.reflection ? JSON.stringify(result.reflection, null, 2) : ""),
  },
};

let compiler;
let view = "assembly";
let spirv;

const source = new EditorView({
  parent: element("source"),
  extensions: [
    basicSetup,
    oneDark,
    languages.hlsl,
    lintGutter(),
    indentUnit.of("    "),
    keymap.of([indentWithTab]),
    EditorView.contentAttributes.of({ "aria-label": "HLSL source" }),
    EditorView.updateListener.of((update) => update.docChanged && queueMicrotask(refresh)),
  ],
});

const outputLanguage = new Compartment();
const output = new EditorView({
  parent: element("output"),
  extensions: [
    basicSetup,
    oneDark,
    outputLanguage.of([]),
    EditorState.readOnly.of(true),
    EditorView.contentAttributes.of({ "aria-label": "Output" }),
  ],
});

// Leaves a common start alone, which keeps the editor scrolled where it was.
function setText(editor, text) {
  const old = editor.state.doc.toString();
  let from = 0;
  while (from < old.length && old[from] === text[from]) from++;
  editor.dispatch({ changes: { from, to: old.length, insert: text.slice(from) } });
}

// The compiler counts columns in bytes, and the editor in UTF-16 units.
function rangeOf({ file, line, column }) {
  const { doc } = source.state;
  if (file !== PATH || line < 1 || line > doc.lines) return null;
  const { from: start, to: end, text } = doc.line(line);
  const before = new TextEncoder().encode(text).subarray(0, column - 1);
  const from = start + new TextDecoder().decode(before).length;
  return { from, to: source.state.wordAt(from)?.to ?? Math.min(from + 1, end) };
}

function messageItem(diagnostic) {
  const { severity, line, column, message } = diagnostic;
  const range = rangeOf(diagnostic);
  const button = document.createElement("button");
  button.textContent = `${range ? `${line}:${column} ` : ""}${severity}: ${message}`;
  button.onclick = () => {
    if (range) source.dispatch({ selection: { anchor: range.from }, scrollIntoView: true });
    source.focus();
  };
  const item = document.createElement("li");
  item.className = severity;
  item.append(button);
  return item;
}

function showDiagnostics(diagnostics) {
  const marks = diagnostics.flatMap((diagnostic) => {
    const range = rangeOf(diagnostic);
    const severity = diagnostic.severity === "note" ? "info" : diagnostic.severity;
    return range ? [{ ...range, severity, message: diagnostic.message }] : [];
  });
  source.dispatch(setDiagnostics(source.state, marks));
  element("messages").replaceChildren(...diagnostics.map(messageItem));
}

function showStatus(text, isError) {
  element("status").textContent = text;
  element("status").classList.toggle("error", isError);
}

function compile() {
  const args = element("arguments").value.split(/\s+/).filter(Boolean);
  try {
    return compiler.compile(source.state.doc.toString(), { args, path: PATH, [view]: true });
  } catch (error) {
    const message = error.message.replace("hlslc: error: ", "");
    return { ok: false, diagnostics: [{ severity: "error", message }] };
  }
}

function refresh() {
  if (!compiler) return;
  const start = performance.now();
  const result = compile();
  const time = `${(performance.now() - start).toFixed(1)} ms`;

  spirv = result.spirv;
  element("download").disabled = !spirv?.length;
  showDiagnostics(result.diagnostics);
  showStatus(result.ok ? `${spirv.byteLength} bytes in ${time}` : `Failed in ${time}`, !result.ok);
  const text = views[view].text(result);
  element("output").classList.toggle("stale", !text);
  if (text) setText(output, text);
}

function selectView(name) {
  view = name;
  for (const tab of tabs) tab.setAttribute("aria-selected", tab.dataset.view === name);
  setText(output, "");
  output.dispatch({ effects: outputLanguage.reconfigure(views[name].language) });
  refresh();
}

function open(shader) {
  element("arguments").value = shader.args;
  setText(source, shader.source);
  setText(output, "");
  refresh();
}

async function share() {
  const shader = { args: element("arguments").value, source: source.state.doc.toString() };
  history.replaceState(null, "", `#${new URLSearchParams(shader)}`);
  const isCopied = await navigator.clipboard?.writeText(location.href).then(
    () => true,
    () => false,
  );
  showStatus(isCopied ? "Link copied" : "The link is in the address bar", false);
}

function download() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([spirv]));
  link.download = "shader.spv";
  link.click();
  URL.revokeObjectURL(link.href);
}

element("example").append(...examples.map(({ name }) => new Option(name)));
element("example").onchange = ({ target }) => open(examples[target.selectedIndex]);
element("arguments").oninput = refresh;
element("share").onclick = share;
element("download").onclick = download;
for (const tab of tabs) tab.onclick = () => selectView(tab.dataset.view);

selectView(view);
open({ ...examples[0], ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) });
try {
  compiler = await load();
  refresh();
} catch (error) {
  showStatus(`Cannot load the compiler: ${error.message}`, true);
}
