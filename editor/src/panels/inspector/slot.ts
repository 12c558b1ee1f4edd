// A place in the document that a field reads and writes.

import { create } from 'zustand';

import { listOf, oneOrMany, tableOf, without } from '../../model/json';
import { isList, isTable, samePath, valueAt } from '../../server/paths';
import type { Json, KeyPath, Operation } from '../../server/protocol';
import { currentView } from '../../store/editor';
import { edit } from '../../store/session';
import { rivalsOf } from './hints';

export interface Slot {
  readonly path: KeyPath;
  readonly value: Json | undefined;
  /** Undefined removes it. */
  readonly set: (value: Json | undefined, gesture?: string) => void;
  /** Whether `value` is not what is written at `path`, so that its parts change only with the whole. */
  readonly derived?: boolean;
  /** Whether several things are selected, and differ here. */
  readonly mixed?: boolean;
}

function changeOf(path: KeyPath, value: Json | undefined, rivals: readonly string[]): Operation[] {
  const view = currentView();
  const owner = path.slice(0, -1);
  if (value === undefined) {
    const isLast = typeof path.at(-1) === 'number' && listOf(valueAt(view.value, owner)).length === 1;
    return [
      { op: 'remove', path: isLast && valueAt(view.inherited ?? {}, owner) === undefined ? owner : path },
    ];
  }
  const replaced = rivals.filter((key) => valueAt(view.own ?? view.value, [...owner, key]) !== undefined);
  return [
    { op: 'set', path, value },
    ...replaced.map((key): Operation => ({ op: 'remove', path: [...owner, key] })),
  ];
}

/** What has been set and not yet answered. Fields show it, and build their next change on it. */
export const useSent = create<{ sent: readonly { path: KeyPath; value: Json | undefined }[] }>(() => ({
  sent: [],
}));

async function send(
  paths: readonly KeyPath[],
  value: Json | undefined,
  rivals: readonly string[],
  gesture?: string,
): Promise<void> {
  const key = paths[0]?.findLast((step) => typeof step === 'string') ?? '';
  const mine = paths.map((path) => ({ path, value }));
  const operations = paths.flatMap((path) => changeOf(path, value, rivals));
  useSent.setState(({ sent }) => ({ sent: [...sent, ...mine] }));
  await edit(`${value === undefined ? 'Remove' : 'Set'} ${key}`, operations, gesture);
  useSent.setState(({ sent }) => ({ sent: sent.filter((it) => !mine.includes(it)) }));
}

/** One key of each of several things, or of one. */
export function slotAt(
  paths: readonly KeyPath[],
  values: readonly (Json | undefined)[],
  rivals: readonly string[] = [],
): Slot {
  const [path = []] = paths;
  const sent = useSent.getState().sent.findLast((it) => samePath(it.path, path));
  const { value } = sent ?? { value: values[0] };
  const mixed =
    !sent && values.some((other) => other !== value && JSON.stringify(other) !== JSON.stringify(value));
  const set: Slot['set'] = (value, gesture) => void send(paths, value, rivals, gesture);
  return { path, value: mixed ? undefined : value, mixed, derived: paths.length > 1, set };
}

/** A key of a table, which replaces its rivals. With `named`, the key is a name of the author's. */
export function keyOf(slot: Slot, key: string, named = false): Slot {
  const [path, value, rivals] = [[...slot.path, key], valueAt(slot.value, [key]), named ? [] : rivalsOf(key)];
  if (!slot.derived) return slotAt([path], [value], rivals);
  const table = tableOf(slot.value);
  const set: Slot['set'] = (next, gesture) =>
    slot.set(
      next === undefined ? without(table, key) : { ...without(table, ...rivals), [key]: next },
      gesture,
    );
  return { path, value, set, derived: true };
}

export function itemOf(slot: Slot, index: number): Slot {
  const [path, items] = [[...slot.path, index], listOf(slot.value)];
  if (!slot.derived) return slotAt([path], [items[index]]);
  const set: Slot['set'] = (next, gesture) => {
    const changed = next === undefined ? items.toSpliced(index, 1) : items.with(index, next);
    slot.set(changed.length > 0 ? changed : undefined, gesture);
  };
  return { path, value: items[index], set, derived: true };
}

export function append(slot: Slot, value: Json): void {
  if (slot.derived || slot.value === undefined) slot.set([...listOf(slot.value), value]);
  else void edit(`Add to ${String(slot.path.at(-1))}`, [{ op: 'insert', path: slot.path, value }]);
}

export function moveItem(slot: Slot, from: number, to: number): void {
  const items = listOf(slot.value);
  if (slot.derived) slot.set(items.toSpliced(from, 1).toSpliced(to, 0, items[from] ?? null));
  else void edit('Reorder', [{ op: 'move', path: slot.path, from, to }]);
}

/** A key that takes one value or a list, as a list. */
export function asList(slot: Slot): Slot {
  if (isList(slot.value)) return slot;
  const set: Slot['set'] = (items, gesture) => slot.set(isList(items) ? oneOrMany(items) : items, gesture);
  return { ...slot, value: slot.value === undefined ? undefined : [slot.value], set, derived: true };
}

/** A key that takes a table or only the value of its `short` key, as a table. */
export function asTable(slot: Slot, short: string): Slot {
  if (isTable(slot.value)) return slot;
  const set: Slot['set'] = (value, gesture) => {
    const isShort = Object.keys(tableOf(value)).every((key) => key === short);
    slot.set(isShort ? tableOf(value)[short] : value, gesture);
  };
  return {
    ...slot,
    value: slot.value === undefined ? undefined : { [short]: slot.value },
    set,
    derived: true,
  };
}
