// Draws the inside of a machine: its states, and the events that lead from one to another. It has
// the methods of a sheet's drawing, though no thing of the level is on it.

import { classesOf, cutTo } from "./dom.js";
import { boundsOf, drawArrow, pointOf, shape } from "./shapes.js";

const LONGEST_LABEL = 41;

export class ChartDrawing {
  items = [];

  constructor(world, level, machine) {
    this.machine = machine;
    const { rowHeight, layouts } = level.data;
    const { layout, boxes, arrows } = machine.chart;
    arrows.forEach((label, at) => {
      const [spline, labelPosition] = layouts[layout][`e${at}`];
      const element = shape(world, "g", { class: "transition" });
      shape(element, "title", {}, label);
      drawArrow(element, spline);
      const place = { ...pointOf(labelPosition), "text-anchor": "middle" };
      shape(element, "text", place, cutTo(LONGEST_LABEL, label));
    });
    boxes.forEach(({ title, isState, lines }, at) => {
      const bounds = boundsOf(layouts[layout][`c${at}`]);
      const element = shape(world, "g", { class: classesOf("state", !isState && "marker") });
      shape(element, "title", {}, [title, ...lines].join("\n"));
      shape(element, "rect", { class: "body", rx: isState ? 6 : 15, ...bounds });
      const y = bounds.y + 5 + rowHeight / 2;
      const place = { class: "title", x: bounds.x + bounds.width / 2, y, "text-anchor": "middle" };
      shape(element, "text", place, cutTo(LONGEST_LABEL, title));
      lines.forEach((line, row) => {
        const below = { x: bounds.x + 10, y: y + (row + 1) * rowHeight };
        shape(element, "text", below, cutTo(LONGEST_LABEL, line));
      });
      this.items.push({ element, bounds, state: isState ? title : null, wires: [] });
    });
  }

  itemsOf() {
    return [];
  }

  standInsFor() {
    return [];
  }

  traceOf(event) {
    const isActive = ({ element }) => element.classList.contains("active");
    const items = event.box === this.machine.number ? this.items.filter(isActive) : [];
    return { elements: [], items };
  }

  raise() {}

  show(states) {
    const current = states.ofMachine(this.machine);
    for (const { element, state } of this.items) {
      element.classList.toggle("active", current.includes(state));
    }
  }
}
