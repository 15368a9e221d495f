// The grammar of scripts.

import {
  channel,
  comment,
  componentName,
  entity,
  letter,
  quoted,
  spelled,
  token,
  word,
} from "./tokens.js";

const { raw } = String;

const keyword = `(?:and|or|not)(?!${letter})`;
const call = raw`${word}(?=\s*[(\[{])`;

export function scriptRules(host) {
  const anyOf = (signs) =>
    signs
      .split(" ")
      .map((sign) => spelled(host, sign))
      .join("|");
  return [
    comment(host),
    quoted(host),
    ...componentName(host),
    token("variable.other.constant.parameter", raw`\$${letter}+\$`),
    token("keyword.control.logical", keyword),
    token("entity.name.function", call),
    token("variable.other.definition", raw`${word}(?=\s*=(?!=))`),
    token("constant.numeric", raw`(?>[0-9]+(?:\.[0-9]*)?)(?!${letter})`),
    token("variable.other", word),
    channel(host, `${keyword}|${call}`),
    token("keyword.control.pipe", spelled(host, "<-")),
    token("keyword.operator", anyOf("== != <= >= && || < > = ! ~ + - * / % ? :")),
    token("punctuation.separator", "[,;]"),
    // Without this rule, the `#` of an entity would begin a comment.
    ...(host.hasEntities ? [entity] : []),
  ];
}

export const script = { scopeName: "source.levelwire-script", patterns: scriptRules({}) };
