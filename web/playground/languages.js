// Colouring for the editors.
import { StreamLanguage } from "@codemirror/language";
import { clike } from "@codemirror/legacy-modes/mode/clike";
import { json as jsonMode } from "@codemirror/legacy-modes/mode/javascript";
import { simpleMode } from "@codemirror/legacy-modes/mode/simple-mode";

const wordSet = (text) => Object.fromEntries(text.split(/\s+/).map((word) => [word, true]));

const builtInType = new RegExp(
  "^((bool|u?int|half|float|double|min16\\w+?)((16|32|64)_t)?([1-4](x[1-4])?)?|void|vector|matrix|" +
    "(RW|Append|Consume|Constant)?(Structured|ByteAddress)?Buffer|(RW)?Texture([123]D|Cube)\\w*|" +
    "Sampler(Comparison)?State)$",
);

function directive(stream, state) {
  if (!state.startOfLine) return false;
  stream.eatWhile(/\w/);
  return "meta";
}

export const hlsl = StreamLanguage.define(
  clike({
    name: "hlsl",
    keywords: wordSet(`break case cbuffer class const continue default discard do else enum for
      groupshared if in inline inout namespace nointerpolation operator out packoffset precise
      register return row_major column_major static struct switch template this typedef typename
      uniform using while`),
    blockKeywords: wordSet("case do else for if struct switch while"),
    atoms: wordSet("true false"),
    types: (word) => builtInType.test(word),
    hooks: {
      "#": directive,
      // Plain names stay uncoloured, which leaves red to the errors.
      token(stream, state, style) {
        if (style !== "variable" && style !== "def") return undefined;
        return stream.peek() === "(" ? "variableName.function" : null;
      },
    },
  }),
);

const rules = (...start) => StreamLanguage.define(simpleMode({ start }));

export const assembly = rules(
  { regex: /;.*/, token: "comment" },
  { regex: /"(?:[^\\"]|\\.)*"?/, token: "string" },
  { regex: /Op\w+/, token: "keyword" },
  { regex: /%\w+/, token: "labelName" },
  { regex: /-?\d[\w.+-]*/, token: "number" },
  { regex: /\w+/, token: null },
);

export const tree = rules(
  { regex: /\d+:[\d?]+/, sol: true, token: "comment" },
  { regex: /'[^']*'/, token: "string" },
  { regex: /\( .*/, token: "comment" },
  { regex: /-?\d[\w.+-]*/, token: "number" },
  { regex: /\w+/, token: null },
);

export const json = StreamLanguage.define(jsonMode);
