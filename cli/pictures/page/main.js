// Ties the page's controls to its parts.

import { Camera } from "./camera.js";
import { Graph } from "./graph.js";
import { Inspector } from "./inspector.js";
import { Timeline } from "./timeline.js";

const MILLISECONDS_A_WAVE = 700;

const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const level = JSON.parse(byId("data").textContent);
const drawn = new Graph(byId("world"), level);
const eye = new Camera(byId("graph"), byId("world"));
const details = new Inspector(drawn, eye);
const history = new Timeline(level, drawn, eye, details);
let playing = null;

function togglePlaying() {
  if (playing === null && history.current === level.waves.length - 1) history.show(0);
  const advance = () =>
    history.current + 1 < level.waves.length ? history.show(history.current + 1) : togglePlaying();
  playing =
    playing === null ? setInterval(advance, MILLISECONDS_A_WAVE) : (clearInterval(playing) ?? null);
  byId("play").textContent = playing === null ? "Play" : "Pause";
}

function toggleTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

const buttons = {
  "zoom-in": () => eye.zoom(1.3),
  "zoom-out": () => eye.zoom(1 / 1.3),
  fit: () => eye.fit(),
  theme: toggleTheme,
  back: () => history.show(history.current - 1),
  forward: () => history.show(history.current + 1),
  play: togglePlaying,
};
const keys = {
  ArrowLeft: buttons.back,
  ArrowRight: buttons.forward,
  Home: () => history.show(0),
  End: () => history.show(Infinity),
  Escape: () => details.choose(null),
  " ": togglePlaying,
  "+": buttons["zoom-in"],
  "-": buttons["zoom-out"],
  f: buttons.fit,
  "/": () => byId("search").focus(),
};

for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
byId("scrubber").addEventListener("input", ({ target }) => history.show(target.valueAsNumber));
byId("search").addEventListener("input", ({ target }) => details.search(target.value));
byId("graph").addEventListener("click", ({ target }) => {
  if (!eye.hasDragged) details.choose(target.closest(".card, .pill, .line")?.item);
});
document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (target === byId("search")) {
    if (key === "Enter") details.goToNextFound();
    if (key === "Escape") target.blur();
    return;
  }
  const pressesButton = key === " " && target instanceof HTMLButtonElement;
  if (!keys[key] || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  keys[key]();
});

document.title = `${level.title} · levelwire`;
byId("title").textContent = level.title;
const leftOut = level.unwired
  ? `; ${counted(level.unwired, "component")} with no wires left out`
  : "";
byId("summary").textContent =
  `${counted(level.cards.length, "component")}, ${counted(level.pipes, "pipe")}${leftOut}`;
eye.fit();
history.show(0, { follows: false });
