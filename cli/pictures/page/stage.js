// Shows the sheet or the chart that is open, and marks what is lit, chosen and found on it.

import { Camera } from "./camera.js";
import { ChartDrawing } from "./chart.js";
import { button, byId, html } from "./dom.js";
import { canOpen, nameOf } from "./level.js";
import { SheetDrawing } from "./sheet.js";

const MOST_CAUSES_LIT = 40;
const MOST_PLACES_NAMED = 8;

export class Stage {
  camera = new Camera(byId("graph"), byId("world"));
  // The instance, slice or machine that is open. Null is the level itself.
  scope;
  #drawing;
  #views = new Map();
  #marked = new Map();
  #firstClicked;

  constructor(viewer) {
    this.viewer = viewer;
    this.level = viewer.level;
    byId("graph").addEventListener("click", (event) => this.#click(event));
    document.addEventListener("click", (event) => this.#catchSecondClick(event), { capture: true });
  }

  // The first click of a double click may have moved the picture, or put the inspector over it. So
  // the second counts for the same thing, wherever it lands.
  #catchSecondClick(event) {
    if (event.detail <= 1) this.#firstClicked = null;
    if (!this.#firstClicked) return;
    event.stopPropagation();
    event.preventDefault();
    if (canOpen(this.#firstClicked)) this.viewer.open(this.#firstClicked);
  }

  #click(event) {
    if (this.camera.hasDragged) return;
    const item = this.#itemAt(event);
    const thing = item?.things.find((each) => this.viewer.states.isThere(each)) ?? item?.things[0];
    this.#firstClicked = thing;
    if (event.target.closest(".opener")) this.viewer.open(thing);
    else this.viewer.choose(thing ?? null);
  }

  // A wire can be hit from some way off, but not through a card or a pill.
  #itemAt({ clientX, clientY }) {
    const hits = document.elementsFromPoint(clientX, clientY);
    const itemOf = (element) => element?.closest(".card, .pill, .line")?.item;
    const isExact = (element) => element.matches(".card *, .pill *, .raised :is(.wire, .arrow)");
    return itemOf(hits.find(isExact) ?? hits[0]);
  }

  open(scope) {
    if (scope === this.scope) return;
    if (this.#drawing) this.#views.set(this.scope, this.camera.view);
    this.scope = scope;
    this.#marked.clear();
    const world = byId("world");
    world.replaceChildren();
    this.#drawing = scope?.chart
      ? new ChartDrawing(world, this.level, scope)
      : new SheetDrawing(world, this.level, (scope ?? this.level).sheet);
    this.#listPath();
    if (this.#views.has(scope)) {
      this.camera.view = this.#views.get(scope);
    } else {
      const busier = (best, item) => (item.wires.length > best.wires.length ? item : best);
      const { items } = this.#drawing;
      this.camera.start(items.reduce(busier, items[0])?.bounds);
    }
  }

  #linkTo(scope, text) {
    return button("link", text, () => this.viewer.open(scope));
  }

  #listPath() {
    const links = [];
    for (let at = this.scope; at; at = at.scope) {
      const prefix = `${at.scope?.name}/`;
      const name = nameOf(at);
      links.unshift(this.#linkTo(at, name.startsWith(prefix) ? name.slice(prefix.length) : name));
    }
    links.unshift(this.#linkTo(null, "Level"));
    links.at(-1).ariaCurrent = "page";
    byId("path").replaceChildren(...links);
  }

  // Names the other sheets that the waves pass through, since stepping opens none by itself.
  #listPlaces(events) {
    const scopes = new Set(events.map((event) => this.level.thingOf(event)?.scope));
    for (const unwanted of [undefined, this.scope]) scopes.delete(unwanted);
    const links = [...scopes]
      .slice(0, MOST_PLACES_NAMED)
      .map((scope) => this.#linkTo(scope, scope ? nameOf(scope) : "Level"));
    if (scopes.size > links.length) links.push(html("span", "", `+${scopes.size - links.length}`));
    if (links.length > 0) links.unshift(html("span", "", "Lit in"));
    byId("places").replaceChildren(...links);
  }

  // Gives exactly these elements that class.
  #mark(look, elements) {
    for (const element of this.#marked.get(look) ?? []) element.classList.remove(look);
    this.#marked.set(look, new Set(elements));
    for (const element of this.#marked.get(look)) element.classList.add(look);
  }

  #markItems(look, items) {
    this.#mark(
      look,
      items.map(({ element }) => element),
    );
  }

  #raise() {
    const marked = ["lit", "chosen"].flatMap((look) => [...(this.#marked.get(look) ?? [])]);
    this.#drawing.raise(marked.filter((element) => element.matches(".line")));
  }

  #eventsBefore(wave) {
    const { waves } = this.level.data;
    const causes = [];
    for (let at = wave.cause; at && causes.length < MOST_CAUSES_LIT; at = waves[at[0]].cause) {
      if (waves[at[0]].start) break;
      causes.push(waves[at[0]]);
    }
    return causes.flatMap(({ events }) => events);
  }

  // Shows the values after a row of the timeline, with its waves lit. A single wave also has its
  // causes lit, more faintly.
  show(row, { follows }) {
    this.#drawing.show(this.viewer.states);
    const waves = this.level.data.waves.slice(row.first, row.last + 1);
    // The start-up as a whole would light nearly everything.
    const events = row.isStartUp ? [] : waves.flatMap((wave) => wave.events);
    const earlier = row.kind === "wave" ? this.#eventsBefore(waves[0]) : [];
    const light = (look, some, isDropped) => {
      const traces = some
        .filter(({ kind, value }) => value !== undefined && (kind === "drop") === isDropped)
        .map((event) => this.#drawing.traceOf(event));
      const elements = traces.flatMap((trace) => trace.elements);
      // A payload that is dropped somewhere inside a card is no fault of the card.
      this.#mark(look, isDropped ? elements.filter((each) => !each.matches(".card")) : elements);
    };
    light("earlier", earlier, false);
    light("lit", events, false);
    light("stopped", events, true);
    this.#raise();
    const told = events.filter((event) => event.words);
    this.#listPlaces(told);
    if (!follows) return;
    const items = new Set(told.flatMap((event) => this.#drawing.traceOf(event).items));
    this.camera.follow([...items].map(({ bounds }) => bounds));
  }

  showChosen(thing) {
    const items = thing ? this.#drawing.standInsFor(thing) : [];
    const members = thing?.type === "group" ? this.viewer.states.membersOf(thing) : [];
    this.#markItems("chosen", items);
    this.#markItems(
      "near",
      items.flatMap(({ wires }) => wires),
    );
    this.#markStandIns("member", members);
    this.#raise();
  }

  showFound(things) {
    this.#markStandIns("found", things);
  }

  #markStandIns(look, things) {
    this.#markItems(
      look,
      things.flatMap((thing) => this.#drawing.standInsFor(thing)),
    );
  }

  // A box outside the sheet may have two cards, of which the one in sight is enough.
  keepInSight(thing) {
    const all = this.boundsOf(thing);
    if (!all.some((bounds) => this.camera.isInSight(bounds))) this.camera.follow(all);
  }

  // A long wire may not fit on the screen, so its arrow's end comes first.
  boundsOf(thing) {
    const items = this.#drawing.itemsOf(thing);
    return items.flatMap(({ target, bounds }) => (target ? [target.bounds, bounds] : [bounds]));
  }
}
