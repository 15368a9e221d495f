// The grammar of moves files, as parser/moves_reader.cpp reads them.

import { line, number, stepRules } from "./playthrough.js";
import { scriptRules } from "./script.js";
import { comment, letter, quoted, token, word } from "./tokens.js";

const { raw } = String;

/** The keyword's rules hold for the rest of the line. */
const from = (keyword, patterns) => ({
  begin: `${keyword}(?!${letter})`,
  beginCaptures: { 0: { name: "keyword.other.moves.levelwire" } },
  end: line.end,
  patterns,
});

const condition = [token("variable.language.room", `room(?!${letter})`), ...scriptRules(line)];

const options = [
  from(raw`(?<=\s)if`, condition),
  token("keyword.other.moves", raw`(?<=\s)takes(?!\S)`),
];
const endOfStep = raw`$|(?<=\s)(?=takes(?!\S)|if(?![^\s(]))`;

const room = [
  comment(line),
  quoted(line, "entity.name.namespace.room"),
  token("entity.name.namespace.room", raw`\G\s*${word}`),
];

export const moves = {
  scopeName: "source.levelwire-moves",
  patterns: [
    comment(line),
    from(raw`^\s*(?:room|exit)`, [...room, ...options, number]),
    from(raw`^\s*(?:move|enter)`, [...options, ...stepRules(endOfStep)]),
    from(raw`^\s*(?:goal|never)`, condition),
  ],
};
