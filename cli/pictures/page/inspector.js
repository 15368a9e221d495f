// Choosing a part of the graph, by a click or a search, and showing its source.

const MOST_SOURCES = 40;

export class Inspector {
  #chosen = null;
  #found = [];
  #nextFound = 0;

  constructor(graph, camera) {
    this.graph = graph;
    this.camera = camera;
  }

  choose(item) {
    this.#chosen?.element.classList.remove("chosen");
    for (const line of this.#chosen?.lines ?? []) line.classList.remove("near");
    this.#chosen = item;
    document.getElementById("inspector").hidden = !item;
    if (!item) return;
    item.element.classList.add("chosen");
    for (const line of item.lines) line.classList.add("near");
    this.refresh();
    const byLine = new Map();
    for (const source of item.sources)
      if (source[0] && !byLine.has(source[0])) byLine.set(source[0], source);
    const cells = [...byLine.values()]
      .slice(0, MOST_SOURCES)
      .flatMap(([place, before, marked, after]) => {
        const [label, code, mark] = ["span", "code", "mark"].map((tag) =>
          document.createElement(tag),
        );
        label.textContent = place;
        mark.textContent = marked;
        code.append(before.trimStart(), mark, after);
        return [label, code];
      });
    document.getElementById("sources").replaceChildren(...cells);
    // The inspector has taken the foot of the screen.
    this.camera.lift(item.element);
  }

  refresh() {
    if (!this.#chosen) return;
    const { title, spot, isAbsent } = this.#chosen;
    const value = spot?.value ? `  is  ${spot.payload || "blank"}` : "";
    document.getElementById("inspected").textContent =
      title + (isAbsent ? "  is not in the scene" : value);
  }

  goTo(item) {
    this.choose(item);
    this.camera.reveal([item.box]);
  }

  search(typed) {
    for (const item of this.#found) item.element.classList.remove("found");
    const wanted = typed.trim().toLowerCase().replace(/^@/, "").replace("::", ".");
    const isExact = (item) => item.name?.toLowerCase() === wanted;
    this.#found = wanted ? this.graph.items.filter((item) => item.words.includes(wanted)) : [];
    this.#found.sort((a, b) => isExact(b) - isExact(a));
    this.#nextFound = 0;
    for (const item of this.#found) item.element.classList.add("found");
    const count = this.#found.length;
    document.getElementById("matches").value = wanted
      ? `${count} found${count ? " · Enter" : ""}`
      : "";
  }

  goToNextFound() {
    if (this.#found.length === 0) return;
    const index = this.#nextFound++ % this.#found.length;
    document.getElementById("matches").value = `${index + 1} of ${this.#found.length}`;
    this.goTo(this.#found[index]);
  }
}
