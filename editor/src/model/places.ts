// Where the graph's nodes are: `editor.TABLE.LAYER.NAME = [x, y]`.

import { valueAt } from '../server/paths';
import type { DocumentView, KeyPath, Operation } from '../server/protocol';
import { listOf, pathKey } from './json';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/**
 * A state is in `nodes`, and so is a layer's "any state", as `*`. A machine's own `any`, `entry`
 * and `exit` go by its name. `outside` is for a state that is drawn in a machine that it is not in.
 */
export interface NodeName {
  readonly table: 'nodes' | 'any' | 'entry' | 'exit' | 'outside';
  readonly name: string;
}

export function placePath(layer: string, { table, name }: NodeName): KeyPath {
  return ['editor', table, layer, name];
}

// Places that were worked out and not written, so that nodes stay put while the document changes.
const unwritten = new Map<string, Point>();

export function keepPlace(view: DocumentView, layer: string, node: NodeName, place: Point): void {
  unwritten.set(pathKey([view.path, ...placePath(layer, node)]), place);
}

export function placeAt(view: DocumentView, layer: string, node: NodeName): Point | undefined {
  const path = placePath(layer, node);
  const [x, y] = listOf(valueAt(view.value, path));
  return typeof x === 'number' && typeof y === 'number'
    ? { x, y }
    : unwritten.get(pathKey([view.path, ...path]));
}

export function setPlace(layer: string, node: NodeName, { x, y }: Point): Operation {
  return { op: 'set', path: placePath(layer, node), value: [Math.round(x), Math.round(y)] };
}
