// Panning and zooming.

const READABLE_SCALE = 0.9;
const FAR_SCALE = 0.28;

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
    this.screen.classList.toggle("far", scale < FAR_SCALE);
  }

  zoom(factor, atX = this.screen.clientWidth / 2, atY = this.screen.clientHeight / 2) {
    const { x, y, scale } = this.#view;
    const by = Math.min(Math.max(scale * factor, 0.005), 4) / scale;
    this.#move(atX - (atX - x) * by, atY - (atY - y) * by, scale * by);
  }

  #centre(box, largestScale) {
    const { clientWidth, clientHeight } = this.screen;
    const scale = Math.min(clientWidth / (box.width + 60), clientHeight / (box.height + 60), largestScale);
    const x = clientWidth / 2 - (box.x + box.width / 2) * scale;
    this.#move(x, clientHeight / 2 - (box.y + box.height / 2) * scale, scale);
  }

  fit() {
    this.#centre(this.world.getBBox(), 1.4);
  }

  // Moves only if the boxes are off the screen, or too small to read.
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
    if (isInside && scale >= 2 * FAR_SCALE) return;
    const all = { x: left, y: top, width: right - left, height: bottom - top };
    this.#centre(all, Math.max(scale, READABLE_SCALE));
  }
}
