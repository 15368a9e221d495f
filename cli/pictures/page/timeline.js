// The list of steps and waves, and the scrubber. All rows are equally high, so that the list can
// scroll through any number of them while only those in sight are elements.

import { byId, classesOf, counted, html, onSingleClick } from "./dom.js";

const ROW_HEIGHT = 22;
const ROWS_BEYOND_SIGHT = 10;

function timeOf(seconds) {
  return `${Number(seconds.toFixed(3))} s`;
}

export class Timeline {
  #rows = [];
  #scroller = byId("timeline");

  constructor(viewer) {
    this.viewer = viewer;
    this.outline = viewer.outline;
    const { waves } = this.outline;
    this.#scroller.addEventListener("scroll", () => this.#draw());
    window.addEventListener("resize", () => this.#draw());
    byId("scrubber").max = Math.max(waves.length - 1, 0);
    byId("scrubber").addEventListener("input", ({ target }) => {
      viewer.goTo(waves[target.valueAsNumber]);
    });
    // If the label changed its width, the scrubber would move under the pointer.
    const longest = waves.reduce((most, { seconds }) => Math.max(most, timeOf(seconds).length), 0);
    byId("position").style.width = `${this.#countAt(waves.length).length + 3 + longest}ch`;
  }

  #countAt(number) {
    const note = this.viewer.level.data.isCutShort ? " (cut short)" : "";
    return `wave ${number} of ${this.outline.waves.length}${note}`;
  }

  // With `scrolls`, it brings the current row into sight.
  show({ scrolls }) {
    const { current } = this.viewer;
    this.#rows = this.outline.listed();
    byId("rows").style.height = `${this.#rows.length * ROW_HEIGHT}px`;
    if (scrolls) this.#scrollTo(this.#rows.indexOf(current));
    this.#draw();
    const time = timeOf(this.outline.waves[current.last]?.seconds ?? 0);
    byId("scrubber").value = Math.max(current.last, 0);
    byId("position").value = `${this.#countAt(current.last + 1)} · ${time}`;
  }

  #scrollTo(index) {
    if (index < 0) return;
    const { scrollTop, clientHeight } = this.#scroller;
    const context = Math.min(3 * ROW_HEIGHT, clientHeight / 3);
    const top = index * ROW_HEIGHT;
    const lowest = top + ROW_HEIGHT + context - clientHeight;
    this.#scroller.scrollTop = Math.min(Math.max(scrollTop, lowest), top - context);
  }

  #draw() {
    const { scrollTop, clientHeight } = this.#scroller;
    const first = Math.max(Math.floor(scrollTop / ROW_HEIGHT) - ROWS_BEYOND_SIGHT, 0);
    const end = Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + ROWS_BEYOND_SIGHT;
    const list = byId("rows");
    list.style.paddingTop = `${first * ROW_HEIGHT}px`;
    list.replaceChildren(...this.#rows.slice(first, end).map((row) => this.#elementOf(row)));
  }

  #asideOf(row) {
    if (row.kind === "wave") return row.isEffect ? "" : timeOf(row.seconds);
    if (row.hasFailed) return "failed";
    if (row.last >= row.first) return counted(row.last - row.first + 1, "wave");
    return row.title.startsWith("expect") ? "✓" : "";
  }

  #elementOf(row) {
    const { current } = this.viewer;
    const holdsCurrent = !row.isOpen && [current.parent, current.parent?.parent].includes(row);
    const classes = classesOf(
      row.kind,
      row.parent?.kind === "run" && "in-run",
      row.isEffect && "effect",
      row.isQuestion && "question",
      row.hasFailed && "failed",
      (row === current || holdsCurrent) && "current",
    );
    const toggle = html("span", "toggle");
    const text = html("span", "text", row.title);
    const element = html("li", classes, toggle, text, html("small", "", this.#asideOf(row)));
    element.title = [row.title, row.place].filter(Boolean).join("\n");
    if (row.children?.length > 0) {
      element.ariaExpanded = String(Boolean(row.isOpen));
      onSingleClick(toggle, () => {
        this.outline.toggle(row);
        this.show({ scrolls: false });
      });
    }
    return onSingleClick(element, () => this.viewer.goTo(row, { keepsList: true }));
  }
}
