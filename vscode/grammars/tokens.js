// The tokens that all of levelwire's languages share, as parser/tokens.cpp scans them.
//
// A `host` is what the text stands in. Its `end` is a pattern that no token may run past, and
// `hasEntities` says whether XML's entities are decoded. `inText` are its rules for quoted text.

const { raw } = String;

export const letter = raw`[\p{L}\p{M}\p{Nd}\p{Nl}_\x{200C}\x{200D}]`;
export const word = raw`(?>[0-9]+\.${letter}*|${letter}+)`;

/** A rule that gives all that it matches one scope. */
export const token = (scope, match) => ({ name: `${scope}.levelwire`, match });

/** The scopes of a pattern's groups, in their order. */
export const groups = (...scopes) =>
  Object.fromEntries(scopes.map((scope, index) => [index + 1, { name: `${scope}.levelwire` }]));

export const entity = {
  name: "constant.character.entity.xml",
  match: raw`&(?:lt|gt|amp|quot|apos|#[0-9]+|#[xX]\h+);`,
};

const entityNames = { "<": "lt", ">": "gt", "&": "amp", '"': "quot" };

/** A pattern for each way to write `text` in the host. */
export function spelled(host, text) {
  const spellings = [...text].map((character) => {
    const code = character.codePointAt(0);
    const plain = character === "\n" ? raw`\n` : character.replace(/[|.*+?]/, "\\$&");
    const name = entityNames[character];
    if (!host.hasEntities || !(name || character === "\n")) return plain;
    const named = name ? `&${name};|` : "";
    return `(?>${named}&#0*${code};|&#[xX]0*(?i:${code.toString(16)});|${plain})`;
  });
  return spellings.join("");
}

const before = (end) => (end ? `(?=${end})|` : "");

export function comment(host) {
  return {
    name: "comment.line.levelwire",
    begin: "#|//",
    beginCaptures: { 0: { name: "punctuation.definition.comment.levelwire" } },
    // A CDATA section opens even in a comment, and decides where the script ends.
    end: host.hasEntities
      ? raw`${before(host.end)}(?=<!\[CDATA\[|${spelled(host, "\n")})`
      : `${before(host.end)}$`,
  };
}

export function quoted(host, scope = "string.quoted.double", prefix = "") {
  const quote = spelled(host, '"');
  const escaped = host.hasEntities ? `(?:${entity.match}|.)` : ".";
  return {
    name: `${scope}.levelwire`,
    begin: prefix + quote,
    end: before(host.end) + quote,
    patterns: [
      token("constant.character.escape", raw`\\${host.end ? `(?!${host.end})` : ""}${escaped}`),
      ...(host.hasEntities ? [entity] : []),
      ...(host.inText ?? []),
    ],
  };
}

export function componentName(host) {
  const scope = "entity.name.type.component";
  return [token(scope, raw`@${letter}+(?:\.[0-9]{3,}(?!${letter}))*`), quoted(host, scope, "@")];
}

/** `unless` matches what makes the word something other than a channel. */
export function channel(host, unless = "(?!)") {
  return {
    match: raw`(\.|::|${spelled(host, "->")})(?:\s*(?!${unless})(${word}))?`,
    captures: groups("punctuation.accessor", "variable.other.property.channel"),
  };
}
