// Panning and zooming.

const READABLE_SCALE = 0.9;
const SMALL_SCALE = 0.56;
const FAR_SCALE = 0.28;
const SPECK_SCALE = 0.05;
const MARGIN = 30;

export class Camera {
  #view = { x: 0, y: 0, scale: 1 };
  #drag = null;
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
    window.addEventListener("pointermove", (event) => this.#follow(event));
    screen.addEventListener("wheel", (event) => this.#scroll(event), { passive: false });
  }

  #follow({ clientX, clientY }) {
    if (!this.#drag) return;
    const { x, y, startX, startY } = this.#drag;
    this.hasDragged ||= Math.hypot(clientX - startX, clientY - startY) > 4;
    this.#move(x + clientX - startX, y + clientY - startY, this.#view.scale);
  }

  #scroll(event) {
    event.preventDefault();
    const { left, top } = this.screen.getBoundingClientRect();
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 30);
    this.zoom(Math.exp(-pixels * 0.002), event.clientX - left, event.clientY - top);
  }

  #move(x, y, scale) {
    this.#view = { x, y, scale };
    this.world.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
    this.screen.classList.toggle("small", scale < SMALL_SCALE);
    this.screen.classList.toggle("far", scale < FAR_SCALE);
  }

  zoom(factor, atX = this.screen.clientWidth / 2, atY = this.screen.clientHeight / 2) {
    const { x, y, scale } = this.#view;
    const by = Math.min(Math.max(scale * factor, Math.min(scale, 0.005)), 4) / scale;
    this.#move(atX - (atX - x) * by, atY - (atY - y) * by, scale * by);
  }

  #scaleFor({ width, height }) {
    const { clientWidth, clientHeight } = this.screen;
    return Math.min(clientWidth / (width + 2 * MARGIN), clientHeight / (height + 2 * MARGIN));
  }

  #centre(box, largestScale) {
    const { clientWidth, clientHeight } = this.screen;
    const scale = Math.min(this.#scaleFor(box), largestScale);
    const x = clientWidth / 2 - (box.x + box.width / 2) * scale;
    this.#move(x, clientHeight / 2 - (box.y + box.height / 2) * scale, scale);
  }

  fit() {
    this.#centre(this.world.getBBox(), 1.4);
  }

  // Pans just enough to lift the element above the screen's lower edge, without losing its top.
  lift(element) {
    const [inner, outer] = [element, this.screen].map((each) => each.getBoundingClientRect());
    const by = Math.min(inner.bottom - outer.bottom + MARGIN, inner.top - outer.top - MARGIN);
    if (by > 0) this.#move(this.#view.x, this.#view.y - by, this.#view.scale);
  }

  // Moves only if the boxes are off the screen, or too small to read. If they are so far apart
  // that each would be a speck, it shows the first.
  reveal(boxes) {
    if (boxes.length === 0) return;
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const box of boxes) {
      [left, right] = [Math.min(left, box.x), Math.max(right, box.x + box.width)];
      [top, bottom] = [Math.min(top, box.y), Math.max(bottom, box.y + box.height)];
    }
    const { x, y, scale } = this.#view;
    const isInside =
      left * scale + x >= 0 &&
      top * scale + y >= 0 &&
      right * scale + x <= this.screen.clientWidth &&
      bottom * scale + y <= this.screen.clientHeight;
    if (isInside && scale >= SMALL_SCALE) return;
    const all = { x: left, y: top, width: right - left, height: bottom - top };
    this.#centre(
      this.#scaleFor(all) < SPECK_SCALE ? boxes[0] : all,
      Math.max(scale, READABLE_SCALE),
    );
  }
}
