// The grammar of playthroughs, as parser/playthrough_reader.cpp reads them.

import { channel, comment, componentName, groups, letter, quoted, token, word } from "./tokens.js";

const { raw } = String;

/** Nothing goes on in the next line, not even quoted text. */
export const line = { end: "$" };

export const number = token(
  "constant.numeric",
  raw`(?>[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)(?!${letter})`,
);

const anyOf = (words) => `(?:${words.replaceAll(" ", "|")})(?!${letter})`;

const operands = [
  comment(line),
  quoted(line),
  ...componentName(line),
  // The dot of `@Keypad.1` leads to a channel, but that of ` .5` begins a number.
  { ...number, match: raw`(?<!${letter}|")${number.match}` },
  channel(line),
  token("keyword.operator", "[=!]=|[<>]=?"),
  token("punctuation.separator", ","),
  token("string.unquoted", word),
];

// A `\` in a path separates folders, so it escapes nothing.
const path = [
  comment(line),
  token("string.quoted.double.path", '"[^"]*"?'),
  token("string.unquoted.path", raw`\S+`),
];

const spawned = [
  { match: raw`\G\s*(${word})`, captures: groups("support.type") },
  {
    match: raw`(,)\s*(${word})`,
    captures: groups("punctuation.separator", "variable.other.property"),
  },
  ...operands,
];

/** The rules for one step, which goes on until `end` matches. */
export function stepRules(end) {
  const step = (verbs, patterns) => ({
    begin: anyOf(verbs),
    beginCaptures: { 0: { name: "keyword.control.step.levelwire" } },
    end,
    patterns,
  });
  return [
    comment(line),
    token("keyword.other.anchor", anyOf("at during")),
    step("load unload stream_out save restore reload include", path),
    step("spawn", spawned),
    step(
      raw`emit send destroy reset wait tick state rolled print why expect\s+quiet expect`,
      operands,
    ),
    number,
    // This takes a word that is no step, so that no verb is found inside it.
    { begin: word, end, patterns: operands },
  ];
}

export const playthrough = {
  scopeName: "source.levelwire-playthrough",
  patterns: stepRules(line.end),
};
