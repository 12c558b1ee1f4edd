// Where the labels of links go, so that they cover no box and no other label.

import type { Point } from '../../model/places';
import type { Link } from './diagram';
import { alongCurve, overlap, type Rect } from './geometry';

const fractions = [0.5, 0.4, 0.6, 0.3, 0.7];

function widthOf({ label, paths }: Link): number {
  return Math.min(150, 12 + 5.6 * (label.length + (paths.length > 1 ? 3 : 0)));
}

/**
 * For each link that has room, how far its label is from the middle of its curve. Earlier links
 * choose first. A label that is left out shows under the pointer.
 */
export function placeLabels(
  links: readonly { link: Link; bend: number }[],
  rects: ReadonlyMap<string, Rect>,
): Map<string, Point> {
  const taken = [...rects.values()];
  const shifts = new Map<string, Point>();
  for (const { link, bend } of links) {
    const [from, to] = [rects.get(link.source), rects.get(link.target)];
    if (!from || !to) continue;
    const at = alongCurve(from, to, bend);
    const size = { width: widthOf(link), height: 18 };
    const rectAt = ({ x, y }: Point): Rect => ({ x: x - size.width / 2, y: y - size.height / 2, ...size });
    const middle = at(0.5);
    // A bent link has another beside it, so its label leans away.
    const straight = alongCurve(from, to, 0)(0.5);
    const lean = (middle.x - straight.x) / (Math.hypot(middle.x - straight.x, middle.y - straight.y) || 1);
    const spots = fractions.map(at).map(({ x, y }) => ({ x: x + lean ** 3 * (size.width / 2 - 8), y }));
    const spot =
      from === to ? middle : spots.find((it) => !taken.some((rect) => overlap(rect, rectAt(it), 1)));
    if (!spot) continue;
    taken.push(rectAt(spot));
    shifts.set(link.id, { x: spot.x - middle.x, y: spot.y - middle.y });
  }
  return shifts;
}
