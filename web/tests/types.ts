// Compiled by `tsc`, to check the declarations as a user sees them.
import { load, type Diagnostic } from "hlslc";

const hlslc = await load();
const result = hlslc.compile("", { args: ["-T", "ps_6_0"], include: () => undefined });
export const words: Uint32Array = result.spirv;
export const first: Diagnostic | undefined = result.diagnostics[0];
export const binding: number | undefined = result.reflection?.resources[0].binding;

// @ts-expect-error: the arguments are a list.
hlslc.compile("", { args: "-T ps_6_0" });
