// An injection into the grammar of XML, for the scripts in levels and prefabs.
// It finds their ends as level/xml/xml_text.cpp does.

import { scriptRules } from "./script.js";

const { raw } = String;

const endOfName = raw`(?![^\s/>])`;
const endTag = raw`</script(?![^\s>])`;
const tagPunctuation = { name: "meta.tag.xml punctuation.definition.tag.xml" };

const cdata = (patterns) => ({
  begin: raw`<!\[CDATA\[`,
  end: raw`\]\]>`,
  captures: { 0: { name: "punctuation.definition.tag.cdata.xml" } },
  patterns,
});

// Quoted text goes on if another section follows at once, as it must around a `]]>` of its own.
const inCdata = { end: raw`\]\]>(?!<!\[CDATA\[)` };
const inElement = { end: endTag, hasEntities: true, inText: [cdata([])] };

const scriptText = {
  begin: ">",
  beginCaptures: { 0: tagPunctuation },
  end: `(?=${endTag})`,
  contentName: "meta.embedded.block.levelwire",
  patterns: [
    { name: "comment.block.xml", begin: "<!--", end: "-->" },
    cdata(scriptRules(inCdata)),
    ...scriptRules(inElement),
  ],
};

const attributeName = { name: "meta.tag.xml entity.other.attribute-name.localname.xml" };

const scriptAttribute = (quote) => ({
  begin: raw`(content|code|script)\s*=\s*(${quote})`,
  beginCaptures: { 1: attributeName, 2: { name: "string.quoted.xml" } },
  end: quote,
  endCaptures: { 0: { name: "string.quoted.xml" } },
  contentName: "meta.embedded.inline.levelwire",
  patterns: scriptRules({ end: quote, hasEntities: true }),
});

const scriptElement = {
  begin: `(<)(script)${endOfName}`,
  beginCaptures: { 1: tagPunctuation, 2: { name: "meta.tag.xml entity.name.tag.localname.xml" } },
  // The end tag is left to the grammar of XML.
  end: `(/>)|(?=${endTag})`,
  endCaptures: { 1: tagPunctuation },
  patterns: [
    scriptAttribute("'"),
    scriptAttribute('"'),
    { ...attributeName, match: raw`[-.:\w]+` },
    { include: "text.xml#doublequotedString" },
    { include: "text.xml#singlequotedString" },
    scriptText,
  ],
};

// Other XML, such as SVG, has scripts in other languages. So this takes over only at one of
// levelwire's roots. It never ends, since a property may be called `level` or `prefab` too.
export const level = {
  scopeName: "levelwire.injection",
  injectionSelector: "L:text.xml - meta - comment - string",
  patterns: [
    {
      name: "meta.document.levelwire",
      begin: `(?=<(?:level|prefabs?)${endOfName})`,
      end: "(?!)",
      patterns: [scriptElement, { include: "text.xml" }],
    },
  ],
};
