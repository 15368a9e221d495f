// Panning and zooming. Stepping through the waves only ever pans, so a zoom lasts until the user
// changes it, opens another sheet, or asks for something that is too small to read.

import { boundsAround } from "./shapes.js";

// Below this scale the page does not go by itself.
const READABLE_SCALE = 0.67;
const COMFORTABLE_SCALE = 0.8;
const LARGEST_FIT = 1.3;
// From each of these down, the picture is drawn with less detail.
const DETAIL_SCALES = { small: 0.56, far: 0.4, speck: 0.12 };
const MARGIN = 20;

// How far a stretch must move to lie within the room. One that is longer only has to cover it.
function shiftInto(start, length, room) {
  const [toStart, toEnd] = [MARGIN - start, room - MARGIN - start - length];
  return Math.min(Math.max(0, Math.min(toStart, toEnd)), Math.max(toStart, toEnd));
}

export class Camera {
  #view = { x: 0, y: 0, scale: 1 };
  #drag = null;
  #isFitted = false;
  // Whether the last press moved too far to be a click.
  hasDragged = false;

  constructor(screen, world) {
    this.screen = screen;
    this.world = world;
    screen.addEventListener("pointerdown", (event) => {
      this.#drag = { ...this.#view, startX: event.clientX, startY: event.clientY };
      this.hasDragged = false;
    });
    window.addEventListener("pointerup", () => {
      this.#drag = null;
    });
    window.addEventListener("pointermove", (event) => this.#followPointer(event));
    window.addEventListener("resize", () => this.keepFitted());
    screen.addEventListener("wheel", (event) => this.#scroll(event), { passive: false });
  }

  #followPointer({ clientX, clientY }) {
    if (!this.#drag) return;
    const { x, y, scale, startX, startY } = this.#drag;
    this.hasDragged ||= Math.hypot(clientX - startX, clientY - startY) > 4;
    if (this.hasDragged) this.view = { x: x + clientX - startX, y: y + clientY - startY, scale };
  }

  #scroll(event) {
    event.preventDefault();
    const { left, top } = this.screen.getBoundingClientRect();
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 30);
    this.zoom(Math.exp(-pixels * 0.002), event.clientX - left, event.clientY - top);
  }

  get view() {
    return this.#view;
  }

  set view({ x, y, scale }) {
    this.#view = { x, y, scale };
    this.#isFitted = false;
    this.world.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
    for (const [name, limit] of Object.entries(DETAIL_SCALES)) {
      this.screen.classList.toggle(name, scale < limit);
    }
  }

  zoom(factor, atX = this.screen.clientWidth / 2, atY = this.screen.clientHeight / 2) {
    const { x, y, scale } = this.#view;
    const by = Math.min(Math.max(scale * factor, Math.min(scale, 0.005)), 4) / scale;
    this.view = { x: atX - (atX - x) * by, y: atY - (atY - y) * by, scale: scale * by };
  }

  #scaleFor({ width, height }) {
    const { clientWidth, clientHeight } = this.screen;
    const room = (length) => Math.max(length - 2 * MARGIN, MARGIN);
    return Math.min(room(clientWidth) / width, room(clientHeight) / height);
  }

  #centredOn({ x, y, width, height }, scale) {
    return {
      x: this.screen.clientWidth / 2 - (x + width / 2) * scale,
      y: this.screen.clientHeight / 2 - (y + height / 2) * scale,
      scale,
    };
  }

  isInSight(bounds) {
    const { x, y, scale } = this.#view;
    return (
      bounds.x * scale + x >= 0 &&
      bounds.y * scale + y >= 0 &&
      (bounds.x + bounds.width) * scale + x <= this.screen.clientWidth &&
      (bounds.y + bounds.height) * scale + y <= this.screen.clientHeight
    );
  }

  #panTo(bounds) {
    const { x, y, scale } = this.#view;
    this.view = {
      x: x + shiftInto(bounds.x * scale + x, bounds.width * scale, this.screen.clientWidth),
      y: y + shiftInto(bounds.y * scale + y, bounds.height * scale, this.screen.clientHeight),
      scale,
    };
  }

  // The titles that are drawn from afar would make the bounds depend on the zoom. Setting the view
  // brings them back.
  #measure() {
    this.screen.classList.remove(...Object.keys(DETAIL_SCALES));
    return this.world.getBBox();
  }

  #fitting(all) {
    return this.#centredOn(all, Math.min(this.#scaleFor(all), LARGEST_FIT));
  }

  fit() {
    this.view = this.#fitting(this.#measure());
    this.#isFitted = true;
  }

  // For when the screen may have changed its size.
  keepFitted() {
    if (this.#isFitted) this.fit();
  }

  // Shows all of a new sheet if that can be read, and otherwise the part around `focus`.
  start(focus) {
    const all = this.#measure();
    if (this.#scaleFor(all) >= READABLE_SCALE || !focus) {
      this.view = this.#fitting(all);
      return;
    }
    const { x, y } = this.#centredOn(focus, COMFORTABLE_SCALE);
    const centred = this.#centredOn(all, COMFORTABLE_SCALE);
    // It strays from the middle only as far as the sheet is larger than the screen.
    const towards = (wanted, middle, length, room) => {
      const play = Math.max((length * COMFORTABLE_SCALE - room) / 2 + MARGIN, 0);
      return Math.min(Math.max(wanted, middle - play), middle + play);
    };
    this.view = {
      x: towards(x, centred.x, all.width, this.screen.clientWidth),
      y: towards(y, centred.y, all.height, this.screen.clientHeight),
      scale: COMFORTABLE_SCALE,
    };
  }

  // Pans as little as it can to show all the bounds. If they do not fit, the first come first.
  follow(all) {
    if (all.every((bounds) => this.isInSight(bounds))) return;
    let kept = all[0];
    for (const bounds of all) {
      const wider = boundsAround([kept, bounds]);
      if (this.#scaleFor(wider) >= this.#view.scale) kept = wider;
    }
    if (!this.isInSight(kept)) this.#panTo(kept);
  }

  // As `follow`, but it zooms in if the first would be too small to read.
  reveal(all) {
    if (all.length > 0 && this.#view.scale < READABLE_SCALE)
      this.view = this.#centredOn(all[0], COMFORTABLE_SCALE);
    this.follow(all);
  }
}
