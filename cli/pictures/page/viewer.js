// Holds where the user is: the row of the timeline, the open sheet, and the chosen thing. The
// page's parts ask it for changes, and it has each of them show the result.

import { Address } from "./address.js";
import { byId } from "./dom.js";
import { EventList } from "./events.js";
import { Inspector } from "./inspector.js";
import { canOpen } from "./level.js";
import { Outline } from "./outline.js";
import { Search } from "./search.js";
import { Stage } from "./stage.js";
import { States } from "./states.js";
import { Timeline } from "./timeline.js";

export class Viewer {
  current;
  chosen = null;
  // The thing whose waves alone are listed, if any.
  filtered = null;
  #address = new Address();

  constructor(level) {
    this.level = level;
    this.states = new States(level);
    this.outline = new Outline(level.data);
    this.stage = new Stage(this);
    this.timeline = new Timeline(this);
    this.events = new EventList(this);
    this.inspector = new Inspector(this);
    this.search = new Search(this);
    this.#followAddress();
    window.addEventListener("hashchange", () => this.#followAddress());
  }

  #followAddress() {
    const { level, outline } = this;
    const fields = this.#address.read();
    const wave = outline.waves[fields.wave - 1];
    const run = outline.waves[fields.run - 1]?.parent;
    const centre = level.box(level.data.centre);
    const home = (centre?.sheet ? centre : centre?.scope) ?? null;
    const scope = level.things.get(fields.in);
    const isTheme = ["light", "dark"].includes(fields.theme);
    document.documentElement.style.colorScheme = isTheme ? fields.theme : "";
    this.chosen = level.things.get(fields.chosen) ?? null;
    this.stage.open(canOpen(scope) ? scope : fields.in ? null : home);
    this.stage.showFound(this.search.found);
    const row = wave ?? run ?? outline.steps[Number(fields.step)] ?? outline.steps[0];
    this.goTo(row);
  }

  #writeAddress() {
    const { kind, number, first } = this.current;
    this.#address.write({
      [kind]: kind === "step" ? number : first + 1,
      in: this.stage.scope?.key ?? (this.level.data.centre !== null && "level"),
      chosen: this.chosen?.key,
      theme: document.documentElement.style.colorScheme,
    });
  }

  #refresh({ follows }) {
    this.inspector.show(this.chosen);
    this.stage.show(this.current, { follows });
    this.stage.showChosen(this.chosen);
    this.#writeAddress();
  }

  // With `keepsList` no row of the timeline moves, as befits a click on one. `marked` is an event
  // to point out.
  goTo(row, { keepsList = false, marked } = {}) {
    if (!row) return;
    this.current = row;
    this.states.moveTo(row);
    if (!keepsList) this.outline.tidy();
    if (keepsList || !row.isStartUp) this.outline.openAround(row);
    this.timeline.show({ scrolls: !keepsList });
    this.events.show(row, marked);
    this.#refresh({ follows: true });
  }

  open(scope) {
    if (scope === this.stage.scope) return;
    this.choose(null);
    this.stage.open(scope);
    this.stage.showFound(this.search.found);
    this.#refresh({ follows: true });
  }

  choose(thing) {
    this.chosen = thing;
    this.inspector.show(thing);
    this.stage.showChosen(thing);
    // The inspector may have taken the foot of the screen. A wire that was clicked stays put.
    this.stage.camera.keepFitted();
    if (thing && thing.kind !== "line") this.stage.keepInSight(thing);
    this.#writeAddress();
  }

  // Chooses the thing, and opens the sheet that it is on.
  reveal(thing) {
    this.open(thing.scope);
    this.choose(thing);
    this.stage.camera.reveal(this.stage.boundsOf(thing));
  }

  filter(thing) {
    this.filtered = thing;
    this.outline.filter(thing && this.level.wavesOf(thing));
    this.outline.openAround(this.current);
    byId("filter").hidden = !thing;
    byId("filter").textContent = thing ? `✕ only ${thing.name || thing.title}` : "";
    this.timeline.show({ scrolls: true });
    this.inspector.show(this.chosen);
  }

  toggleTheme() {
    const { style } = document.documentElement;
    const isDark = style.colorScheme
      ? style.colorScheme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = isDark ? "light" : "dark";
    this.#writeAddress();
  }
}
