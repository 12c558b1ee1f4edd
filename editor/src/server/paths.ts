// Reading a document's trees by key path.

import type { DocumentView, Json, JsonTable, KeyPath } from './protocol';

export function isList(value: Json | undefined): value is readonly Json[] {
  return Array.isArray(value);
}

export function isTable(value: Json | undefined): value is JsonTable {
  return typeof value === 'object' && value !== null && !isList(value);
}

export function samePath(a: KeyPath, b: KeyPath): boolean {
  return a.length === b.length && a.every((step, index) => step === b[index]);
}

export function valueAt(root: Json | undefined, path: KeyPath): Json | undefined {
  return path.reduce<Json | undefined>((value, step) => {
    if (typeof step === 'number') return isList(value) ? value[step] : undefined;
    // A state may be called `constructor`.
    return isTable(value) && Object.hasOwn(value, step) ? value[step] : undefined;
  }, root);
}

/** The keys of the table at `path`, in the order written. */
export function keysAt(view: DocumentView, path: KeyPath): readonly string[] {
  const table = valueAt(view.value, path);
  const order = view.keyOrders.find((it) => samePath(it.path, path));
  return order?.keys ?? (isTable(table) ? Object.keys(table) : []);
}

export type Origin = 'own' | 'inherited' | 'overridden' | 'absent';

/** Whether a value is this document's alone, a base's alone, or a base's that this one changes. */
export function originOf(view: DocumentView, path: KeyPath): Origin {
  if (valueAt(view.value, path) === undefined) return 'absent';
  if (view.own === null || view.inherited === null) return 'own';
  const inherited = valueAt(view.inherited, path) !== undefined;
  const addsUp = path.some(
    (step, at) => (step === 'transitions' || step === 'effects') && typeof path[at + 1] === 'number',
  );
  if (addsUp) return inherited ? 'inherited' : 'own';
  if (valueAt(view.own, path) === undefined) return 'inherited';
  return inherited ? 'overridden' : 'own';
}
