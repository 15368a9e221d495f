import assert from "node:assert/strict";
import { test } from "node:test";
import { outline } from "./highlighter.js";

const check = (text, expected) => assert.equal(outline(".script", text), expected);

test("a keyword is a whole word", () => {
  check(
    "both = @Left.state and not(x) or android",
    "defined‹both› sign‹=› name‹@Left› sign‹.› channel‹state› keyword‹and› keyword‹not› plain‹(› word‹x› plain‹)› keyword‹or› word‹android›",
  );
});

test("Blender's suffix belongs to a name", () => {
  check("@Door.001.state", "name‹@Door.001› sign‹.› channel‹state›");
  check("@Door.01 @Door.001a", "name‹@Door› sign‹.› channel‹01› name‹@Door› sign‹.› channel‹001a›");
  check('@Keypad."100"', 'name‹@Keypad› sign‹.› text‹"100"›');
});

test("a name may be quoted", () => {
  check(
    String.raw`@"Front \" Door"::open`,
    String.raw`name‹@"Front› escape‹\"› name‹Door"› sign‹::› channel‹open›`,
  );
});

test("words have letters of any script", () => {
  check("Tür = हिन्दी ~ 扉", "defined‹Tür› sign‹=› word‹हिन्दी› sign‹~› word‹扉›");
});

test("a dot continues a word only after digits", () => {
  check(
    "0451 + 2.5 ~ 7u5.0123 ~ 2.5x",
    "number‹0451› sign‹+› number‹2.5› sign‹~› word‹7u5› sign‹.› channel‹0123› sign‹~› word‹2.5x›",
  );
});

test("arrows are told from comparisons", () => {
  check(
    "@A->b <- a < -5 && <x> != $THIS$.call",
    "name‹@A› sign‹->› channel‹b› pipe‹<-› word‹a› sign‹<› sign‹-› number‹5› sign‹&&› sign‹<› word‹x› sign‹>› sign‹!=› parameter‹$THIS$› sign‹.› channel‹call›",
  );
});

test("a call has its bracket on the same line", () => {
  check(
    "f[x] ? sign : g (1)",
    "call‹f› plain‹[› word‹x› plain‹]› sign‹?› word‹sign› sign‹:› call‹g› plain‹(› number‹1› plain‹)›",
  );
  check(
    "@A::f(x) <- sign\n(1)",
    "name‹@A› sign‹::› call‹f› plain‹(› word‹x› plain‹)› pipe‹<-› word‹sign› plain‹(› number‹1› plain‹)›",
  );
});

test("quoted text spans lines and hides comments", () => {
  check(
    '"a # b\\n\nc\\\\" // d "\n1 # e',
    String.raw`text‹"a # b› escape‹\n› text‹c› escape‹\\› text‹"› comment‹// d "› number‹1› comment‹# e›`,
  );
});
