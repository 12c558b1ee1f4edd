import type { Json, Operation } from '../server/protocol';
import { listOf, oneOrMany, tableOf, textOf } from './json';
import { family, isWithin, type Layer, type State, thenOf } from './machine';

/** For what leaves a machine, its `exit` is wherever that led. */
function beyond(machine: State | null, to: Json | undefined): Json | undefined {
  return to === 'exit' && machine ? (thenOf(machine.table) ?? to) : to;
}

/**
 * Moves states into a machine, or with null to the top of their layer. With a `name`, they go into
 * a new machine there. A machine keeps only the transitions and entries of the states that it holds.
 */
export function regroup(
  layer: Layer,
  states: readonly State[],
  into: State | null,
  name?: string,
): Operation[] {
  const moved = new Set(states.flatMap(family).map((state) => state.name));
  const operations: Operation[] = [];
  const left = [...layer.states.values()].filter(
    (machine) =>
      !moved.has(machine.name) && !isWithin(into, machine) && states.some((it) => isWithin(it, machine)),
  );
  for (const { path, table } of left) {
    if (moved.has(textOf(table.initial))) operations.push({ op: 'remove', path: [...path, 'initial'] });
    for (const [index, entry] of [...listOf(table.entry).entries()].reverse()) {
      if (moved.has(textOf(tableOf(entry).to)))
        operations.push({ op: 'remove', path: [...path, 'entry', index] });
    }
  }
  const lastFirst = layer.transitions.toSorted((a, b) => Number(b.path.at(-1)) - Number(a.path.at(-1)));
  const lifted: Operation[] = [];
  for (const { path, table, from, scope } of lastFirst) {
    const going = from.filter((it) => moved.has(it));
    if (!scope || !left.includes(scope) || going.length === 0) continue;
    const kept = from.filter((it) => !moved.has(it));
    operations.push(
      kept.length > 0
        ? { op: 'set', path: [...path, 'from'], value: oneOrMany(kept) }
        : { op: 'remove', path },
    );
    lifted.unshift({
      op: 'insert',
      path: [...layer.path, 'transitions'],
      value: { ...table, from: oneOrMany(going), to: beyond(scope, table.to) },
    });
  }
  // With no `initial` the first that is written starts, and that may now be another.
  for (const holder of new Set([into ?? layer, ...states.map((state) => state.parent ?? layer)])) {
    const first = holder.children[0]?.name ?? '';
    if (holder.table.initial === undefined && moved.has(first) && !left.some((it) => it === holder)) {
      operations.push({ op: 'set', path: [...holder.path, 'initial'], value: first });
    }
  }
  const home = [...(into ?? layer).path, ...(name === undefined ? [] : ['states', name])];
  return [
    ...operations,
    ...lifted,
    ...states.map(({ name, table, parent }): Operation => {
      const then = left.some((it) => it === parent) ? beyond(parent, table.then) : table.then;
      return { op: 'set', path: [...home, 'states', name], value: { ...table, then } };
    }),
    ...states.map(({ path }): Operation => ({ op: 'remove', path })),
  ];
}
