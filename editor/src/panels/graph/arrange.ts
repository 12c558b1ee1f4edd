// Where boxes go when nobody has said.

import { keepPlace, placeAt, type Point } from '../../model/places';
import type { DocumentView } from '../../server/protocol';
import type { Box, Diagram } from './diagram';
import { overlap, type Rect, sizeOf, stateSize } from './geometry';
import { seat } from './seating';

const pitch = { x: 200, y: 90 };

function leanOf({ kind, initial }: Box): number {
  return kind === 'entry' ? 3 : kind === 'exit' ? -1 : initial ? 1 : 0;
}

/** The top left corner of each box, by its id. Those with no links come last, in their order. */
export function arrange({ boxes, links }: Diagram): Map<string, Point> {
  const ends = links.filter((link) => link.source !== link.target);
  const neighbours = Map.groupBy(
    ends.flatMap(({ source, target }) => [[source, target] as const, [target, source] as const]),
    ([id]) => id,
  );
  const joined = boxes.filter((box) => neighbours.has(box.id));
  const indices = new Map(joined.map((box, index) => [box.id, index]));
  const guests = joined.map((box) => ({
    links: [...new Set(neighbours.get(box.id)?.flatMap(([, other]) => indices.get(other) ?? []))],
    lean: leanOf(box),
  }));
  const columns = Math.ceil(Math.sqrt(boxes.length * 1.3));
  const seats = seat(guests, columns, Math.ceil((joined.length * 1.3) / columns));
  // A small graph has room to spare for its labels.
  const spread = boxes.length <= 6 ? 1.45 : 1;
  const spare = Math.max(-1, ...seats.map((it) => it.y)) + 1;
  const loose = boxes.filter((box) => !neighbours.has(box.id));
  return new Map(
    [...joined, ...loose].map((box, index) => {
      const after = index - joined.length;
      const { x, y } = seats[index] ?? { x: after % columns, y: spare + Math.floor(after / columns) };
      const { width, height } = sizeOf(box);
      return [
        box.id,
        {
          x: x * pitch.x * spread + (stateSize.width - width) / 2,
          y: y * pitch.y * spread + (stateSize.height - height) / 2,
        },
      ];
    }),
  );
}

/** The first free spot at or after `from`, in reading order. */
export function freeSpot(taken: readonly Rect[], from: Point): Point {
  for (let index = 0; ; index++) {
    const spot = { x: from.x + (index % 3) * pitch.x, y: from.y + Math.floor(index / 3) * pitch.y };
    if (!taken.some((rect) => overlap(rect, { ...spot, ...stateSize }, 16))) return spot;
  }
}

/** A corner for any number of boxes, clear of those that are there. */
export function below(taken: readonly Rect[]): Point {
  if (taken.length === 0) return { x: 0, y: 0 };
  return { x: Math.min(...taken.map((it) => it.x)), y: Math.max(...taken.map((it) => it.y)) + pitch.y };
}

/** Where each box is: as it is written, or as it was, or else wherever there is room. */
export function rectsOf(view: DocumentView, diagram: Diagram): Map<string, Rect> {
  const rects = new Map<string, Rect>();
  const missing: Box[] = [];
  for (const box of diagram.boxes) {
    const place = placeAt(view, box.layer, box);
    if (place) rects.set(box.id, { ...place, ...sizeOf(box) });
    else missing.push(box);
  }
  const known = [...rects.values()];
  const arranged = missing.length > known.length ? arrange(diagram) : undefined;
  const corner = { x: Math.min(...known.map((it) => it.x)), y: Math.min(...known.map((it) => it.y)) };
  for (const box of missing) {
    const start = box.kind === 'any' ? { x: corner.x - 150, y: corner.y + 5 } : corner;
    const place = freeSpot([...rects.values()], arranged?.get(box.id) ?? start);
    keepPlace(view, box.layer, box, place);
    rects.set(box.id, { ...place, ...sizeOf(box) });
  }
  return rects;
}
