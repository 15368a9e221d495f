// What each part of the graph held after a wave, and whether it was in the scene at all.

import { keyOf } from "./graph.js";

function remember(histories, key, entry) {
  if (!histories.has(key)) histories.set(key, []);
  histories.get(key).push(entry);
}

function lastUpTo(history, wave) {
  return history?.findLast(({ number }) => number <= wave);
}

export class States {
  // For each spot, its values with the numbers of their waves.
  #values = new Map();
  // The same for whether a card, or a node by its number, is in the scene.
  #presence = new Map();

  constructor(waves, graph) {
    this.graph = graph;
    waves.forEach((wave, number) => {
      for (const change of wave.changes ?? []) this.#noteChange(change, number);
      for (const event of wave.events) {
        if (event.kind !== "drop" && event.kind !== "hold")
          this.#noteValue(this.graph.spots.get(keyOf(event)), number, event.value);
      }
    });
  }

  #noteValue(spot, number, value = "") {
    if (spot?.value) remember(this.#values, spot, { number, value });
  }

  // What comes into the scene has nothing of an earlier life.
  #noteChange(change, number) {
    const { card, node, isThere } = change;
    const clear = (item) => {
      for (const port of item?.ports ?? []) this.#noteValue(port, number);
    };
    if (change.clearsPorts) {
      for (const item of this.graph.cards.values()) clear(item);
    } else if (card !== undefined) {
      const item = this.graph.cards.get(card);
      remember(this.#presence, item, { number, isThere });
      clear(item);
    } else {
      if (node !== undefined) remember(this.#presence, node, { number, isThere });
      this.#noteValue(this.graph.spots.get(keyOf(change)), number, change.value);
    }
  }

  show(wave) {
    const isThere = (key) => lastUpTo(this.#presence.get(key), wave)?.isThere ?? false;
    // Lines come after the cards and pills that they join.
    for (const item of this.graph.items) {
      item.isAbsent = !isThere(item.node ?? item) || (item.ends ?? []).some((end) => end.isAbsent);
      item.element.classList.toggle("absent", item.isAbsent);
    }
    for (const [spot, history] of this.#values) {
      const last = lastUpTo(history, wave);
      const hasFaded = (spot.isPulse || spot.item.isAbsent) && last?.number !== wave;
      spot.payload = hasFaded ? "" : (last?.value ?? "");
      const letters = [...spot.payload];
      const text =
        letters.length > spot.room ? `${letters.slice(0, spot.room - 1).join("")}…` : spot.payload;
      if (spot.value.textContent !== text) spot.value.textContent = text;
    }
  }
}
