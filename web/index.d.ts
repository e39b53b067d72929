export interface CompileOptions {
  /** hlslc's command line without its files, such as `["-T", "ps_6_0", "-D", "FAST"]`. */
  args?: readonly string[];
  /** The source's name in messages, and where relative includes start. Default `shader.hlsl`. */
  path?: string;
  /** Asked for each place where an `#include` may be. Return nothing if no file is there. */
  include?: (path: string) => string | Uint8Array | null | undefined;
  /** Fill `CompileResult.tree`. */
  tree?: boolean;
  /** Fill `CompileResult.assembly`. */
  assembly?: boolean;
}

export interface Diagnostic {
  /** A note belongs to the warning or error before it. */
  severity: "error" | "warning" | "note";
  /** Null if it has no place in the source. */
  file: string | null;
  /** From 1. */
  line: number;
  /** From 1, in bytes of UTF-8. */
  column: number;
  /** The name for `-Wno-`, if it began as a warning. */
  warning: string | null;
  message: string;
}

export interface Type {
  /** As HLSL writes it. */
  name: string;
  kind: "scalar" | "vector" | "matrix" | "array" | "struct" | "other";
  scalar?: "bool" | `${"int" | "uint" | "float"}${16 | 32 | 64}`;
  rows?: number;
  columns?: number;
  size?: number;
  stride?: number;
  row_major?: boolean;
  length?: number;
  element?: Type;
  members?: { name: string; offset: number; type: Type }[];
}

export interface StageVariable {
  name: string;
  semantic: string;
  builtin?: string;
  location?: number;
  location_count?: number;
  component?: number;
  index?: number;
  vertex_count?: number;
  per_patch?: true;
  per_primitive?: true;
  flat?: true;
  used: boolean;
  type: Type;
}

export interface EntryPoint {
  name: string;
  stage: string;
  workgroup_size?: [number, number, number];
  inputs: StageVariable[];
  outputs: StageVariable[];
}

export interface Resource {
  name: string;
  type: string;
  register?: string;
  space: number;
  set: number;
  binding: number;
  /** A VkDescriptorType, as in `"uniform_buffer"`. */
  descriptor_type: string;
  /** 0 for an unbounded array. */
  count: number;
  used: boolean;
  writable: boolean;
  input_attachment_index?: number;
  counter?: string;
  contents?: Type;
}

export interface Block {
  name: string;
  used: boolean;
  contents: Type;
}

export interface SpecConstant {
  name: string;
  id: number;
  default: number | boolean | null;
  used: boolean;
  type: Type;
}

/** What `hlslc --reflect` writes. */
export interface Reflection {
  entry_points: EntryPoint[];
  resources: Resource[];
  push_constants: Block[];
  shader_records: Block[];
  spec_constants: SpecConstant[];
}

export interface CompileResult {
  ok: boolean;
  /** Empty after a failure. */
  spirv: Uint32Array;
  /** The diagnostics as the program prints them. */
  messages: string;
  diagnostics: Diagnostic[];
  /** Null after a failure. */
  reflection: Reflection | null;
  tree: string;
  assembly: string;
  /** The files that were read, the main one first. */
  dependencies: string[];
}

export interface Compiler {
  readonly version: string;
  /** An error in the source gives a result. Bad `args` throw a TypeError. */
  compile(source: string | Uint8Array, options?: CompileOptions): CompileResult;
}

/** Loads the compiler, from `wasm` if it is given, or else from the package's own file. */
export function load(wasm?: ArrayBuffer | Uint8Array): Promise<Compiler>;
