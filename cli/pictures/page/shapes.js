// Turns Graphviz's positions into SVG, for sheets and charts alike.

const SVG = "http://www.w3.org/2000/svg";
const POINTS_AN_INCH = 72;
const ARROW_LENGTH = 7;
// Of the monospaced font, for each point of its size.
export const LETTER_WIDTH = 0.61;

export function shape(parent, tag, attributes, text) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  if (text !== undefined) made.textContent = text;
  return parent.appendChild(made);
}

// Graphviz's Y points up.
export function pointOf(text) {
  const [x, y] = text.split(",").slice(-2).map(Number);
  return { x, y: -y };
}

export function boundsOf([position, inchesWide, inchesHigh]) {
  const middle = pointOf(position);
  const [width, height] = [inchesWide * POINTS_AN_INCH, inchesHigh * POINTS_AN_INCH];
  return { x: middle.x - width / 2, y: middle.y - height / 2, width, height };
}

export function boundsAround(all) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of all) {
    [left, right] = [Math.min(left, x), Math.max(right, x + width)];
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y + height)];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

// `ends` are the points that it should join, if those are known.
export function drawArrow(parent, spline, ends) {
  const parts = spline.split(" ");
  const curve = parts.filter((part) => /^[-\d]/.test(part)).map(pointOf);
  if (curve.length === 0) return;
  // A wire that leads backwards is laid out from its arrow, which Graphviz then calls its start.
  if (parts[0].startsWith("s,")) curve.reverse();
  let tip = pointOf(/^[se],/.test(parts[0]) ? parts[0] : parts.at(-1));
  // Graphviz writes five digits, so on a huge picture a line would miss its ends.
  if (ends && spline.includes("e+")) {
    [curve[0], tip] = ends;
    curve[curve.length - 1] = { x: tip.x - ARROW_LENGTH, y: tip.y };
  }
  const last = curve.at(-1);
  const path = curve.map(({ x, y }, index) => `${["M", "C"][index] ?? ""}${x},${y}`).join(" ");
  shape(parent, "path", { class: "reach", d: path });
  shape(parent, "path", { class: "wire", d: path });
  const [dx, dy] = [(tip.y - last.y) * 0.45, (last.x - tip.x) * 0.45];
  const corners = [tip.x, tip.y, last.x + dx, last.y + dy, last.x - dx, last.y - dy];
  shape(parent, "polygon", { class: "arrow", points: corners.join(" ") });
}
