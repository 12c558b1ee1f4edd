// Making a blend or a pick, and changing its points.

import { editAndSelect } from '../../model/actions';
import { spell } from '../../model/conditions';
import { freeName, namesOf } from '../../model/json';
import type { State } from '../../model/machine';
import type { Pair } from '../../play/protocol';
import type { Json, Operation } from '../../server/protocol';
import { currentView, select } from '../../store/editor';
import { edit } from '../../store/session';
import { type Mix, type Point, writtenPlace } from './mix';

/** It starts with the state's clip, and goes by the first parameters that fit, or by a new one. */
export async function makeMix(state: State, key: 'blend' | 'pick', isFlat: boolean): Promise<void> {
  const { parameters, clips } = currentView().names;
  const named = (kind: string): string[] =>
    parameters.filter((it) => it.kind === kind).map((it) => spell(it.name));
  const [[pair], numbers] = [named('vec2'), named('number')];
  const operations: Operation[] = [];
  let by: Json | undefined = isFlat
    ? (pair ?? (numbers.length > 1 ? numbers.slice(0, 2) : undefined))
    : numbers[0];
  if (by === undefined) {
    by = freeName(isFlat ? 'direction' : 'speed', (name) => parameters.some((it) => it.name === name));
    operations.push({ op: 'set', path: ['parameters', by], value: isFlat ? [0, 0] : 0 });
  }
  const own = namesOf(state.table.clip)[0] ?? state.name;
  const clip = (clips.find((it) => it.name === own) ?? clips[0])?.name ?? false;
  operations.push(
    { op: 'set', path: [...state.path, key], value: { by, points: [{ clip, at: isFlat ? [0, 0] : 0 }] } },
    { op: 'remove', path: [...state.path, 'clip'] },
  );
  await edit(`Make ${key}`, operations);
}

/** It starts with every clip, and goes by the first vec2 parameter, or by a new one. */
export async function makeMatch({ path }: State): Promise<void> {
  const { parameters } = currentView().names;
  const pair = parameters.find((it) => it.kind === 'vec2')?.name;
  const name = pair ?? freeName('velocity', (it) => parameters.some((other) => other.name === it));
  const added: Operation[] =
    pair === undefined ? [{ op: 'set', path: ['parameters', name], value: [0, 0] }] : [];
  await edit('Match motion', [
    ...added,
    { op: 'set', path: [...path, 'match'], value: { clips: '*', velocity: spell(name) } },
    { op: 'remove', path: [...path, 'clip'] },
  ]);
}

/** The next place along a line, or on a plane the next round the middle. */
function freePlace({ points, axes }: Mix): Pair {
  if (axes.length < 2) return [Math.max(-1, ...points.map((point) => point.at[0])) + 1, 0];
  const ways: Pair[] = [
    [0, 1],
    [1, 0],
    [0, -1],
    [-1, 0],
  ];
  for (let reach = 0; ; reach++) {
    const isFree = ([x, y]: Pair): boolean => !points.some(({ at }) => at[0] === x && at[1] === y);
    const free = ways.map(([x, y]): Pair => [x * reach, y * reach]).find(isFree);
    if (free) return free;
  }
}

export async function addPoint(mix: Mix, clip: string, at = freePlace(mix)): Promise<void> {
  const path = [...mix.path, 'points'];
  const value = mix.axes.length === 0 ? { clip, weight: 1 } : { clip, at: writtenPlace(mix, at) };
  await editAndSelect('Add point', [{ op: 'insert', path, value }], [...path, mix.points.length]);
}

export function movePoint(mix: Mix, point: Point, at: Pair, gesture?: string): void {
  // Two points cannot share a place.
  if (mix.points.some((it) => it !== point && it.at.join() === at.join())) return;
  void edit(
    'Move point',
    [{ op: 'set', path: [...point.path, 'at'], value: writtenPlace(mix, at) }],
    gesture,
  );
}

export function removePoint(mix: Mix, point: Point): void {
  select(mix.path);
  void edit('Delete point', [{ op: 'remove', path: point.path }]);
}

/** A vec2 stands for both axes. The points gain or lose their y to match. */
export function setAxes(mix: Mix, by: readonly string[]): void {
  const { parameters } = currentView().names;
  const pair = by.find((text) => parameters.some((it) => it.kind === 'vec2' && spell(it.name) === text));
  const isFlat = pair !== undefined || by.length > 1;
  const operations: Operation[] = [
    { op: 'set', path: [...mix.path, 'by'], value: pair ?? (isFlat ? by : (by[0] ?? '')) },
    ...mix.points.map(({ path, at }): Operation => ({
      op: 'set',
      path: [...path, 'at'],
      value: isFlat ? at : at[0],
    })),
  ];
  if (!isFlat) operations.push({ op: 'remove', path: [...mix.path, 'kind'] });
  void edit('Set by', operations);
}
