// What the graph shows of one layer or one nested machine. It knows nothing of places.

import { listOf, tableOf, textOf } from '../../model/json';
import {
  describeState,
  describeTransition,
  initialOf,
  isWithin,
  type Layer,
  settingOf,
  type State,
  thenOf,
} from '../../model/machine';
import { type NodeName, placePath } from '../../model/places';
import { problemsUnder } from '../../model/problems';
import { originOf } from '../../server/paths';
import type { DocumentView, KeyPath, Problem } from '../../server/protocol';

export type BoxKind = 'clip' | 'empty' | 'blend' | 'pick' | 'machine' | 'any' | 'entry' | 'exit' | 'outside';

export interface Box extends NodeName {
  readonly id: string;
  readonly kind: BoxKind;
  readonly layer: string;
  /** What a click selects. */
  readonly path: KeyPath;
  readonly title: string;
  readonly detail?: string;
  readonly initial?: boolean;
  readonly locked?: boolean;
  readonly final?: boolean;
  readonly inherited?: boolean;
  readonly problem?: Pick<Problem, 'severity' | 'message'>;
}

/** All the transitions from one box to another, or a `then`, or a machine's ways in. */
export interface Link {
  readonly id: string;
  readonly kind: 'transition' | 'then' | 'entry';
  readonly source: string;
  readonly target: string;
  readonly paths: KeyPath[];
  readonly label: string;
  severity?: Problem['severity'];
}

export interface Diagram {
  readonly layer: Layer;
  readonly machine: State | null;
  readonly boxes: readonly Box[];
  readonly links: readonly Link[];
}

export function kindOf({ table, isMachine }: State): BoxKind {
  if (isMachine) return 'machine';
  return table.blend || table.match ? 'blend' : table.pick ? 'pick' : table.clip === false ? 'empty' : 'clip';
}

export function diagramOf(view: DocumentView, layer: Layer, machine: State | null): Diagram {
  const boxes = new Map<string, Box>();
  const links = new Map<string, Link>();
  const add = (box: Omit<Box, 'id' | 'layer'>): string => {
    // React Flow puts ids into selectors.
    const id = `${box.table}:${encodeURIComponent(box.name.toWellFormed())}`;
    if (!boxes.has(id)) boxes.set(id, { ...box, id, layer: layer.name });
    return id;
  };
  const special = (kind: 'any' | 'entry' | 'exit', title: string): string => {
    const name: NodeName = machine ? { table: kind, name: machine.name } : { table: 'nodes', name: '*' };
    return add({ ...name, kind, title, path: placePath(layer.name, name) });
  };
  const holder = machine ?? layer;
  const first = layer.states.get(initialOf(holder) ?? '') ?? null;
  const ids = new Map<State, string>();
  for (const state of holder.children) {
    const [problem] = problemsUnder(view, state.path);
    const id = add({
      table: 'nodes',
      name: state.name,
      kind: kindOf(state),
      path: state.path,
      title: state.name,
      detail: describeState(state),
      initial: isWithin(first, state),
      locked: settingOf(state, 'lock') === true,
      final: settingOf(state, 'final') === true,
      inherited: originOf(view, state.path) === 'inherited',
      problem: problem && { severity: problem.severity, message: problem.message },
    });
    ids.set(state, id);
  }
  if (holder.children.length === 0) return { layer, machine, boxes: [], links: [] };
  const any = special('any', 'Any state');
  const [entry, exit] = machine ? [special('entry', 'Entry'), special('exit', 'Exit')] : [];

  /** The box that is a state, or holds it. */
  const inside = (state: State | null | undefined): string | undefined =>
    state ? (ids.get(state) ?? inside(state.parent)) : undefined;
  const outside = ({ name, path }: State): string =>
    add({ table: 'outside', name, kind: 'outside', title: name, path });
  const link = (kind: Link['kind'], source: string, target: string, path: KeyPath, label: string): void => {
    const id = `${kind} ${source} ${target}`;
    const found = links.get(id) ?? { id, kind, source, target, paths: [], label };
    if (found.paths.at(-1) !== path) found.paths.push(path);
    if (found.severity !== 'error') found.severity = problemsUnder(view, path)[0]?.severity ?? found.severity;
    links.set(id, found);
  };
  /** `from` is null for any state of the layer. An `exit` is that of `scope`. */
  const connect = (
    kind: Link['kind'],
    from: State | null,
    to: string,
    scope: State | null,
    path: KeyPath,
    label: string,
  ): void => {
    const target = layer.states.get(to);
    const start = from === machine ? any : inside(from);
    const end = target ? inside(target) : to === 'exit' && scope === machine ? exit : undefined;
    const isInternal =
      start === end && from && target && !(ids.has(from) && ids.has(target) && scope !== from);
    if (isInternal || (!start && !end)) return;
    const [source, goal] = [start ?? (from && outside(from)), end ?? (target && outside(target))];
    if (source && goal) link(kind, source, goal, path, label);
  };
  for (const { from, to, scope, path, table } of layer.transitions) {
    for (const name of from) {
      const source = name === '*' ? scope : layer.states.get(name);
      const exitOf = scope ?? source?.parent ?? null;
      if (source !== undefined)
        connect('transition', source, to, to === 'exit' ? exitOf : scope, path, describeTransition(table));
    }
  }
  for (const state of layer.states.values()) {
    const to = thenOf(state.table);
    if (to !== undefined && state !== machine)
      connect('then', state, to, state.parent, [...state.path, 'then'], 'then');
  }
  if (machine && entry) {
    for (const [index, item] of listOf(machine.table.entry).entries()) {
      const target = inside(layer.states.get(textOf(tableOf(item).to)));
      if (target)
        link('entry', entry, target, [...machine.path, 'entry', index], describeTransition(tableOf(item)));
    }
    const target = inside(first);
    if (target) link('then', entry, target, [...machine.path, 'initial'], 'initial');
  }
  return { layer, machine, boxes: [...boxes.values()], links: [...links.values()] };
}
