// Events, windows, markers and property keys, whichever unit their places are written in.

import { editAndSelect } from '../../model/actions';
import { listOf, tableOf, textOf } from '../../model/json';
import { secondsIn } from '../../model/ticks';
import { rounded } from '../../play/drag';
import { isList, valueAt } from '../../server/paths';
import type { Json, JsonTable, KeyPath, MarkKind, Operation } from '../../server/protocol';
import { currentView, select } from '../../store/editor';
import { edit } from '../../store/session';
import { type Clip, frameAt, snap, stepped } from './clip';

export interface Mark {
  readonly label: string;
  /** What the document says of it. */
  readonly table: JsonTable;
  /** Null for one of the art's. */
  readonly path: KeyPath | null;
  /** The key that gives its place. A value of a track of `frames` has none, and cannot move. */
  readonly unit: string | undefined;
  readonly from: number;
  readonly to: number;
  /** The times that it must stay between. */
  readonly room: readonly [number, number];
}

export interface Lane {
  readonly title: string;
  readonly kind: MarkKind | 'sections' | 'keys';
  readonly noun: string;
  /** Of the list that holds its marks. */
  readonly path: KeyPath;
  readonly marks: readonly Mark[];
  /** What a new mark has besides its name and its place. */
  readonly more?: JsonTable;
}

/** Whether its marks have a start and an end. */
export function hasSpans({ kind }: Lane): boolean {
  return kind === 'windows' || kind === 'sections';
}

export function isWarp({ table }: Mark): boolean {
  return table.warp !== undefined && table.warp !== false;
}

/** Two lanes may share it. */
function listOfLane(lane: Lane): readonly Json[] {
  return listOf(valueAt(currentView().value, lane.path));
}

const units = ['frame', 'time', 'fraction'];

function secondsOf(clip: Clip, unit: string, written: Json | undefined, isEnd = false): number {
  const number = typeof written === 'number' ? written : 0;
  if (unit.startsWith('frame')) return clip.starts[number + Number(isEnd)] ?? clip.duration;
  return Math.min(
    clip.duration,
    unit.startsWith('time') ? secondsIn(written, clip.tickRate) : number * clip.duration,
  );
}

function writtenAs(clip: Clip, unit: string, time: number, isEnd = false): Json {
  if (unit.startsWith('frame')) return frameAt(clip, isEnd ? time - 1e-4 : time);
  if (unit.startsWith('time') && clip.tickRate !== null) return `${Math.round(time * clip.tickRate)}t`;
  return rounded(unit.startsWith('time') ? time : time / (clip.duration || 1), 4);
}

function read(clip: Clip, path: KeyPath, item: JsonTable): Mark {
  const unit = units.flatMap((it) => [it, `${it}s`]).find((it) => item[it] !== undefined) ?? 'time';
  const [first, last] = listOf(item[unit]);
  const from = secondsOf(clip, unit, first);
  const to = unit.endsWith('s') ? secondsOf(clip, unit, last, true) : from;
  return {
    label: textOf(item.name ?? item.value),
    table: item,
    path,
    unit,
    from,
    to,
    room: [0, clip.duration],
  };
}

function markLane(clip: Clip, kind: MarkKind | 'sections', title: string): Lane {
  const path = [...clip.path, kind];
  const given = clip.given.filter((mark) => mark.kind === kind);
  const marks = [
    ...given.map(({ name, seconds: [from, to] }): Mark => {
      return { label: name, table: {}, path: null, unit: undefined, from, to, room: [from, to] };
    }),
    ...listOf(clip.table[kind]).map((item, index) => read(clip, [...path, index], tableOf(item))),
  ];
  return { title, kind, noun: kind.slice(0, -1), path, marks };
}

function trackLane(clip: Clip, title: string, track: JsonTable): Lane {
  const path = [...clip.path, 'properties', title, isList(track.frames) ? 'frames' : 'keys'];
  const keys = listOf(track.keys).map((key, index) => read(clip, [...path, index], tableOf(key)));
  const values = listOf(track.frames).map((value, index): Mark => {
    const at = clip.starts[index] ?? clip.duration;
    return {
      label: textOf(value),
      table: {},
      path: [...path, index],
      unit: undefined,
      from: at,
      to: at,
      room: [at, at],
    };
  });
  // Keys must stay in order.
  const ordered = keys.map((key, index): Mark => {
    return { ...key, room: [keys[index - 1]?.from ?? 0, keys[index + 1]?.from ?? clip.duration] };
  });
  return { title, kind: 'keys', noun: 'key', path, marks: isList(track.frames) ? values : ordered };
}

export function lanesOf(clip: Clip): Lane[] {
  const tracks = Object.entries(tableOf(clip.table.properties));
  const windows = markLane(clip, 'windows', 'Windows');
  const warps = {
    ...windows,
    title: 'Warps',
    noun: 'warp',
    more: { warp: true },
    marks: windows.marks.filter(isWarp),
  };
  return [
    markLane(clip, 'events', 'Events'),
    { ...windows, marks: windows.marks.filter((mark) => !isWarp(mark)) },
    ...(clip.isSkeletal || warps.marks.length > 0 ? [warps] : []),
    markLane(clip, 'sections', 'Sections'),
    markLane(clip, 'markers', 'Markers'),
    ...tracks.map(([title, track]) => trackLane(clip, title, tableOf(track))),
  ];
}

