// What can be done to states and other things, from whichever panel.

import { valueAt } from '../server/paths';
import type { Json, KeyPath, Operation } from '../server/protocol';
import { currentView, reveal, select, useEditor } from '../store/editor';
import { edit, report } from '../store/session';
import { askName, askPick } from '../widgets/Dialog';
import { notify } from '../widgets/Notices';
import { copyStates, parseFragment, pasteStates } from './fragment';
import { freeName, listOf } from './json';
import { type Holder, isWithin, type Layer, layerAt, type State, stateAround, stateAt } from './machine';
import { keepPlace, placeAt, type Point } from './places';
import { regroup } from './regroup';
import { removeAll } from './removal';

export async function editAndSelect(
  label: string,
  operations: readonly Operation[],
  ...paths: KeyPath[]
): Promise<void> {
  if (await edit(label, operations)) select(...paths);
}

export function selectedStates(): State[] {
  const view = currentView();
  const { selection } = useEditor.getState();
  const layer = layerAt(view, selection.at(-1) ?? []);
  return selection
    .filter((path) => layerAt(view, path) === layer)
    .flatMap((path) => stateAt(view, path) ?? []);
}

export function stateFault(layer: Layer, name: string): string | null {
  if (name === '*' || name === 'exit') return `“${name}” has a meaning of its own.`;
  return layer.states.has(name) ? `This layer has a state called “${name}”.` : null;
}

export interface NewState {
  readonly name: string;
  readonly value: Json;
}

export function stateForClip(layer: Layer, clip: string): NewState {
  const view = currentView();
  const name = freeName(clip, (it) => stateFault(layer, it) !== null);
  const exists =
    view.names.clips.some((it) => it.name === clip) || valueAt(view.value, ['clips', clip]) !== undefined;
  return { name, value: !exists ? { clip: false } : name === clip ? {} : { clip } };
}

export async function askState(layer: Layer): Promise<NewState | null> {
  const offers = currentView().names.clips.map(({ name }) => ({
    value: name,
    detail: layer.states.has(name) ? 'in use' : '',
  }));
  offers.sort((a, b) => a.detail.length - b.detail.length);
  const picked = await askPick({
    label: 'Add a state',
    placeholder: 'Pick its clip, or type a name',
    offers,
    open: true,
  });
  return picked === null ? null : stateForClip(layer, picked);
}

export async function askMachine(layer: Layer): Promise<NewState | null> {
  const name = await askName({ title: 'Add a machine', fault: (it) => stateFault(layer, it) });
  const first = name === null ? null : await askState(layer);
  if (name === null || first === null) return null;
  const inner =
    first.name === name
      ? { name: `${name}_start`, value: { clip: name, ...(first.value as object) } }
      : first;
  return { name, value: { states: { [inner.name]: inner.value } } };
}

export function addState(
  into: Holder,
  { name, value }: NewState,
  more: readonly Operation[] = [],
): Promise<void> {
  const path = [...into.path, 'states', name];
  return editAndSelect('Add state', [{ op: 'set', path, value }, ...more], path);
}

/** A transition that is written in `holder`. */
export function addTransition(holder: Holder, from: Json, to: string): Promise<void> {
  const list = [...holder.path, 'transitions'];
  const path = [...list, listOf(valueAt(currentView().value, list)).length];
  return editAndSelect('Add transition', [{ op: 'insert', path: list, value: { from, to } }], path);
}

export function askTarget(label: string, layer: Layer, inMachine: boolean): Promise<string | null> {
  return askPick({ label, offers: [...layer.states.keys(), ...(inMachine ? ['exit'] : [])] });
}

/** The innermost machine that holds both ends, or else the layer. */
export function holderOf(layer: Layer, from: readonly State[], to: string): Holder {
  const target = layer.states.get(to);
  const ends = target ? [...from, target] : from;
  let machine = from[0]?.parent ?? null;
  while (machine && !ends.every((state) => isWithin(state.parent, machine))) machine = machine.parent;
  return machine ?? layer;
}

export function setThen(state: State, to: string): Promise<void> {
  const path = [...state.path, 'then', ...(typeof state.table.then === 'object' ? ['to'] : [])];
  return editAndSelect('Set then', [{ op: 'set', path, value: to }], state.path);
}

export async function rename(path: KeyPath, to: string): Promise<void> {
  const view = currentView();
  const state = stateAt(view, path);
  const layer = layerAt(view, path).name;
  const place = state && placeAt(view, layer, { table: 'nodes', name: state.name });
  if (place && !layerAt(view, path).states.has(to))
    keepPlace(view, layer, { table: 'nodes', name: to }, place);
  if (!(await edit('Rename', [{ op: 'rename', path, to }]))) return;
  // A click on something else may be what ended the typing.
  const follow = (it: KeyPath): KeyPath =>
    path.every((step, at) => step === it[at]) ? it.with(path.length - 1, to) : it;
  select(...useEditor.getState().selection.map(follow));
}

export async function askRename(path: KeyPath): Promise<void> {
  const value = String(path.at(-1));
  const description = 'Every use of it is renamed too. Documents that extend this one follow when you save.';
  const name = await askName({ title: `Rename ${value}`, description, value, confirm: 'Rename' });
  if (name !== null && name !== value) await rename(path, name);
}

export function remove(paths: readonly KeyPath[]): void {
  const things = paths.filter((path) => path[0] !== 'editor');
  void editAndSelect('Delete', removeAll(currentView(), things));
}

export async function moveStates(
  layer: Layer,
  states: readonly State[],
  into: State | null,
  name?: string,
): Promise<void> {
  const [first] = states;
  if (!first) return;
  const view = currentView();
  const place = placeAt(view, layer.name, { table: 'nodes', name: first.name });
  if (name !== undefined && place) keepPlace(view, layer.name, { table: 'nodes', name }, place);
  const moved = await edit('Move to machine', regroup(layer, states, into, name));
  if (moved) reveal([...(into ?? layer).path, 'states', name ?? first.name]);
}

function copied(states: readonly State[]): string {
  const view = currentView();
  return JSON.stringify(copyStates(view, layerAt(view, states[0]?.path ?? []), states), null, 2);
}

export function copy(states: readonly State[], then?: () => void): void {
  navigator.clipboard.writeText(copied(states)).then(then, report);
}

/** Pastes states into the layer or the machine at `into`. */
export function paste(
  text: string,
  into: KeyPath,
  corner?: Point,
  more: readonly Operation[] = [],
  label = 'Paste',
): void {
  const view = currentView();
  const fragment = parseFragment(text);
  if (!fragment) {
    notify('The clipboard holds no states. Copy some first.');
    return;
  }
  const layer = layerAt(view, into);
  const { operations, paths } = pasteStates(view, layer, stateAround(view, into) ?? layer, fragment, corner);
  void editAndSelect(label, [...more, ...operations], ...paths);
}

export function duplicate(states: readonly State[], more: readonly Operation[] = []): void {
  const [first] = states;
  if (first) paste(copied(states), first.path.slice(0, -2), undefined, more, 'Duplicate');
}
