// A blend or a pick, as it is written.

import { listOf, namesOf, tableOf, textOf } from '../../model/json';
import { layersOf, type State } from '../../model/machine';
import type { Pair, Report, Value, Weighing } from '../../play/protocol';
import { isTable, valueAt } from '../../server/paths';
import type { DocumentView, Json, JsonTable, KeyPath } from '../../server/protocol';

export interface Point {
  readonly path: KeyPath;
  readonly table: JsonTable;
  readonly label: string;
  readonly color: string;
  /** On a line, y is 0. */
  readonly at: Pair;
}

/** What an axis goes by: a parameter or a part of one, or some other expression. */
export interface Axis {
  readonly text: string;
  readonly parameter?: { readonly name: string; readonly part?: 0 | 1 };
}

export interface Mix {
  readonly path: KeyPath;
  readonly title: string;
  readonly layer: string;
  readonly table: JsonTable;
  readonly kind: Weighing['kind'];
  /** None where each point has a weight of its own. */
  readonly axes: readonly Axis[];
  readonly points: readonly Point[];
}

const keys = ['blend', 'pick'] as const;

function axisOf({ names }: DocumentView, text: string): Axis {
  const [, word = '', part] = /^\s*`?(.*?)`?(?:\.([xy]))?\s*$/s.exec(text) ?? [];
  const kind = names.parameters.find((it) => it.name === word)?.kind;
  if (kind === 'vec2' && part) return { text, parameter: { name: word, part: part === 'x' ? 0 : 1 } };
  return kind === 'number' && !part ? { text, parameter: { name: word } } : { text };
}

function axesOf(view: DocumentView, by: Json | undefined): Axis[] {
  const [first, ...others] = listOf(by).map(textOf);
  if (first === undefined) return [];
  const parts = ['x', 'y'].map((part) => axisOf(view, `${first}.${part}`));
  if (others.length === 0 && parts.every((axis) => axis.parameter)) return parts;
  return [first, ...others.slice(0, 1)].map((text) => axisOf(view, text));
}

function pointOf(path: KeyPath, table: JsonTable): Point {
  const [x = 0, y = 0] = listOf(table.at).map((it) => (typeof it === 'number' ? it : 0));
  const label = namesOf(table.clip)[0] ?? keys.find((key) => isTable(table[key])) ?? 'no clip';
  return { path, table, label, color: `var(--hue-${Number(path.at(-1)) % 8})`, at: [x, y] };
}

function mixesIn(view: DocumentView, owner: KeyPath, title: string, layer: string): Mix[] {
  return keys.flatMap((key) => {
    const path = [...owner, key];
    const table = valueAt(view.value, path);
    if (!isTable(table)) return [];
    const axes = axesOf(view, table.by);
    const flat = (['cartesian', 'directional'] as const).find((it) => it === table.kind) ?? 'triangulated';
    const kind = key === 'pick' ? 'pick' : axes.length < 2 ? 'line' : flat;
    const points = listOf(table.points).map((it, index) => pointOf([...path, 'points', index], tableOf(it)));
    const inner = points.flatMap((it, index) =>
      mixesIn(view, it.path, `${title} / point ${index + 1}`, layer),
    );
    return [{ path, title, layer, table, kind, axes, points }, ...inner];
  });
}

/** Each before those within it. */
export function mixesOf(view: DocumentView): Mix[] {
  return layersOf(view).flatMap(({ name, states }, index) => {
    const title = (state: State): string => (index === 0 ? state.name : `${name} / ${state.name}`);
    return [...states.values()].flatMap((state) => mixesIn(view, state.path, title(state), name));
  });
}

export function writtenPlace({ axes }: Mix, [x, y]: Pair): Json {
  return axes.length < 2 ? x : [x, y];
}

/** Where the running animator is in the space, unless an expression hides that. */
export function livePlace({ axes }: Mix, report: Report | null): Pair | null {
  const [x, y = 0] = axes.map(({ parameter }) => {
    const value = report?.parameters.find((it) => it.name === parameter?.name)?.target;
    return Number(Array.isArray(value) ? value[parameter?.part ?? 0] : value);
  });
  return x === undefined || Number.isNaN(x + y) ? null : [x, y];
}

/** The parameters that put the animator at a place. */
export function inputsFor({ axes }: Mix, place: Pair, report: Report | null): Record<string, Value> {
  const set = new Map<string, Value>();
  for (const [index, { parameter }] of axes.entries()) {
    if (!parameter) continue;
    const [{ name, part }, value] = [parameter, place[index] ?? 0];
    const whole = set.get(name) ?? report?.parameters.find((it) => it.name === name)?.target;
    set.set(name, part === undefined ? value : (Array.isArray(whole) ? whole : [0, 0]).with(part, value));
  }
  return Object.fromEntries(set);
}
