// What the graph's gestures and menus do to the document.

import { Boxes, ClipboardPaste, LayoutDashboard, Plus, Unlink } from 'lucide-react';

import * as actions from '../../model/actions';
import { listOf, oneOrMany } from '../../model/json';
import { transitionAt } from '../../model/machine';
import { type Point, setPlace } from '../../model/places';
import { valueAt } from '../../server/paths';
import type { KeyPath, Operation } from '../../server/protocol';
import { currentView, select } from '../../store/editor';
import { edit, report } from '../../store/session';
import type { MenuItem } from '../../widgets/Menu';
import { arrange } from './arrange';
import type { Box, Diagram, Link } from './diagram';
import type { Rect } from './geometry';

export interface Scene extends Diagram {
  readonly rects: ReadonlyMap<string, Rect>;
}

/** Writes the places that have `moved`, and any not yet written, so that the graph reopens as it is. */
export function pin({ boxes, rects }: Scene, moved: ReadonlyMap<string, Point> = new Map()): Operation[] {
  return boxes.flatMap((box) => {
    const place = moved.get(box.id) ?? rects.get(box.id);
    const operation = place && setPlace(box.layer, box, place);
    const isWritten = operation?.op === 'set' && valueAt(currentView().value, operation.path) !== undefined;
    return operation && (moved.has(box.id) || !isWritten) ? [operation] : [];
  });
}

function joining(scene: Scene, from: Box, to: string): { operation: Operation; path: KeyPath } {
  const { layer, machine } = scene;
  const state = layer.states.get(from.name);
  const isState = state && (from.table === 'nodes' || from.table === 'outside');
  const isNew = to !== 'exit' && !layer.states.has(to) && from.table === 'nodes';
  const holder = isState && !isNew ? actions.holderOf(layer, [state], to) : (machine ?? layer);
  const list = [
    ...(from.table === 'outside' ? layer : holder).path,
    from.kind === 'entry' ? 'entry' : 'transitions',
  ];
  const value = from.kind === 'entry' ? { to, when: true } : { from: isState ? from.name : '*', to };
  return {
    operation: { op: 'insert', path: list, value },
    path: [...list, listOf(valueAt(currentView().value, list)).length],
  };
}

export function connect(scene: Scene, from: Box, to: Box | string): void {
  const { operation, path } = joining(
    scene,
    from,
    typeof to === 'string' ? to : to.kind === 'exit' ? 'exit' : to.name,
  );
  void actions.editAndSelect('Add transition', [operation], path);
}

/** Adds a state at a place, and perhaps a transition to it. */
export function addAt(scene: Scene, state: actions.NewState | null, place: Point, from?: Box): void {
  if (state === null) return;
  const placed = setPlace(scene.layer.name, { table: 'nodes', name: state.name }, place);
  const joined = from ? [joining(scene, from, state.name).operation] : [];
  void actions.addState(scene.machine ?? scene.layer, state, [...joined, ...pin(scene), placed]);
}

export function pasteAt(scene: Scene, text: string, place: Point): void {
  actions.paste(text, (scene.machine ?? scene.layer).path, place, pin(scene));
}

export function tidy(scene: Scene): Promise<boolean> {
  return edit('Lay out', pin(scene, arrange(scene)));
}

export function paneMenu(scene: Scene, place: () => Point, layOut: () => void): MenuItem[] {
  const add = (ask: typeof actions.askState) => () =>
    void ask(scene.layer).then((state) => addAt(scene, state, place()));
  return [
    { label: 'Add a state…', icon: Plus, keys: 'n', run: add(actions.askState) },
    { label: 'Add a machine…', icon: Boxes, run: add(actions.askMachine) },
    {
      label: 'Paste',
      icon: ClipboardPaste,
      run: () => void navigator.clipboard.readText().then((text) => pasteAt(scene, text, place()), report),
    },
    'separator',
    {
      label: 'Select all',
      keys: '$mod+a',
      run: () => select(...(scene.machine ?? scene.layer).children.map((state) => state.path)),
    },
    { label: 'Lay out', icon: LayoutDashboard, keys: 'l', disabled: scene.boxes.length === 0, run: layOut },
  ];
}

/** For a transition from several states: takes away only this arrow. */
export function unlinkMenu({ boxes }: Scene, link: Link): MenuItem[] {
  const name = boxes.find((box) => box.id === link.source)?.name ?? '';
  const transition = link.paths.length === 1 ? transitionAt(currentView(), link.paths[0] ?? []) : undefined;
  const others = transition?.from.filter((it) => it !== name) ?? [];
  if (!transition?.from.includes(name) || others.length === 0) return [];
  const operation: Operation = { op: 'set', path: [...transition.path, 'from'], value: oneOrMany(others) };
  return [
    {
      label: `Delete only from ${name}`,
      icon: Unlink,
      run: () => void edit('Delete transition', [operation]),
    },
  ];
}
