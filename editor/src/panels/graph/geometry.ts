// The sizes of boxes, and the curves between them.

import type { Point } from '../../model/places';
import type { Box } from './diagram';

export interface Size {
  readonly width: number;
  readonly height: number;
}
export type Rect = Point & Size;

export const stateSize: Size = { width: 130, height: 40 };

export function sizeOf({ kind }: Box): Size {
  return ['any', 'entry', 'exit', 'outside'].includes(kind) ? { width: 100, height: 30 } : stateSize;
}

export function holds(rect: Rect, { x, y }: Point, margin: number): boolean {
  return (
    x > rect.x - margin &&
    x < rect.x + rect.width + margin &&
    y > rect.y - margin &&
    y < rect.y + rect.height + margin
  );
}

export function overlap(a: Rect, b: Rect, margin: number): boolean {
  return (
    a.x < b.x + b.width + margin &&
    b.x < a.x + a.width + margin &&
    a.y < b.y + b.height + margin &&
    b.y < a.y + a.height + margin
  );
}

/** A parabola between two boxes' middles, which passes `bend` to the right of the straight line. */
function parabola(from: Rect, to: Rect, bend: number): (s: number, t?: number) => Point {
  const [ax, ay] = [from.x + from.width / 2, from.y + from.height / 2];
  const [bx, by] = [to.x + to.width / 2, to.y + to.height / 2];
  const scale = (2 * bend) / (Math.hypot(bx - ax, by - ay) || 1);
  const [cx, cy] = [(ax + bx) / 2 - (by - ay) * scale, (ay + by) / 2 + (bx - ax) * scale];
  // With two arguments it gives the control point of the part between them.
  return (s, t = s) => {
    const [a, c, b] = [(1 - s) * (1 - t), s * (1 - t) + t * (1 - s), s * t];
    return { x: a * ax + c * cx + b * bx, y: a * ay + c * cy + b * by };
  };
}

/** The least bend that goes round the other boxes, and is not one of those `taken`. */
export function bendOf(
  from: Rect,
  to: Rect,
  others: readonly Rect[],
  straight: boolean,
  taken: readonly number[],
): number {
  const free = [...(straight ? [0] : []), 14, -14, 32, -32, 52, -52, 78, -78, 104, -104, 130, -130].filter(
    (it) => !taken.includes(it),
  );
  const isClear = (bend: number): boolean => {
    const at = parabola(from, to, bend);
    const samples = Array.from({ length: 19 }, (_, index) => at((index + 1) / 20));
    return others.every(
      (other) => other === from || other === to || !samples.some((it) => holds(other, it, 7)),
    );
  };
  return (others.length > 0 ? free.find(isClear) : undefined) ?? free[0] ?? 0;
}

export interface Curve {
  readonly line: string;
  readonly head: string;
  readonly middle: Point;
  /** Points along it, close enough for the straight lines between them to stand for it. */
  readonly course: () => readonly Point[];
}

const text = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;

function courseOf(at: (fraction: number) => Point): Curve['course'] {
  let points: Point[] | undefined;
  return () => (points ??= Array.from({ length: 13 }, (_, index) => at(index / 12)));
}

export function distanceTo(curve: Curve, { x, y }: Point): number {
  const points = curve.course();
  return points.reduce((least, from, index) => {
    const to = points[index + 1] ?? from;
    const [across, down] = [to.x - from.x, to.y - from.y];
    const along = ((x - from.x) * across + (y - from.y) * down) / (across ** 2 + down ** 2 || 1);
    const part = Math.max(0, Math.min(along, 1));
    return Math.min(least, Math.hypot(from.x + part * across - x, from.y + part * down - y));
  }, Infinity);
}

function head(tip: Point, behind: Point): string {
  const angle = Math.atan2(behind.y - tip.y, behind.x - tip.x);
  const barb = (turn: number): Point => ({
    x: tip.x + 8 * Math.cos(angle + turn),
    y: tip.y + 8 * Math.sin(angle + turn),
  });
  return `M${text(tip)}L${text(barb(0.42))}L${text(barb(-0.42))}Z`;
}

/** The part of a parabola that lies between the borders of its boxes. */
function ends(at: (t: number) => Point, from: Rect, to: Rect): [number, number] {
  const border = (rect: Rect, end: number): number => {
    let [within, beyond] = [end, 0.5];
    for (let step = 0; step < 10; step++) {
      const half = (within + beyond) / 2;
      if (holds(rect, at(half), 2)) within = half;
      else beyond = half;
    }
    return beyond;
  };
  return [border(from, 0), border(to, 1)];
}

/** The points of a curve, from 0 at its tail to 1 at its head. */
export function alongCurve(from: Rect, to: Rect, bend: number): (fraction: number) => Point {
  const at = parabola(from, to, bend);
  const [start, end] = ends(at, from, to);
  return (fraction) => at(start + (end - start) * fraction);
}

export function curveOf(from: Rect, to: Rect, bend: number): Curve {
  const at = parabola(from, to, bend);
  const [start, end] = ends(at, from, to);
  return {
    line: `M${text(at(start))}Q${text(at(start, end))} ${text(at(end))}`,
    head: head(at(end), at(start, end)),
    middle: at((start + end) / 2),
    course: courseOf((fraction) => at(start + (end - start) * fraction)),
  };
}

/** From a box back to itself. */
export function loopOf({ x, y, width }: Rect, bend: number): Curve {
  const [right, top] = [x + width - 14, y - 30 - Math.abs(bend)];
  const [tip, behind] = [
    { x: right, y: y - 2 },
    { x: right + 10, y: top },
  ];
  return {
    line: `M${text({ x: right - 26, y })}C${text({ x: right - 36, y: top })} ${text(behind)} ${text(tip)}`,
    head: head(tip, behind),
    middle: { x: right - 13, y: top - 2 },
    course: courseOf((t) => {
      const [a, b, c, d] = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t ** 2 * (1 - t), t ** 3];
      return { x: right - 26 * a - 36 * b + 10 * c, y: a * y + (b + c) * top + d * tip.y };
    }),
  };
}