export type Part = 'whole' | 'from' | 'to';

/** Where a mark is once a part of it is at a time. A window keeps at least one frame. */
export function placed(clip: Clip, mark: Mark, part: Part, time: number): [number, number] {
  const at = Math.max(mark.room[0], Math.min(snap(clip, time), mark.room[1]));
  if (!mark.unit?.endsWith('s')) return [at, at];
  if (part === 'from') return [Math.min(at, stepped(clip, mark.to, -1)), mark.to];
  if (part === 'to') return [mark.from, Math.max(at, stepped(clip, mark.from, 1))];
  if (mark.unit !== 'frames') {
    const from = Math.min(at, clip.duration - (mark.to - mark.from));
    return [from, from + mark.to - mark.from];
  }
  const count = clip.starts.indexOf(mark.to) - clip.starts.indexOf(mark.from);
  const from = Math.min(at, stepped(clip, clip.duration, -count));
  return [from, stepped(clip, from, count)];
}

function place(clip: Clip, unit: string, [from, to]: readonly [number, number]): Json {
  const start = writtenAs(clip, unit, from);
  return unit.endsWith('s') ? [start, writtenAs(clip, unit, to, true)] : start;
}

export function move(clip: Clip, lane: Lane, mark: Mark, span: [number, number], gesture?: string): void {
  if (!mark.path || mark.unit === undefined) return;
  const value = place(clip, mark.unit, span);
  void edit(`Move ${lane.noun}`, [{ op: 'set', path: [...mark.path, mark.unit], value }], gesture);
}

async function insert(noun: string, path: KeyPath, index: number, value: Json): Promise<void> {
  await editAndSelect(`Add ${noun}`, [{ op: 'insert', path, index, value }], [...path, index]);
}

function usualUnit(clip: Clip): string {
  return clip.frames.length > 0 ? 'frame' : 'time';
}

/** The start of the frame that shows at a time. */
function startAt(clip: Clip, time: number): number {
  return clip.starts[frameAt(clip, time)] ?? snap(clip, time);
}

export function addMark(clip: Clip, lane: Lane, name: string, time: number): void {
  const unit = usualUnit(clip) + (hasSpans(lane) ? 's' : '');
  const steps = clip.frames.length > 0 ? 1 : 12;
  const start = startAt(clip, time);
  const from = hasSpans(lane) ? Math.min(start, stepped(clip, clip.duration, -steps)) : start;
  const value = { name, [unit]: place(clip, unit, [from, stepped(clip, from, steps)]), ...lane.more };
  void insert(lane.noun, lane.path, listOfLane(lane).length, value);
}

/** It starts with the value of the key before, or else the property's default. */
export function addKey(clip: Clip, property: string, time: number): void {
  const [at, unit, root] = [startAt(clip, time), usualUnit(clip), currentView().value];
  const lane = lanesOf(clip).find((it) => it.kind === 'keys' && it.title === property);
  const there = lane?.marks.find((mark) => Math.abs(mark.from - at) < 1e-4)?.path;
  if (there) {
    select(there);
    return;
  }
  const path = [...clip.path, 'properties', property, 'keys'];
  const index = lane?.marks.filter((mark) => mark.from < at).length ?? 0;
  const declared = valueAt(root, ['properties', property]);
  const near = valueAt(root, [...path, Math.max(0, index - 1), 'value']);
  const value = near ?? valueAt(declared, ['default']) ?? blankOf(declared);
  void insert('key', path, index, { [unit]: writtenAs(clip, unit, at), value });
}

const blanks: Readonly<Record<string, Json>> = {
  vec2: [0, 0],
  vec3: [0, 0, 0],
  vec4: [0, 0, 0, 0],
  quat: [0, 0, 0, 1],
  color: '#ffffff',
  bool: false,
  string: '',
};

function blankOf(declared: Json | undefined): Json {
  if (declared !== undefined && tableOf(declared) !== declared) return declared;
  return valueAt(blanks, [textOf(tableOf(declared).type)]) ?? 0;
}

export function removeMark(lane: Lane, mark: Mark): void {
  if (!mark.path || mark.unit === undefined) return;
  const isLast = listOfLane(lane).length === 1;
  const operations: Operation[] = [{ op: 'remove', path: mark.path }];
  // A track needs a key, and an empty list says nothing unless it overrides a base's.
  if (isLast && lane.kind === 'keys') operations[0] = { op: 'remove', path: lane.path.slice(0, -1) };
  else if (isLast && valueAt(currentView().inherited, lane.path) === undefined) {
    operations[0] = { op: 'remove', path: lane.path };
  }
  for (const { path, table } of lane.marks) {
    if (path && table !== mark.table && table.next === mark.label)
      operations.unshift({ op: 'remove', path: [...path, 'next'] });
  }
  select(lane.path.slice(0, 2));
  void edit(`Delete ${lane.noun}`, operations);
}
