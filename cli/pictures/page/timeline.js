// Shows the graph as it stood after a wave, with that wave and its causes lit.

import { keyOf } from "./graph.js";
import { States } from "./states.js";

const WAVES_AROUND = 60;
const MOST_EVENTS_LISTED = 300;
const MOST_CAUSES_LIT = 40;

function listItem(classes, text, aside, onClick) {
  const item = document.createElement("li");
  item.className = classes.filter(Boolean).join(" ");
  if (aside) item.appendChild(document.createElement("small")).textContent = aside;
  item.append(text);
  item.addEventListener("click", onClick);
  return item;
}

export class Timeline {
  current = -1;
  #marked = [];
  #states;

  constructor(data, graph, camera, inspector) {
    Object.assign(this, {
      waves: data.waves,
      isCutShort: data.isCutShort,
      graph,
      camera,
      inspector,
    });
    this.#states = new States(this.waves, graph);
    document.getElementById("scrubber").max = Math.max(this.waves.length - 1, 0);
  }

  #spotOf(event) {
    return this.graph.spots.get(keyOf(event));
  }

  show(wanted, { follows = true } = {}) {
    const number = Math.max(Math.min(wanted, this.waves.length - 1), 0);
    const wave = this.waves[number];
    if (!wave) return;
    this.current = number;
    this.#states.show(number);
    this.#light(wave);
    this.#list(wave);
    document.getElementById("scrubber").value = number;
    const count = `${this.waves.length}${this.isCutShort ? " (cut short)" : ""}`;
    document.getElementById("position").value =
      `wave ${number + 1} of ${count} · ${wave.seconds} s`;
    const boxes = wave.events.map((event) => this.#spotOf(event)?.item.box).filter(Boolean);
    if (follows && !wave.start) this.camera.reveal(boxes);
    this.inspector.refresh();
  }

  #light(wave) {
    for (const element of this.#marked) element.classList.remove("lit", "earlier", "stopped");
    this.#marked = [];
    let cause = this.waves[wave.cause];
    for (let count = 0; cause && !cause.start && count < MOST_CAUSES_LIT; ++count) {
      for (const event of cause.events) if (event.kind !== "drop") this.#mark(event, "earlier");
      cause = this.waves[cause.cause];
    }
    for (const event of wave.events) this.#mark(event, event.kind === "drop" ? "stopped" : "lit");
    this.graph.raise(this.#marked.filter((element) => element.matches(".line.lit")));
  }

  #mark(event, look) {
    const carries =
      event.value !== undefined && (event.kind === "value" || event.kind === "delivery");
    const lines = carries ? (this.graph.linesOfNode.get(event.node) ?? []) : [];
    const spots = event.value === undefined ? [] : [this.#spotOf(event)?.element];
    for (const element of [...spots, ...lines].filter(Boolean)) {
      element.classList.add(look);
      this.#marked.push(element);
    }
  }

  #list(wave) {
    const first = Math.max(this.current - WAVES_AROUND, 0);
    const near = this.waves.slice(first, this.current + WAVES_AROUND).map((each, index) => {
      const isEffect = each.cause !== null && this.waves[each.cause].seconds === each.seconds;
      const classes = [isEffect && "effect", each === wave && "current"];
      const item = listItem(classes, each.title, isEffect ? "" : `${each.seconds} s`, () =>
        this.show(first + index),
      );
      item.title = each.step;
      return item;
    });
    const list = document.getElementById("waves");
    list.replaceChildren(...near);
    list.scrollTop = near[this.current - first].offsetTop - list.clientHeight / 2;

    const told = wave.events.filter((event) => event.words);
    const items = told.slice(0, MOST_EVENTS_LISTED).map((event) => {
      const item = this.#spotOf(event)?.item;
      return listItem([event.kind], event.words, "", () => item && this.inspector.goTo(item));
    });
    if (told.length > items.length)
      items.push(listItem([], `and ${told.length - items.length} more`));
    document.getElementById("events").replaceChildren(...items);
  }
}
