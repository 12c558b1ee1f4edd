// A clip's table taken apart frame by frame, so that frames can be copied, and put together again.

import { listOf, namesOf, tableOf, without } from '../../model/json';
import { secondsIn } from '../../model/ticks';
import { rounded } from '../../play/drag';
import { isList, isTable, valueAt } from '../../server/paths';
import type { Json, JsonTable, KeyPath, Operation } from '../../server/protocol';
import { type Clip, timing } from './clip';

/** An item of a list, without its frames. Neighbours with one `id` are one window or box. */
interface Piece {
  /** From the clip's table. */
  readonly list: KeyPath;
  readonly id: number;
  readonly item: JsonTable;
}

/** Where the pixels are, if the document says: a region, or a cell of a grid. */
type Art = { readonly region: string } | { readonly grid: JsonTable; readonly image: Json | undefined };

export interface Frame {
  readonly art: Art | null;
  readonly seconds: number;
  readonly pivot: Json;
  /** The pixels that it moves by, if the clip lists them. */
  readonly step: Json;
  readonly pieces: readonly Piece[];
  /** Of the tracks that have one for each frame. */
  readonly values: JsonTable;
}

export const fields = {
  Durations: [],
  Pivots: [],
  Motion: [],
  Events: ['events'],
  Windows: ['windows'],
  Markers: ['markers'],
  Boxes: ['boxes'],
  Properties: ['properties'],
} as const satisfies Record<string, readonly string[]>;

export type Field = keyof typeof fields;

function tracksOf(table: JsonTable, key: 'keys' | 'frames'): string[] {
  const tracks = Object.entries(tableOf(table.properties));
  return tracks.filter(([, track]) => isList(tableOf(track)[key])).map(([name]) => name);
}

function listsOf(table: JsonTable): KeyPath[] {
  const tracks = tracksOf(table, 'keys').map((name) => ['properties', name, 'keys']);
  return [['events'], ['windows'], ['sections'], ['markers'], ['boxes'], ...tracks];
}

function unitOf(list: KeyPath): 'frame' | 'frames' {
  return ['windows', 'sections', 'boxes'].includes(String(list[0])) ? 'frames' : 'frame';
}

function artOf({ regions, grid, image }: JsonTable, index: number): Art | null {
  const region = namesOf(regions)[index];
  if (region !== undefined) return { region };
  return isTable(grid)
    ? { grid: { ...grid, start: Number(grid.start ?? 0) + index, count: 1 }, image }
    : null;
}

export function framesOf({ table, frames }: Clip): Frame[] {
  return frames.map(({ seconds, pivot }, index) => ({
    art: artOf(table, index),
    seconds: rounded(seconds, 6),
    pivot,
    step: valueAt(table, ['motion', index]) ?? [0, 0],
    pieces: listsOf(table).flatMap((list) =>
      listOf(valueAt(table, list)).flatMap((written, id) => {
        const [first = -1, last = first] = listOf(tableOf(written)[unitOf(list)]).map(Number);
        const isHere = first <= index && index <= last;
        return isHere ? [{ list, id, item: without(tableOf(written), unitOf(list)) }] : [];
      }),
    ),
    values: Object.fromEntries(
      tracksOf(table, 'frames').map((name) => [name, valueAt(table, ['properties', name, 'frames', index])]),
    ),
  }));
}

/** Copies whose pieces come after all others, and join none of them. No two sections can share a name. */
export function asNew(frames: readonly Frame[]): Frame[] {
  const renumbered = (piece: Piece): Piece => ({ ...piece, id: piece.id + 2 ** 20 });
  const isCopied = (piece: Piece): boolean => piece.list[0] !== 'sections';
  return frames.map((frame) => ({ ...frame, pieces: frame.pieces.filter(isCopied).map(renumbered) }));
}

/** A frame with some fields of another. */
export function withFields(frame: Frame, from: Frame, chosen: readonly Field[]): Frame {
  const keys = chosen.flatMap((field): readonly string[] => fields[field]);
  const isChosen = (piece: Piece): boolean => keys.includes(String(piece.list[0]));
  return {
    art: frame.art,
    seconds: (chosen.includes('Durations') ? from : frame).seconds,
    pivot: (chosen.includes('Pivots') ? from : frame).pivot,
    step: (chosen.includes('Motion') ? from : frame).step,
    pieces: [...frame.pieces.filter((piece) => !isChosen(piece)), ...from.pieces.filter(isChosen)],
    values: chosen.includes('Properties') ? { ...frame.values, ...from.values } : frame.values,
  };
}

