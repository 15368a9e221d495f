// The rows of the timeline, as a tree: a row for each step, with its waves inside. Waves that only
// repeat, as those of each tick do, are folded into a "run". Every row has a `kind`, a `title`, its
// `parent`, and the numbers of its `first` and `last` waves. With no waves, `last` is before `first`.

import { counted } from "./dom.js";

// How often waves must repeat, or how many catch-ups must follow each other, to be folded.
const FEWEST_REPEATS = 10;
const FEWEST_CATCH_UPS = 2;

// What a wave does, apart from its payloads.
function patternOf({ events }) {
  return events.map(({ kind, node, box, port }) => [kind, node, box, port].join()).join(" ");
}

// For each of a step's waves: "catch-up", "repeat", or null if it deserves a row of its own.
function routinesOf(waves) {
  const patterns = waves.map(patternOf);
  const times = new Map(patterns.map((pattern) => [pattern, new Set()]));
  for (const [at, wave] of waves.entries()) times.get(patterns[at]).add(wave.seconds);
  return waves.map((wave, at) => {
    if (wave.events[0]?.kind === "catch-up") return "catch-up";
    return times.get(patterns[at]).size >= FEWEST_REPEATS ? "repeat" : null;
  });
}

export class Outline {
  // The row of each wave, by its number.
  waves = [];
  // The numbers of the only waves to list, or null for all.
  #filter = null;
  // The rows that were opened to show the current one, and not by the user.
  #openedInPassing = [];

  constructor({ steps, waves }) {
    this.steps = steps.map((step, number) => {
      const last = (steps[number + 1]?.first ?? waves.length) - 1;
      const row = { ...step, kind: "step", number, last, isStartUp: number === 0, children: [] };
      this.#fill(row, waves.slice(step.first, last + 1));
      return row;
    });
  }

  #fill(step, waves) {
    const routines = routinesOf(waves);
    for (let start = 0, end = 1; start < waves.length; start = end++) {
      while (routines[start] && routines[end] === routines[start]) ++end;
      const fewest = routines[start] === "repeat" ? FEWEST_REPEATS : FEWEST_CATCH_UPS;
      const some = waves.slice(start, end);
      const parent = some.length < fewest ? step : this.#addRun(step, some, routines[start]);
      for (const { title, seconds, cause } of some) {
        const number = this.waves.length;
        const isEffect = cause?.[0] >= step.first && this.waves[cause[0]].seconds === seconds;
        const row = { kind: "wave", title, seconds, isEffect, parent, first: number, last: number };
        this.waves.push(row);
        parent.children.push(row);
      }
    }
  }

  #addRun(parent, waves, routine) {
    const pattern = patternOf(waves[0]);
    const ticks = waves.filter((wave) => patternOf(wave) === pattern).length;
    const title =
      routine === "repeat"
        ? `${ticks.toLocaleString("en")} × ${waves[0].title}`
        : counted(waves.length, "catch-up");
    const first = this.waves.length;
    const run = { kind: "run", title, parent, first, last: first + waves.length - 1, children: [] };
    parent.children.push(run);
    return run;
  }

  stepOf(row) {
    return row.parent ? this.stepOf(row.parent) : row;
  }

  // A filter opens the steps that it leaves, since their waves are what it was asked for.
  filter(numbers) {
    this.tidy();
    this.#filter = numbers && new Set(numbers);
    for (const step of this.steps) step.isOpen = Boolean(numbers) && this.#passes(step);
  }

  #passes(row) {
    if (!this.#filter) return true;
    return row.children?.some((child) => this.#passes(child)) ?? this.#filter.has(row.first);
  }

  toggle(row) {
    row.isOpen = !row.isOpen;
    this.#openedInPassing = this.#openedInPassing.filter((each) => each !== row);
  }

  // Closes what `openAround` has opened.
  tidy() {
    for (const passed of this.#openedInPassing.splice(0)) passed.isOpen = false;
  }

  // Opens what the row is in, and a step itself.
  openAround(row) {
    for (let at = row.parent ?? row; at; at = at.parent) {
      if (!at.isOpen) this.#openedInPassing.push(at);
      at.isOpen = true;
    }
  }

  listed() {
    const rows = [];
    const add = (row) => {
      if (!this.#passes(row)) return;
      rows.push(row);
      if (row.isOpen) row.children.forEach(add);
    };
    this.steps.forEach(add);
    return rows;
  }

  // The wave after the row, or with -1 before it. A closed run counts as one wave.
  waveBeside(row, direction) {
    let number = direction < 0 ? row.first - 1 : row.isOpen ? row.first : row.last + 1;
    while (this.waves[number] && !this.#passes(this.waves[number])) number += direction;
    const wave = this.waves[number];
    return wave?.parent.kind === "run" && !wave.parent.isOpen ? wave.parent : wave;
  }

  stepBeside(row, direction) {
    let number = this.stepOf(row).number + (direction < 0 && row.parent ? 0 : direction);
    while (this.steps[number] && !this.#passes(this.steps[number])) number += direction;
    return this.steps[number];
  }
}
