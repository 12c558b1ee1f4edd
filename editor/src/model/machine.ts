// A document's layers, states and transitions, as the panels list and draw them.

import { isTable, keysAt, originOf, samePath, valueAt } from '../server/paths';
import type { DocumentView, Json, JsonTable, KeyPath } from '../server/protocol';
import { startsWith } from '../store/editor';
import { listOf, namesOf, tableOf, textOf } from './json';

/** A layer or a nested machine. */
export interface Holder {
  readonly name: string;
  /** Of the table that has its `states`. For the top level's, that is empty. */
  readonly path: KeyPath;
  readonly table: JsonTable;
  readonly children: State[];
}

export interface State extends Holder {
  readonly parent: State | null;
  readonly isMachine: boolean;
}

export interface Transition {
  readonly path: KeyPath;
  readonly table: JsonTable;
  readonly from: readonly string[];
  readonly to: string;
  /** The machine that it is written in. */
  readonly scope: State | null;
  readonly priority: number;
  readonly inherited: boolean;
}

export interface Layer extends Holder {
  /** Each machine before what it holds. */
  readonly states: Map<string, State>;
  /** In the order that they are tried. */
  readonly transitions: Transition[];
}

function readLayer(view: DocumentView, name: string, path: KeyPath): Layer {
  const table = tableOf(valueAt(view.value, path));
  const layer: Layer = { name, path, table, children: [], states: new Map(), transitions: [] };
  const readStates = (holder: Holder, parent: State | null): void => {
    for (const name of keysAt(view, [...holder.path, 'states'])) {
      const path = [...holder.path, 'states', name];
      const table = tableOf(valueAt(view.value, path));
      const state = { name, path, table, parent, children: [], isMachine: isTable(table.states) };
      holder.children.push(state);
      if (!layer.states.has(name)) layer.states.set(name, state);
      read(state, state);
    }
  };
  const readTransitions = (holder: Holder, scope: State | null): void => {
    for (const [index, item] of listOf(holder.table.transitions).entries()) {
      const path = [...holder.path, 'transitions', index];
      const table = tableOf(item);
      const priority = typeof table.priority === 'number' ? table.priority : 0;
      const inherited = originOf(view, path) === 'inherited';
      layer.transitions.push({
        path,
        table,
        from: namesOf(table.from),
        to: textOf(table.to),
        scope,
        priority,
        inherited,
      });
    }
  };
  const read = (holder: Holder, scope: State | null): void => {
    for (const key of Object.keys(holder.table)) {
      if (key === 'states') readStates(holder, scope);
      if (key === 'transitions') readTransitions(holder, scope);
    }
  };
  read(layer, null);
  layer.transitions.sort((a, b) => b.priority - a.priority || Number(b.inherited) - Number(a.inherited));
  return layer;
}

const known = new WeakMap<DocumentView, readonly [Layer, ...Layer[]]>();

/** From the base up. */
export function layersOf(view: DocumentView): readonly [Layer, ...Layer[]] {
  let layers = known.get(view);
  if (layers) return layers;
  const top = readLayer(view, 'base', []);
  const named = keysAt(view, ['layers']).map((name) => readLayer(view, name, ['layers', name]));
  const [first, ...others] = named;
  const topIsBase = top.children.length > 0 || !first || (first.name === 'base' && !first.table.states);
  layers = topIsBase ? [top, ...named.filter((layer) => layer.name !== 'base')] : [first, ...others];
  known.set(view, layers);
  return layers;
}

export function layerAt(view: DocumentView, path: KeyPath): Layer {
  const layers = layersOf(view);
  return layers.find((layer) => path[0] === 'layers' && path[1] === layer.name) ?? layers[0];
}

/** The innermost state that a key lies in. */
export function stateAround(view: DocumentView, path: KeyPath): State | null {
  const inside = (holder: Holder): State | null => {
    const child = holder.children.find((state) => startsWith(path, state.path));
    return child ? (inside(child) ?? child) : null;
  };
  return inside(layerAt(view, path));
}

export function stateAt(view: DocumentView, path: KeyPath): State | undefined {
  const state = stateAround(view, path);
  return state?.path.length === path.length ? state : undefined;
}

export function transitionAt(view: DocumentView, path: KeyPath): Transition | undefined {
  return layerAt(view, path).transitions.find((transition) => samePath(transition.path, path));
}

/** Whether a state is a machine, or lies in it. Null is the whole layer. */
export function isWithin(state: State | null, machine: State | null): boolean {
  return state === machine || (state !== null && isWithin(state.parent, machine));
}

export function family(state: State): State[] {
  return [state, ...state.children.flatMap(family)];
}

/** A key of a state, or else of the nearest machine round it that has the key. */
export function settingOf(state: State | null, key: string): Json | undefined {
  return state ? (state.table[key] ?? settingOf(state.parent, key)) : undefined;
}

export function initialOf(holder: Holder): string | undefined {
  return typeof holder.table.initial === 'string' ? holder.table.initial : holder.children[0]?.name;
}

export function thenOf(table: JsonTable): string | undefined {
  const to = isTable(table.then) ? table.then.to : table.then;
  return typeof to === 'string' ? to : undefined;
}

/** Whether a transition is one of those that are tried in a state. */
export function leaves(layer: Layer, transition: Transition, state: State): boolean {
  const target = layer.states.get(transition.to);
  return transition.from.some((name) => {
    const any = name === '*';
    const named = any ? transition.scope : layer.states.get(name);
    if (named === undefined || !isWithin(state, named)) return false;
    if (any && settingOf(state, 'final') === true) return false;
    const skipsTarget = (any || named !== target) && transition.table.restart !== true;
    return !(skipsTarget && target && (any || isWithin(target, named)) && isWithin(state, target));
  });
}

/** What a state plays, or nothing if that is the clip of its own name. */
export function describeState({ table, isMachine, children }: State): string {
  if (isMachine) return children.length === 1 ? '1 state' : `${children.length} states`;
  const mixed = ['blend', 'pick', 'match'].find((key) => isTable(table[key]));
  if (mixed)
    return [mixed, textOf(tableOf(table[mixed]).by ?? tableOf(table[mixed]).velocity)]
      .filter(Boolean)
      .join(' by ');
  return table.clip === false ? 'no clip' : textOf(table.clip);
}

/** When a transition fires. */
export function describeTransition(table: JsonTable): string {
  const gates = {
    during: 'during $',
    after: typeof table.after === 'string' ? 'after $' : 'after $ s',
    after_plays: 'after $ plays',
    from_frame: 'from frame $',
  };
  const shown = Object.entries(gates)
    .filter(([key]) => table[key] !== undefined)
    .map(([key, words]) => words.replace('$', () => textOf(table[key])));
  return [table.when === true ? '' : textOf(table.when), ...shown].filter(Boolean).join(', ') || 'always';
}