function same(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** A list's items: those that are tied to frames anew, and the others as they were. */
function itemsOf(
  table: JsonTable,
  list: KeyPath,
  frames: readonly Frame[],
  { starts, tickRate }: Pick<Clip, 'starts' | 'tickRate'>,
): Json[] {
  const unit = unitOf(list);
  const runs: { id: number; item: JsonTable; first: number; last: number }[] = [];
  for (const [index, { pieces }] of frames.entries()) {
    for (const { id, item } of pieces.filter((piece) => same(piece.list, list))) {
      // A section takes in the frames that are put within it.
      const joins = (last: number): boolean => last === index - 1 || list[0] === 'sections';
      const run = runs.find((it) => unit === 'frames' && it.id === id && joins(it.last));
      if (run) run.last = index;
      else runs.push({ id, item, first: index, last: index });
    }
  }
  const written = listOf(valueAt(table, list)).map((item, id) => ({ id, item: tableOf(item) }));
  const all = [
    ...written.filter(({ item }) => item[unit] === undefined),
    ...runs.map(({ id, item, first, last }) => ({
      id,
      item: { ...item, [unit]: unit === 'frame' ? first : [first, last] },
    })),
  ];
  const timeOf = ({ frame, time, fraction }: JsonTable): number =>
    time === undefined
      ? (starts[Number(frame)] ?? Number(fraction) * (starts.at(-1) ?? 0))
      : secondsIn(time, tickRate);
  all.sort((a, b) => (list[0] === 'properties' ? timeOf(a.item) - timeOf(b.item) : a.id - b.id));
  return all.map(({ item }) => item);
}

/** A grid while the cells are a run, and otherwise regions, which are made as they are needed. */
function artOperations({ path }: Clip, arts: readonly Art[]): Operation[] {
  const set = (key: string, value: Json | undefined): Operation => setOrRemove([...path, key], value);
  const [first] = arts;
  if (first && 'grid' in first) {
    const nth = (index: number): Art => ({
      ...first,
      grid: { ...first.grid, start: Number(first.grid.start) + index },
    });
    if (arts.every((art, index) => same(art, nth(index)))) {
      const grid = { ...first.grid, count: arts.length };
      return [set('regions', undefined), set('grid', grid), set('image', first.image)];
    }
  }
  const made: Operation[] = [];
  const regions = arts.map((art) => {
    if ('region' in art) return art.region;
    const { size, start, columns = 1, margin = 0, spacing = 0 } = art.grid;
    const [width = 0, height = 0] = listOf(size).map(Number);
    const x = Number(margin) + (Number(start) % Number(columns)) * (width + Number(spacing));
    const y = Number(margin) + Math.floor(Number(start) / Number(columns)) * (height + Number(spacing));
    const [rect, image] = [[x, y, width, height], namesOf(art.image)[0]];
    const name = [image ?? 'cell', ...rect].join('_');
    made.push({ op: 'set', path: ['regions', name], value: image === undefined ? rect : { rect, image } });
    return name;
  });
  return [...made, set('grid', undefined), set('image', undefined), set('regions', regions)];
}

function setOrRemove(path: KeyPath, value: Json | undefined): Operation {
  return value === undefined ? { op: 'remove', path } : { op: 'set', path, value };
}

/** What it takes for a clip to have these frames. A key whose meaning stays is not touched. */
export function rewrite(clip: Clip, frames: readonly Frame[], inherited: Json): Operation[] {
  const [old, { table, path }] = [framesOf(clip), clip];
  const operations: Operation[] = [];
  const write = (keys: KeyPath, value: Json | undefined): number =>
    operations.push(setOrRemove([...path, ...keys], value));
  const differs = (part: (frame: Frame) => unknown): boolean => !same(old.map(part), frames.map(part));
  /** Whether all frames have what the first had, so that no list is needed. */
  const isEven = (part: (frame: Frame) => unknown): boolean =>
    [...old, ...frames].every((frame) => same(part(frame), old[0] && part(old[0])));

  const arts = frames.flatMap((frame) => frame.art ?? []);
  if (differs((frame) => frame.art)) operations.push(...artOperations(clip, arts));
  const [lengths, timings, length] = timing(clip);
  for (const [key, others, part] of [
    [lengths, timings, (frame: Frame): Json => length(frame.seconds)],
    ['pivots', ['pivot'], (frame: Frame): Json => frame.pivot],
    ['motion', [], (frame: Frame): Json => frame.step],
  ] as const) {
    const isListed = isList(table[key]) || (key === 'ticks' && isList(table.durations));
    if (!differs(part) || (!isListed && isEven(part))) continue;
    write([key], frames.map(part));
    for (const other of others) write([other], undefined);
  }

  const starts = [0];
  for (const frame of frames) starts.push((starts.at(-1) ?? 0) + frame.seconds);
  const pasted = frames.flatMap((frame) => frame.pieces.map((piece) => piece.list));
  const eachFrame = tracksOf(table, 'frames');
  for (const list of new Map([...listsOf(table), ...pasted].map((it) => [it.join('\n'), it])).values()) {
    const items = itemsOf(table, list, frames, { ...clip, starts });
    if (same(items, itemsOf(table, list, old, clip)) || eachFrame.includes(String(list[1]))) continue;
    // With no list of its own, a clip would have its base's.
    const overrides = list.length === 1 && valueAt(inherited, [...path, ...list]) !== undefined;
    if (items.length > 0 || overrides) write(list, items);
    else write(list[0] === 'properties' ? list.slice(0, 2) : list, undefined);
  }
  for (const name of eachFrame.filter((it) => differs((frame) => valueAt(frame.values, [it])))) {
    const values = frames.map((frame) => valueAt(frame.values, [name]));
    const usual = valueAt(table, ['properties', name, 'frames', 0]) ?? 0;
    write(
      ['properties', name, 'frames'],
      values.map((value) => value ?? usual),
    );
  }
  return operations;
}
