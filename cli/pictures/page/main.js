// Ties the page's buttons and keys to the viewer.

import { byId, counted } from "./dom.js";
import { canOpen, Level } from "./level.js";
import { Viewer } from "./viewer.js";

const MILLISECONDS_A_WAVE = 700;

const level = new Level(JSON.parse(byId("data").textContent));
const viewer = new Viewer(level);
const { outline, stage } = viewer;
let playing = null;

const waveBeside = (direction) => outline.waveBeside(viewer.current, direction);
const goToStart = () => viewer.goTo(outline.steps[0]);

function togglePlaying() {
  if (playing === null && !waveBeside(1)) goToStart();
  const advance = () => (waveBeside(1) ? viewer.goTo(waveBeside(1)) : togglePlaying());
  playing =
    playing === null ? setInterval(advance, MILLISECONDS_A_WAVE) : (clearInterval(playing) ?? null);
  byId("play").textContent = playing === null ? "Play" : "Pause";
}

function goUp() {
  if (stage.scope) viewer.open(stage.scope.scope);
}

const buttons = {
  "zoom-in": () => stage.camera.zoom(1.3),
  "zoom-out": () => stage.camera.zoom(1 / 1.3),
  fit: () => stage.camera.fit(),
  theme: () => viewer.toggleTheme(),
  filter: () => viewer.filter(null),
  back: () => viewer.goTo(waveBeside(-1)),
  forward: () => viewer.goTo(waveBeside(1)),
  play: togglePlaying,
};
const keys = {
  ArrowLeft: buttons.back,
  ArrowRight: buttons.forward,
  ArrowUp: () => viewer.goTo(outline.stepBeside(viewer.current, -1)),
  ArrowDown: () => viewer.goTo(outline.stepBeside(viewer.current, 1)),
  Home: goToStart,
  End: () => viewer.goTo(outline.waves.at(-1)),
  Enter: () => canOpen(viewer.chosen) && viewer.open(viewer.chosen),
  Escape: () => (viewer.chosen ? viewer.choose(null) : goUp()),
  " ": togglePlaying,
  "+": buttons["zoom-in"],
  "-": buttons["zoom-out"],
  f: buttons.fit,
  "/": () => byId("search").select(),
};

for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (target === byId("search")) {
    if (key === "Enter") viewer.search.goToNext();
    if (key === "Escape") target.blur();
    return;
  }
  const pressesButton = [" ", "Enter"].includes(key) && target instanceof HTMLButtonElement;
  if (!keys[key] || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  keys[key]();
});

const { title, pipes, unwired } = level.data;
document.title = `${title} · levelwire`;
byId("title").textContent = title;
const leftOut = unwired ? `; ${counted(unwired, "component")} with no wires left out` : "";
byId("summary").textContent =
  `${counted(level.componentCount, "component")}, ${counted(pipes, "pipe")}${leftOut}`;
