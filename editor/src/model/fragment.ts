// States on the clipboard: a small document of their own, with what they need to play.

import { isList, isTable, valueAt } from '../server/paths';
import type { DocumentView, Json, JsonTable, KeyPath, Operation } from '../server/protocol';
import { wordsOf } from './conditions';
import { freeName, listOf, namesOf, oneOrMany, tableOf, textOf, without } from './json';
import { family, type Holder, isWithin, type Layer, type State, thenOf } from './machine';
import { placeAt, type Point, setPlace } from './places';

const formulaKeys = 'when speed by weight duration velocity facing follow trajectory'.split(' ');

/** Every string under one of `keys`, at any depth. */
function stringsUnder(value: Json | undefined, keys: readonly string[]): string[] {
  if (isList(value)) return value.flatMap((item) => stringsUnder(item, keys));
  return Object.entries(tableOf(value)).flatMap(([key, item]) => [
    ...(keys.includes(key) ? namesOf(listOf(item).flatMap(listOf)) : []),
    ...stringsUnder(item, keys),
  ]);
}

function only(table: Json | undefined, names: readonly string[]): JsonTable {
  return Object.fromEntries(Object.entries(tableOf(table)).filter(([name]) => names.includes(name)));
}

export function copyStates(view: DocumentView, layer: Layer, chosen: readonly State[]): JsonTable {
  const roots = chosen.filter((state) => !chosen.some((other) => other !== state && isWithin(state, other)));
  const names = roots.flatMap(family).map((state) => state.name);
  const transitions = layer.transitions
    .filter(({ scope, to }) => names.includes(to) && !(scope && names.includes(scope.name)))
    .map(({ table, from }) => ({ table, from: from.filter((name) => names.includes(name)) }))
    .filter(({ from }) => from.length > 0)
    .map(({ table, from }) => ({ ...table, from: oneOrMany(from) }));
  const machine = {
    states: Object.fromEntries(roots.map((state) => [state.name, state.table])),
    transitions,
  };
  const words = stringsUnder(machine, formulaKeys).flatMap(wordsOf);
  const places = names.flatMap((name) => {
    const place = placeAt(view, layer.name, { table: 'nodes', name });
    return place ? [[name, [place.x, place.y]] as const] : [];
  });
  return {
    ...machine,
    parameters: only(view.value.parameters, words),
    clips: only(view.value.clips, [...names, ...stringsUnder(machine, ['clip', 'clips'])]),
    places: Object.fromEntries(places),
  };
}

export function parseFragment(text: string): JsonTable | null {
  try {
    const value = JSON.parse(text) as Json;
    return isTable(value) && isTable(value.states) ? value : null;
  } catch {
    return null;
  }
}

function namesIn(holder: JsonTable): string[] {
  return Object.entries(tableOf(holder.states)).flatMap(([name, state]) => [
    name,
    ...namesIn(tableOf(state)),
  ]);
}

/** The fragment under names that the layer does not have, and with no way to a state that it lacks. */
function renamed(
  fragment: JsonTable,
  names: ReadonlyMap<string, string>,
  isThere: (name: string) => boolean,
): JsonTable {
  const rename = (name: Json | undefined): Json | undefined =>
    isList(name) ? name.map((it) => rename(it) ?? it) : (names.get(textOf(name)) ?? name);
  const leads = (name: string): boolean => names.has(name) || isThere(name);
  const link = (item: Json): Json[] => {
    const table = tableOf(item);
    return leads(textOf(table.to)) ? [{ ...table, from: rename(table.from), to: rename(table.to) }] : [];
  };
  const convert = (table: JsonTable): JsonTable => ({
    ...table,
    initial: rename(table.initial),
    then: isTable(table.then)
      ? link(table.then)[0]
      : leads(thenOf(table) ?? '')
        ? rename(table.then)
        : undefined,
    entry: table.entry && listOf(table.entry).flatMap(link),
    transitions: table.transitions && listOf(table.transitions).flatMap(link),
    states: table.states && Object.fromEntries(Object.entries(tableOf(table.states)).map(convertState)),
  });
  const convertState = ([name, value]: [string, Json | undefined]): [string, JsonTable] => {
    const [table, next] = [tableOf(value), names.get(name) ?? name];
    const playsItsName = ['clip', 'blend', 'pick', 'match', 'states'].every(
      (key) => table[key] === undefined,
    );
    return [next, convert(playsItsName && next !== name ? { clip: name, ...without(table, 'clip') } : table)];
  };
  return convert(fragment);
}

export interface Pasted {
  readonly operations: Operation[];
  readonly paths: KeyPath[];
}

/** With no `corner`, the states go a little below where they were. */
export function pasteStates(
  view: DocumentView,
  layer: Layer,
  into: Holder,
  fragment: JsonTable,
  corner?: Point,
): Pasted {
  const names = new Map<string, string>();
  const taken = new Set(layer.states.keys());
  for (const name of namesIn(fragment)) {
    const free = freeName(name, (it) => taken.has(it));
    names.set(name, free);
    taken.add(free);
  }
  const isThere = (name: string): boolean => layer.states.has(name) || (name === 'exit' && into !== layer);
  const pasted = renamed(fragment, names, isThere);
  const operations: Operation[] = [];
  const add = (path: KeyPath, value: Json = {}): number => operations.push({ op: 'set', path, value });
  for (const table of ['parameters', 'clips']) {
    for (const [name, value] of Object.entries(tableOf(fragment[table]))) {
      const isImported = table === 'clips' && view.names.clips.some((clip) => clip.name === name);
      if (!isImported && valueAt(view.value, [table, name]) === undefined) add([table, name], value);
    }
  }
  const states = Object.entries(tableOf(pasted.states));
  for (const [name, value] of states) add([...into.path, 'states', name], value);
  for (const value of listOf(pasted.transitions)) {
    operations.push({ op: 'insert', path: [...into.path, 'transitions'], value });
  }

  const roots = Object.keys(tableOf(fragment.states));
  const places = [...names].flatMap(([old, name]) => {
    const [x, y] = listOf(valueAt(fragment, ['places', old]));
    return typeof x === 'number' && typeof y === 'number'
      ? [{ name, x, y, isRoot: roots.includes(old) }]
      : [];
  });
  const least = (axis: 'x' | 'y'): number =>
    Math.min(...places.filter((it) => it.isRoot).map((it) => it[axis]));
  const shift = corner ? { x: corner.x - least('x'), y: corner.y - least('y') } : { x: 30, y: 30 };
  for (const { name, x, y, isRoot } of places) {
    operations.push(
      setPlace(layer.name, { table: 'nodes', name }, isRoot ? { x: x + shift.x, y: y + shift.y } : { x, y }),
    );
  }
  return { operations, paths: states.map(([name]) => [...into.path, 'states', name]) };
}
