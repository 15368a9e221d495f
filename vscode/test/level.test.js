import assert from "node:assert/strict";
import { test } from "node:test";
import { outline, plainXmlTokensOf, tokensOf } from "./highlighter.js";

const check = (text, expected) =>
  assert.equal(outline(".xml", `<level>\n${text}`), `tag‹<level>› ${expected}`);

test("a raw < opens no tag", () => {
  check(
    "<script>a = 1 <b && 2 > c</script><door/>",
    "tag‹<script>› defined‹a› sign‹=› number‹1› sign‹<› word‹b› sign‹&&› number‹2› sign‹>› word‹c› tag‹</script><door/>›",
  );
});

test("a comment or an open quote stops at the end tag", () => {
  check("<script>1 # c</script><a/>", "tag‹<script>› number‹1› comment‹# c› tag‹</script><a/>›");
  check(
    String.raw`<script>"x\</script><a/>`,
    String.raw`tag‹<script>› text‹"x\› tag‹</script><a/>›`,
  );
  check('<script>@"x</script><a/>', 'tag‹<script>› name‹@"x› tag‹</script><a/>›');
});

test("entities are read as their characters", () => {
  check(
    "<script>@A-&gt;b &lt;- x &amp;&amp; &#49;</script>",
    "tag‹<script>› name‹@A› sign‹-&gt;› channel‹b› pipe‹&lt;-› word‹x› sign‹&amp;&amp;› entity‹&#49;› tag‹</script>›",
  );
  check(
    String.raw`<script>&quot;a#\&quot;&#x22; ~ 1</script>`,
    String.raw`tag‹<script>› text‹&quot;a#› escape‹\&quot;› text‹&#x22;› sign‹~› number‹1› tag‹</script>›`,
  );
});

test("CDATA hides the end tag and has no entities", () => {
  check(
    '<script><![CDATA["</script>&quot;" # c]]></script><a/>',
    'tag‹<script>› cdata‹<![CDATA[› text‹"</script>&quot;"› comment‹# c› cdata‹]]>› tag‹</script><a/>›',
  );
  check(
    '<script>"a<![CDATA[</script>]]>b"</script>',
    'tag‹<script>› text‹"a› cdata‹<![CDATA[› text‹</script>› cdata‹]]>› text‹b"› tag‹</script>›',
  );
  check(
    '<script><![CDATA["]]]]><![CDATA[>"]]>1</script>',
    'tag‹<script>› cdata‹<![CDATA[› text‹"]]]]><![CDATA[>"› cdata‹]]>› number‹1› tag‹</script>›',
  );
});

test("an XML comment counts only in code", () => {
  check(
    '<script><!-- </script> " -->1</script>',
    'tag‹<script>› comment‹<!-- </script> " -->› number‹1› tag‹</script>›',
  );
  check(
    '<script>"<!--" # <!--\n</script\n><a/>',
    'tag‹<script>› text‹"<!--"› comment‹# <!--› tag‹</script› tag‹><a/>›',
  );
});

test("a tag that closes itself opens no script", () => {
  check(
    '<script file="a.script"/>x',
    'tag‹<script› attribute‹file› plain‹=› value‹"a.script"› tag‹/>› plain‹x›',
  );
  check(
    '<script\n  path="a>b"\n/>x',
    'tag‹<script› attribute‹path› plain‹=› value‹"a>b"› tag‹/>› plain‹x›',
  );
});

test("an attribute of a script may hold it", () => {
  check(
    "<script content='@A::b <- \"x\" # c'/>x",
    "tag‹<script› attribute‹content› plain‹=› value‹'› name‹@A› sign‹::› channel‹b› pipe‹<-› text‹\"x\"› comment‹# c› value‹'› tag‹/>› plain‹x›",
  );
  check(
    '<script a="1"code="&quot;x&quot; # c&#10;1"/>',
    'tag‹<script› attribute‹a› plain‹=› value‹"1"› attribute‹code› plain‹=› value‹"› text‹&quot;x&quot;› comment‹# c› entity‹&#10;› number‹1› value‹"› tag‹/>›',
  );
  check(
    "<script script='1\n\"x'/>x",
    "tag‹<script› attribute‹script› plain‹=› value‹'› number‹1› text‹\"x› value‹'› tag‹/>› plain‹x›",
  );
  check('<lock code="1"/>', 'tag‹<lock› attribute‹code› plain‹=› value‹"1"› tag‹/>›');
});

test("only the element script holds one", () => {
  check(
    "<!-- <script> --><scripted>x</scripted>",
    "comment‹<!-- <script> -->› tag‹<scripted>› plain‹x› tag‹</scripted>›",
  );
  check(
    '<a b="<script>">x</a>',
    'tag‹<a› attribute‹b› plain‹=› value‹"<script>"› tag‹>› plain‹x› tag‹</a>›',
  );
});

test("a property called level does not end the level", () => {
  check(
    "<a><level>1</level></a><script>1</script>",
    "tag‹<a><level>› plain‹1› tag‹</level></a><script>› number‹1› tag‹</script>›",
  );
});

test("each of the roots has scripts", () => {
  for (const root of ['<?xml version="1.0"?>\n<level>', '<prefab\n  name="A">', "<prefabs>"]) {
    assert.match(outline(".xml", `${root}<script>@A</script>`), /name‹@A›/);
  }
});

test("other XML is left as it was", () => {
  const svg = "<svg><!-- <level> --><levels/><script>let a = 1; // b</script></svg>";
  assert.deepEqual(tokensOf(".xml", svg), plainXmlTokensOf(svg));
});
