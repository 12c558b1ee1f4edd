// Seats a graph's nodes on a grid, so that its links are short, seldom cross and pass over no node.
// A state machine is a knot of cycles, which layouts by rank draw long and thin.

import type { Point } from '../../model/places';

export interface Guest {
  /** The indices of those that it is linked with. */
  readonly links: readonly number[];
  /** Above 0 it is drawn to the left, and below to the right. */
  readonly lean: number;
}

/** Past this many nodes, only the lengths of links count. */
const mostInDetail = 30;

function side(a: Point, b: Point, c: Point): number {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

function cross(a: Point, b: Point, c: Point, d: Point): boolean {
  return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
}

function passesOver(a: Point, b: Point, c: Point): boolean {
  const isBetween = (c.x - a.x) * (c.x - b.x) + (c.y - a.y) * (c.y - b.y) < 0;
  return isBetween && Math.abs(side(a, b, c)) < 0.3 * (Math.abs(b.x - a.x) + Math.abs(b.y - a.y));
}

/** The column and row of each guest, by simulated annealing. It is the same each time. */
export function seat(guests: readonly Guest[], columns: number, rows: number): Point[] {
  const cells = Array.from({ length: columns * rows }, (_, index) => ({
    x: Math.floor(index / rows),
    y: index % rows,
  }));
  const sitters = cells.map((_, index) => (index < guests.length ? index : -1));
  const seats = cells.slice(0, guests.length);
  const pairs =
    guests.length > mostInDetail
      ? []
      : guests.flatMap(({ links }, a) => links.filter((b) => b > a).map((b) => [a, b] as const));
  const at = (guest: number): Point => seats[guest] ?? { x: 0, y: 0 };

  const costOf = (guest: number): number => {
    const { links, lean } = guests[guest] ?? { links: [], lean: 0 };
    const here = at(guest);
    let cost = lean * here.x;
    for (const other of links) {
      const there = at(other);
      cost += Math.sqrt((there.x - here.x) ** 2 + 0.5 * (there.y - here.y) ** 2);
      if (pairs.length === 0) continue;
      for (const [a, b] of pairs) if (cross(here, there, at(a), at(b))) cost += 0.6;
      for (const third of seats) if (passesOver(here, there, third)) cost += 1.5;
    }
    if (guest >= 0) for (const [a, b] of pairs) if (passesOver(at(a), at(b), here)) cost += 1.5;
    return cost;
  };
  const swap = (...both: [number, number]): void => {
    [sitters[both[0]], sitters[both[1]]] = [sitters[both[1]] ?? -1, sitters[both[0]] ?? -1];
    for (const index of both) {
      const [guest = -1, cell] = [sitters[index], cells[index]];
      if (guest >= 0 && cell) seats[guest] = cell;
    }
  };

  let seed = 1;
  const random = (): number => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
  const steps = Math.min(
    400 * guests.length,
    150_000,
    pairs.length > 0 ? 3e6 / pairs.length ** 1.5 : Infinity,
  );
  for (let step = 0; step < steps; step++) {
    const [from, to] = [Math.floor(random() * cells.length), Math.floor(random() * cells.length)];
    const [a = -1, b = -1] = [sitters[from], sitters[to]];
    const before = costOf(a) + costOf(b);
    swap(from, to);
    const tolerance = -2 * (1 - step / steps) ** 2 * Math.log(random());
    if (costOf(a) + costOf(b) - before > tolerance) swap(from, to);
  }
  const [left, top] = [Math.min(...seats.map((it) => it.x)), Math.min(...seats.map((it) => it.y))];
  return seats.map(({ x, y }) => ({ x: x - left, y: y - top }));
}
