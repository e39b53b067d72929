// The npm package: moves text and words in and out of the WebAssembly module's memory.
import createModule from "./dist/hlslc.js";

// Values of hlslc_text and hlslc_file_status in hlslc.h.
const Text = { messages: 0, messagesJson: 1, tree: 3, assembly: 6, reflectionJson: 8 };
const FileStatus = { found: 0, absent: 1, unreadable: 2 };

const encoder = new TextEncoder();
const decoder = new TextDecoder();

// One call of `compile`. It owns what it allocates in the module.
class Compilation {
  #module;
  #allocations = [];
  #failure; // Exceptions wait here, since none may unwind through the compiler.

  constructor(module, read) {
    this.#module = module;
    module.readFile = (path, bytesOut, sizeOut) => this.#serve(read, path, bytesOut, sizeOut);
    module.rejectArguments = (message) => {
      this.#failure = { error: new TypeError(readString(module, message).trim()) };
    };
  }

  run(args, path, { tree = false, assembly = false }) {
    const module = this.#module;
    let result = 0;
    try {
      const storeText = (text) => this.#store(encoder.encode(text));
      const pointers = Uint32Array.from([...args, "source.hlsl"], storeText);
      const list = this.#store(new Uint8Array(pointers.buffer));
      result = module._web_compile(list, pointers.length, storeText(path), tree, assembly);
      if (this.#failure) throw this.#failure.error;
      if (!result) throw new RangeError("hlslc: out of memory");
      return this.#collect(result, tree, assembly);
    } finally {
      module._hlslc_result_destroy(result);
      this.#allocations.forEach((pointer) => module._free(pointer));
    }
  }

  // The copy ends with a zero.
  #store(bytes) {
    const pointer = this.#module._malloc(bytes.length + 1) >>> 0;
    if (!pointer) throw new RangeError("hlslc: out of memory");
    this.#allocations.push(pointer);
    this.#module.HEAPU8.set(bytes, pointer);
    this.#module.HEAPU8[pointer + bytes.length] = 0;
    return pointer;
  }

  #serve(read, path, bytesOut, sizeOut) {
    try {
      const contents = read(readString(this.#module, path));
      if (contents === undefined || contents === null) return FileStatus.absent;
      const bytes = typeof contents === "string" ? encoder.encode(contents) : contents;
      if (!(bytes instanceof Uint8Array)) throw new TypeError("a file must be text or bytes");
      const pointer = this.#store(bytes);
      this.#module.HEAPU32[bytesOut / 4] = pointer;
      this.#module.HEAPU32[sizeOut / 4] = bytes.length;
      return FileStatus.found;
    } catch (error) {
      this.#failure = { error };
      return FileStatus.unreadable;
    }
  }

  #collect(result, wantsTree, wantsAssembly) {
    const module = this.#module;
    const text = (kind) => readString(module, module._hlslc_result_text(result, kind));
    const count = this.#store(new Uint8Array(4));
    const first = module._hlslc_result_words(result, count) / 4;
    const dependencies = [];
    for (let path; (path = module._hlslc_result_dependency(result, dependencies.length));)
      dependencies.push(readString(module, path));
    return {
      ok: module._hlslc_result_status(result) === 0,
      spirv: module.HEAPU32.slice(first, first + module.HEAPU32[count / 4]),
      messages: text(Text.messages),
      diagnostics: JSON.parse(text(Text.messagesJson)),
      reflection: JSON.parse(text(Text.reflectionJson) || "null"),
      tree: wantsTree ? text(Text.tree) : "",
      assembly: wantsAssembly ? text(Text.assembly) : "",
      dependencies,
    };
  }
}

function readString(module, pointer) {
  return decoder.decode(module.HEAPU8.subarray(pointer, module.HEAPU8.indexOf(0, pointer)));
}

async function readBinary(url) {
  if (url.protocol === "file:") {
    const nodeFiles = "node:fs/promises"; // A variable hides it from bundlers.
    return (await import(nodeFiles)).readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`hlslc: cannot fetch ${url}: ${response.status}`);
  return response.arrayBuffer();
}

export async function load(wasm) {
  const wasmBinary = wasm ?? (await readBinary(new URL("./dist/hlslc.wasm", import.meta.url)));
  const module = await createModule({ wasmBinary, locateFile: (name) => name });
  return {
    version: readString(module, module._hlslc_version()),
    compile(source, options = {}) {
      const { args = [], path = "shader.hlsl", include } = options;
      const { readFile, rejectArguments } = module; // `include` may itself compile.
      const read = (wanted) => (wanted === path ? source : include?.(wanted));
      try {
        return new Compilation(module, read).run(args, path, options);
      } finally {
        Object.assign(module, { readFile, rejectArguments });
      }
    },
  };
}
