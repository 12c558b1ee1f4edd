// Deleting things, with whatever would be left pointing at nothing.

import { isList, originOf, valueAt } from '../server/paths';
import type { DocumentView, KeyPath, Operation } from '../server/protocol';
import { startsWith } from '../store/editor';
import { listOf, namesOf, oneOrMany, pathKey, tableOf, textOf } from './json';
import { family, isWithin, type Layer, layerAt, layersOf, stateAt, thenOf } from './machine';

interface Removal {
  readonly paths: KeyPath[];
  /** Lists of names that lose some, but not all. */
  readonly trims: (Operation & { op: 'set' })[];
}

function strike(view: DocumentView, removal: Removal, owner: KeyPath, key: string, gone: Set<string>): void {
  const names = namesOf(valueAt(view.value, [...owner, key]));
  const kept = names.filter((name) => !gone.has(name));
  if (kept.length === names.length) return;
  if (kept.length === 0) removal.paths.push(owner);
  else removal.trims.push({ op: 'set', path: [...owner, key], value: oneOrMany(kept) });
}

function forgetStates(view: DocumentView, removal: Removal, layer: Layer, gone: Set<string>): void {
  for (const transition of layer.transitions) {
    if (gone.has(transition.to)) removal.paths.push(transition.path);
    else strike(view, removal, transition.path, 'from', gone);
  }
  for (const { path, table } of [layer, ...layer.states.values()]) {
    if (gone.has(thenOf(table) ?? '')) removal.paths.push([...path, 'then']);
    if (gone.has(textOf(table.initial))) removal.paths.push([...path, 'initial']);
    for (const index of listOf(table.entry).keys())
      strike(view, removal, [...path, 'entry', index], 'to', gone);
  }
  for (const table of Object.keys(tableOf(view.own ? view.own.editor : view.value.editor))) {
    const places = [...gone].map((name) => ['editor', table, layer.name, name]);
    removal.paths.push(...places.filter((place) => valueAt(view.own ?? view.value, place) !== undefined));
  }
}

/** Later items of a list first, so that no removal shifts the next one's index. */
function lastFirst(a: KeyPath, b: KeyPath): number {
  const at = a.findIndex((step, index) => step !== b[index]);
  const [left, right] = [a[at], b[at]];
  if (typeof left === 'number' && typeof right === 'number') return right - left;
  return String(left) < String(right) ? -1 : 1;
}

export function removeAll(view: DocumentView, paths: readonly KeyPath[]): Operation[] {
  const removal: Removal = { paths: [...paths], trims: [] };
  const leftOut: Operation[] = [];
  const [gone, staying] = [new Set<string>(), new Set<string>()];
  for (const layer of layersOf(view)) {
    // A layer that a base has too stays, and only loses what this document says of it.
    const whole =
      originOf(view, layer.path) === 'own' &&
      layer.path.length > 0 &&
      paths.some((path) => pathKey(path) === pathKey(layer.path));
    const chosen = paths
      .filter((path) => layerAt(view, path) === layer)
      .flatMap((path) => stateAt(view, path) ?? []);
    for (const { name, path, parent } of chosen) {
      if (originOf(view, path) !== 'own' && !chosen.some((other) => isWithin(parent, other)))
        leftOut.push({ op: 'insert', path: [...layer.path, 'without'], value: name });
    }
    const names = new Set((whole ? layer.children : chosen).flatMap(family).map((state) => state.name));
    forgetStates(view, removal, layer, names);
    for (const name of layer.states.keys()) (names.has(name) ? gone : staying).add(name);
  }
  // An effect names the states of every layer.
  const nowhere = new Set([...gone].filter((name) => !staying.has(name)));
  for (const index of listOf(view.value.effects).keys())
    strike(view, removal, ['effects', index], 'state', nowhere);

  // What a base says of a state that is left out goes with it.
  const isAsked = (path: KeyPath): boolean => paths.includes(path) && !stateAt(view, path);
  const isWritten = (path: KeyPath): boolean => leftOut.length === 0 || originOf(view, path) !== 'inherited';
  const written = removal.paths.filter((path) => isAsked(path) || isWritten(path));
  const unique = [...new Map(written.map((path) => [pathKey(path), path])).values()];
  const isInside = (path: KeyPath): boolean =>
    unique.some((it) => it.length < path.length && startsWith(path, it));
  const outermost = unique.filter((path) => !isInside(path)).sort(lastFirst);
  const emptied = (path: KeyPath): KeyPath => {
    const list = valueAt(view.value, path.slice(0, -1));
    const going = outermost.filter((it) => pathKey(it.slice(0, -1)) === pathKey(path.slice(0, -1)));
    const isOwn = valueAt(view.inherited ?? {}, path.slice(0, -1)) === undefined;
    return isList(list) && isOwn && going.length === list.length ? path.slice(0, -1) : path;
  };
  return [
    ...removal.trims.filter((trim) => !isInside(trim.path) && isWritten(trim.path)),
    ...outermost.map((path): Operation => ({ op: 'remove', path: emptied(path) })),
    ...leftOut,
  ];
}
