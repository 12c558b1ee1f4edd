// Between the screen, the character's own space, and the canvas of the frame on show.

import type { CanvasPicture, Pair, Quad } from '../protocol';

export interface Camera {
  /** Pixels of the screen for each of the art's. */
  readonly zoom: number;
  /** Where on the screen the character is. */
  readonly origin: Pair;
}

export function pair(each: (axis: 0 | 1) => number): Pair {
  return [each(0), each(1)];
}

/** A camera that has all of a canvas in view, whichever way it faces. */
export function fitting({ size, pivot }: Pick<CanvasPicture, 'size' | 'pivot'>, screen: Pair): Camera {
  const width = 2 * Math.max(pivot[0], size[0] - pivot[0], 1);
  const most = Math.max(0.01, 0.97 * Math.min(screen[0] / width, screen[1] / Math.max(size[1], 1)));
  const zoom = most < 1 ? most : Math.floor(most);
  return {
    zoom,
    origin: [Math.round(screen[0] / 2), Math.round(screen[1] / 2 + (pivot[1] - size[1] / 2) * zoom)],
  };
}

export function toScreen(camera: Camera, canvas: CanvasPicture, at: Pair): Pair {
  return pair((axis) => {
    const fromPivot = (at[axis] - canvas.pivot[axis]) * (canvas.flip[axis] ? -1 : 1);
    return camera.origin[axis] + (canvas.origin[axis] + fromPivot) * camera.zoom;
  });
}

export function toCanvas(camera: Camera, canvas: CanvasPicture, at: Pair): Pair {
  return pair((axis) => {
    const fromPivot = (at[axis] - camera.origin[axis]) / camera.zoom - canvas.origin[axis];
    return canvas.pivot[axis] + fromPivot * (canvas.flip[axis] ? -1 : 1);
  });
}

export function between(a: Pair, b: Pair): Quad {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])];
}

export function rectToScreen(camera: Camera, canvas: CanvasPicture, [x, y, w, h]: Quad): Quad {
  return between(toScreen(camera, canvas, [x, y]), toScreen(camera, canvas, [x + w, y + h]));
}
