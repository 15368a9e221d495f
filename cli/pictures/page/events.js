// Tells what happened in the current row of the timeline, what caused that, and what it led to.

import { addTo, appendInBatches, button, byId, classesOf, html, onSingleClick } from "./dom.js";
import { keyOf } from "./level.js";

const EVENTS_A_BATCH = 300;
const EFFECTS_A_BATCH = 10;
const HEADINGS = { step: "In this step", run: "In these waves", wave: "In this wave" };

// Of several waves, the last delivery to each input is told, with how many there were.
function outcomeOf(events) {
  const byInput = new Map();
  for (const event of events) {
    if (event.kind !== "delivery" || !event.words) continue;
    const input = event.port ? keyOf(event) : event;
    const count = (byInput.get(input)?.count ?? 0) + 1;
    byInput.delete(input);
    byInput.set(input, { ...event, count });
  }
  return [...byInput.values()];
}

export class EventList {
  #effectsOfWave = new Map();

  constructor(viewer) {
    this.viewer = viewer;
    this.data = viewer.level.data;
    this.data.waves.forEach(({ cause }, number) => {
      if (cause) addTo(this.#effectsOfWave, cause[0], number);
    });
  }

  // `marked` is an event to point out.
  show(row, marked) {
    byId("happened").textContent = HEADINGS[row.kind];
    byId("details").scrollTop = 0;
    byId("cause").replaceChildren(...(row.kind === "step" ? this.#about(row) : this.#causeOf(row)));

    const all = this.data.waves.slice(row.first, row.last + 1).flatMap((wave) => wave.events);
    const events = row.kind === "wave" ? all.filter(({ words }) => words) : outcomeOf(all);
    const batch = Math.max(EVENTS_A_BATCH, events.indexOf(marked) + 1);
    byId("events").replaceChildren();
    appendInBatches(byId("events"), events, batch, (event) => this.#elementOf(event, marked));
    byId("events").querySelector(".current")?.scrollIntoView({ block: "nearest" });

    const effects = row.kind === "wave" ? (this.#effectsOfWave.get(row.first) ?? []) : [];
    byId("effects").replaceChildren();
    appendInBatches(byId("effects"), effects, EFFECTS_A_BATCH, (number) =>
      this.#link("leads to", this.viewer.outline.waves[number]),
    );
  }

  #link(label, row, marked) {
    const link = button("link", row.title, () => this.viewer.goTo(row, { marked }));
    return html("p", "", html("small", "", label), link);
  }

  #about(step) {
    const heading = html("p", "", step.place && html("small", "", step.place), step.title);
    const kind = classesOf("message", step.hasFailed && "failed");
    return [heading, ...(step.messages ?? []).map((message) => html("p", kind, message))];
  }

  #causeOf(row) {
    const { outline } = this.viewer;
    const { cause } = this.data.waves[row.first];
    if (!cause) return [this.#link("caused by the step", outline.stepOf(row))];
    const [wave, event] = cause;
    return [this.#link("caused by", outline.waves[wave], this.data.waves[wave].events[event])];
  }

  #elementOf(event, marked) {
    const element = html("li", classesOf(event.kind, event === marked && "current"), event.words);
    if (event.count > 1) element.append(" ", html("small", "", `last of ${event.count}`));
    const value = this.data.values[event.value] ?? "";
    return onSingleClick(element, () => {
      byId("events").querySelector(".current")?.classList.remove("current");
      element.classList.add("current");
      // The words have only the start of a long payload.
      if (!element.textContent.includes(value)) element.append(html("p", "whole", value));
      const thing = this.viewer.level.thingOf(event);
      if (thing) this.viewer.reveal(thing);
    });
  }
}
