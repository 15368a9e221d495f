// What each part of the level held after a wave, and whether it was in the scene at all.

import { addTo } from "./dom.js";
import { keyOf } from "./level.js";

// These operators hold a value only for the wave in which they emit.
const PULSES = new Set(["[", "on", "when", "rise", "delay"]);

export class States {
  // Lists of entries by key. Each entry has its `wave`, and its `order` among all entries.
  #histories = new Map();
  #entries = 0;
  #tracks = new Map();
  #partsOfSlice = new Map();
  // The waves that are being shown.
  #first = 0;
  #last = -1;

  constructor(level) {
    this.level = level;
    level.data.waves.forEach(({ changes = [], events }, wave) => {
      for (const change of changes) this.#noteChange(change, wave);
      for (const event of events) this.#noteEvent(event, wave);
    });
    for (const thing of level.things.values()) {
      if (thing.scope?.isSlice) addTo(this.#partsOfSlice, thing.scope, thing);
    }
  }

  #note(key, wave, entry) {
    addTo(this.#histories, key, { ...entry, wave, order: ++this.#entries });
  }

  #noteEvent({ kind, port, node, value }, wave) {
    if (kind === "drop" || kind === "hold") return;
    if (port) this.#note(keyOf({ port }), wave, { value });
    if (node !== undefined) this.#note(keyOf({ node }), wave, { value });
  }

  #noteChange(change, wave) {
    if (change.clearsPorts) {
      this.#note("restore", wave, change);
    } else if (change.group !== undefined) {
      this.#note(`members ${change.group}`, wave, change);
    } else if (change.machine !== undefined) {
      const key = `${change.track} of ${change.machine}`;
      if (!this.#histories.has(key)) addTo(this.#tracks, change.machine, key);
      this.#note(key, wave, change);
    } else if (change.box !== undefined) {
      this.#note(`presence of box ${change.box}`, wave, change);
    } else {
      if (change.node !== undefined) this.#note(`presence of node ${change.node}`, wave, change);
      this.#note(keyOf(change), wave, change);
    }
  }

  moveTo({ first, last }) {
    [this.#first, this.#last] = [first, last];
  }

  #latest(key) {
    const history = this.#histories.get(key) ?? [];
    let [low, high] = [0, history.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (history[middle].wave <= this.#last) low = middle + 1;
      else high = middle;
    }
    return history[low - 1];
  }

  isThere(thing) {
    if (thing.isSlice) {
      return (this.#partsOfSlice.get(thing) ?? []).some((part) => this.isThere(part));
    }
    const key = thing.kind === "box" ? `box ${thing.number}` : `node ${thing.node}`;
    const isThere = this.#latest(`presence of ${key}`)?.isThere ?? false;
    return isThere && (thing.ends ?? []).every((end) => this.isThere(end));
  }

  #spell(entry) {
    return this.level.data.values[entry?.value] ?? "";
  }

  // What comes into the scene has nothing of an earlier life.
  ofPort(port) {
    const entry = this.#latest(keyOf({ port }));
    const presence = this.#latest(`presence of box ${port[0]}`);
    const isOld = [presence, this.#latest("restore")].some((end) => end?.order > entry?.order);
    return isOld || (!presence?.isThere && entry?.wave < this.#first) ? "" : this.#spell(entry);
  }

  // Of a pill, or what a line has last carried.
  ofNode(thing) {
    const entry = this.#latest(keyOf({ node: thing.node }));
    const fades = PULSES.has(thing.sign) || !this.isThere(thing);
    return fades && entry?.wave < this.#first ? "" : this.#spell(entry);
  }

  // The names of the states that a machine is in, one for each of its tracks.
  ofMachine(box) {
    const keys = this.isThere(box) ? (this.#tracks.get(box.number) ?? []) : [];
    return [...new Set(keys.map((key) => this.#latest(key)?.state).filter(Boolean))];
  }

  membersOf(group) {
    const members = new Set();
    for (const { wave, member, isIn } of this.#histories.get(`members ${group.number}`) ?? []) {
      if (wave > this.#last) break;
      members[isIn ? "add" : "delete"](this.level.box(member));
    }
    return this.isThere(group) ? [...members] : [];
  }
}
