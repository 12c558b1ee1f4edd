// The menu of what is selected. The Graph, the lists and the Inspector share it, with its keys.

import {
  ArrowRight,
  Copy,
  CopyPlus,
  CornerDownRight,
  FileText,
  Flag,
  Group,
  Pencil,
  Play,
  Scissors,
  Trash2,
} from 'lucide-react';

import { play } from '../play/store';
import { valueAt } from '../server/paths';
import type { DocumentView, KeyPath, Operation } from '../server/protocol';
import { showPanel } from '../shell/dock';
import { currentView, useEditor } from '../store/editor';
import { edit } from '../store/session';
import { askName } from '../widgets/Dialog';
import type { MenuItem } from '../widgets/Menu';
import * as actions from './actions';
import { freeName, oneOrMany } from './json';
import { initialOf, isWithin, type Layer, layerAt, layersOf, type State } from './machine';

function homes(layer: Layer, states: readonly State[]): MenuItem[] {
  const roots = states.filter((state) => !states.some((other) => other !== state && isWithin(state, other)));
  const machines = [...layer.states.values()].filter(
    (it) => it.isMachine && !roots.some((root) => isWithin(it, root)),
  );
  const group = async (): Promise<void> => {
    const name = await askName({
      title: 'Group into a machine',
      fault: (it) => actions.stateFault(layer, it),
    });
    if (name !== null) await actions.moveStates(layer, roots, roots[0]?.parent ?? null, name);
  };
  return [
    { label: 'A new machine…', keys: '$mod+g', run: () => void group() },
    ...[null, ...machines]
      .filter((machine) => roots.every((root) => root.parent !== machine))
      .map((machine) => ({
        label: machine?.name ?? `The top of ${layer.name}`,
        run: () => void actions.moveStates(layer, roots, machine),
      })),
  ];
}

function stateMenu(
  view: DocumentView,
  states: readonly State[],
  first: State,
  pin: () => Operation[],
): MenuItem[] {
  const layer = layerAt(view, first.path);
  const holder = first.parent ?? layer;
  const several = states.length > 1;
  const nested = states.every((state) => state.parent !== null);
  const connect = async (): Promise<void> => {
    const to = await actions.askTarget('Add a transition to', layer, nested);
    const from = oneOrMany(states.map((state) => state.name));
    if (to !== null) await actions.addTransition(actions.holderOf(layer, states, to), from, to);
  };
  const follow = async (): Promise<void> => {
    const to = await actions.askTarget('When it has finished, go to', layer, nested);
    if (to !== null) await actions.setThen(first, to);
  };
  return [
    { label: 'Add a transition…', icon: ArrowRight, keys: 't', run: () => void connect() },
    {
      label: 'Then go to…',
      icon: CornerDownRight,
      keys: 'Shift+t',
      disabled: several,
      run: () => void follow(),
    },
    {
      label: 'Set as initial',
      icon: Flag,
      keys: 'i',
      disabled: several || initialOf(holder) === first.name,
      run: () =>
        void edit('Set as initial', [{ op: 'set', path: [...holder.path, 'initial'], value: first.name }]),
    },
    {
      label: 'Play this state',
      icon: Play,
      keys: 'p',
      disabled: several || layer !== layersOf(view)[0],
      run: () => play.input({ force: first.name }),
    },
    'separator',
    { label: 'Move to', icon: Group, items: homes(layer, states) },
    {
      label: 'Cut',
      icon: Scissors,
      keys: '$mod+x',
      run: () => actions.copy(states, () => actions.remove(states.map((it) => it.path))),
    },
    { label: 'Copy', icon: Copy, keys: '$mod+c', run: () => actions.copy(states) },
    { label: 'Duplicate', icon: CopyPlus, keys: '$mod+d', run: () => actions.duplicate(states, pin()) },
  ];
}

/** Copies an item of a list, or an entry of one of the document's tables. */
function duplicateItem(view: DocumentView, path: KeyPath): void {
  const [parent, last] = [path.slice(0, -1), path.at(-1) ?? 0];
  const value = valueAt(view.value, path) ?? {};
  if (typeof last === 'number') {
    const index = Math.max(
      last + 1,
      (valueAt(view.inherited ?? {}, parent) as unknown[] | undefined)?.length ?? 0,
    );
    void actions.editAndSelect(
      'Duplicate',
      [{ op: 'insert', path: parent, index, value }],
      [...parent, index],
    );
    return;
  }
  const isClip = path[0] === 'clips';
  const isTaken = (name: string): boolean =>
    valueAt(view.value, [...parent, name]) !== undefined ||
    (isClip && view.names.clips.some((it) => it.name === name));
  const isImported =
    isClip && ['grid', 'from', 'duration', 'regions'].every((key) => valueAt(value, [key]) === undefined);
  const copy = [...parent, freeName(last, isTaken)];
  const written = isImported ? { from: last, ...(value as object) } : value;
  void actions.editAndSelect('Duplicate', [{ op: 'set', path: copy, value: written }], copy);
}

/** Whether the last key of a path is a name that the author chose. */
export function isNamed(path: KeyPath): boolean {
  return (
    typeof path.at(-1) === 'string' && path[0] !== 'editor' && (path.length === 2 || path.at(-2) === 'states')
  );
}

/** `pin` writes down where the graph's nodes are, for actions that add one among them. */
export function selectionMenu(pin: () => Operation[] = () => []): MenuItem[] {
  const view = currentView();
  const selection = useEditor.getState().selection.filter((path) => path[0] !== 'editor');
  const [path] = selection;
  if (!path) return [];
  const states = actions.selectedStates();
  const single = selection.length === 1;
  const isBase = path[0] === 'layers' && path.length === 2 && layerAt(view, path).path.length === 0;
  const copyable = single && !isBase && (isNamed(path) || typeof path.at(-1) === 'number');
  return [
    ...(states[0]
      ? stateMenu(view, states, states[0], pin)
      : [
          {
            label: 'Duplicate',
            icon: CopyPlus,
            keys: '$mod+d',
            disabled: !copyable,
            run: () => duplicateItem(view, path),
          },
        ]),
    {
      label: 'Rename…',
      icon: Pencil,
      keys: 'F2',
      disabled: !single || isBase || !isNamed(path),
      run: () => void actions.askRename(path),
    },
    { label: 'Show in the text', icon: FileText, run: () => showPanel('Text') },
    'separator',
    {
      label: 'Delete',
      icon: Trash2,
      keys: 'Delete',
      disabled: selection.every((it) => valueAt(view.value, it) === undefined),
      run: () => actions.remove(selection),
    },
  ];
}
