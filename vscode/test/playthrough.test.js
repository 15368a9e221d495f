import assert from "node:assert/strict";
import { test } from "node:test";
import { outline } from "./highlighter.js";

const check = (text, expected) => assert.equal(outline(".play", text), expected);

test("a dot begins a channel or a number", () => {
  check(
    "emit @S.r .5, @Keypad.1 -1.5e-3",
    "keyword‹emit› name‹@S› sign‹.› channel‹r› number‹.5› sign‹,› name‹@Keypad› sign‹.› channel‹1› number‹-1.5e-3›",
  );
  check(
    'emit @"A b"."c d" @Hero # x',
    'keyword‹emit› name‹@"A b"› sign‹.› text‹"c d"› name‹@Hero› comment‹# x›',
  );
});

test("a verb counts only at the start of a step", () => {
  check("send @Score->add wait", "keyword‹send› name‹@Score› sign‹->› channel‹add› text‹wait›");
  check("resend @A::b", "plain‹resend› name‹@A› sign‹::› channel‹b›");
});

test("expect may be quiet or compare", () => {
  check("expect quiet @Door::open", "keyword‹expect quiet› name‹@Door› sign‹::› channel‹open›");
  check("expect @S.v >= 10", "keyword‹expect› name‹@S› sign‹.› channel‹v› sign‹>=› number‹10›");
});

test("spawn has a type and properties", () => {
  check(
    "spawn timer @Fuse, duration 3, prefab Wasp",
    "keyword‹spawn› type‹timer› name‹@Fuse› sign‹,› property‹duration› number‹3› sign‹,› property‹prefab› text‹Wasp›",
  );
});

test("a path has no escapes", () => {
  check(
    String.raw`load "ice\new cave\" # c`,
    String.raw`keyword‹load› path‹"ice\new cave\"› comment‹# c›`,
  );
  check(String.raw`include ..\a#b.steps`, String.raw`keyword‹include› path‹..\a#b.steps›`);
});

test("a step may follow an anchor", () => {
  check(
    "at 0.01 3 emit @A.b",
    "keyword‹at› number‹0.01› number‹3› keyword‹emit› name‹@A› sign‹.› channel‹b›",
  );
  check("during 2 destroy @B", "keyword‹during› number‹2› keyword‹destroy› name‹@B›");
});

test("an open quote ends with its line", () => {
  check(
    'send @A::b "open\nwait 2.5',
    'keyword‹send› name‹@A› sign‹::› channel‹b› text‹"open› keyword‹wait› number‹2.5›',
  );
});
