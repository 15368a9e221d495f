import assert from "node:assert/strict";
import { test } from "node:test";
import { outline } from "./highlighter.js";

const check = (text, expected) => assert.equal(outline(".moves", text), expected);

test("a room has a word or a text for its name", () => {
  check("room hall # c", "keyword‹room› room‹hall› comment‹# c›");
  check('  room "great hall"', 'keyword‹room› room‹"great hall"›');
  check("exit if if 1", "keyword‹exit› room‹if› keyword‹if› number‹1›");
});

test("an exit has options", () => {
  check(
    'exit tower takes 2.5 if @Gate::open and room != "if"',
    'keyword‹exit› room‹tower› keyword‹takes› number‹2.5› keyword‹if› name‹@Gate› sign‹::› channel‹open› keyword‹and› room‹room› sign‹!=› text‹"if"›',
  );
});

test("a step ends at the first option", () => {
  check(
    'move emit @L.if "a if b" takes 1 if(@P.v > 0)',
    'keyword‹move› keyword‹emit› name‹@L› sign‹.› channel‹if› text‹"a if b"› keyword‹takes› number‹1› keyword‹if› plain‹(› name‹@P› sign‹.› channel‹v› sign‹>› number‹0› plain‹)›',
  );
  check(
    "move include a.steps if not @A.b",
    "keyword‹move› keyword‹include› path‹a.steps› keyword‹if› keyword‹not› name‹@A› sign‹.› channel‹b›",
  );
  check(
    "enter emit @A.b iffy",
    "keyword‹enter› keyword‹emit› name‹@A› sign‹.› channel‹b› text‹iffy›",
  );
});

test("a condition ends with its line", () => {
  check(
    'goal(room == "open\nnever @K.v < 0',
    'keyword‹goal› plain‹(› room‹room› sign‹==› text‹"open› keyword‹never› name‹@K› sign‹.› channel‹v› sign‹<› number‹0›',
  );
});
