// The canvas of the tree: its pen, and the shapes of its nodes.

import { find } from "./dom.js";

/** Clears the canvas, matches it to its box, and gives its pen and theme. */
export function prepare() {
  const canvas = find("tree", HTMLCanvasElement);
  const { clientWidth: width, clientHeight: height } = canvas;
  const [across, down] = [width, height].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down)
    [canvas.width, canvas.height] = [across, down];
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width, height);
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineCap: "round" });
  const style = getComputedStyle(canvas);
  /** @param {string} name */
  const colour = (name) => style.getPropertyValue(`--${name}`);
  /** @type {(text: string, x: number, y: number, size: number, ink: string) => void} */
  const label = (text, x, y, size, ink) => {
    Object.assign(pen, { font: `600 ${size}px ${style.fontFamily}`, fillStyle: colour(ink) });
    pen.fillText(text, x, y + size * 0.06);
  };
  /** @type {(path: Path2D, width: number, ink: string, filling?: string) => void} */
  const paint = (path, lineWidth, ink, filling) => {
    Object.assign(pen, { lineWidth, strokeStyle: colour(ink), fillStyle: colour(filling ?? ink) });
    if (filling) pen.fill(path);
    pen.stroke(path);
  };
  return { width, height, em: parseFloat(style.fontSize), label, paint };
}

/** @type {Record<"disc" | "cross" | "star", (path: Path2D, x: number, y: number, radius: number) => void>} */
export const SHAPES = {
  disc(path, x, y, radius) {
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, 2 * Math.PI);
  },
  cross(path, x, y, radius) {
    for (const slant of [-0.45, 0.45]) {
      path.moveTo(x - radius * slant, y - radius * 0.45);
      path.lineTo(x + radius * slant, y + radius * 0.45);
    }
  },
  star(path, x, y, radius) {
    path.moveTo(x, y - radius);
    for (let corner = 1; corner <= 10; corner++) {
      const [reach, angle] = [(corner % 2 ? 0.42 : 1) * radius, (corner * Math.PI) / 5];
      path.lineTo(x + reach * Math.sin(angle), y - reach * Math.cos(angle));
    }
  },
};
