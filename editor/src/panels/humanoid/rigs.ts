// The rigs of a document's models, and writing their roles to it.
// The server's side is tools/cli/src/commands/edit/play/rigs.rs.

import { useEffect, useState } from 'react';

import { listOf, tableOf } from '../../model/json';
import { addressOf, fetchJson } from '../../play/line';
import type { Triple } from '../../play/protocol';
import { isList, isTable, valueAt } from '../../server/paths';
import type { DocumentView, Json, JsonTable, KeyPath, Operation } from '../../server/protocol';
import { currentView } from '../../store/editor';
import { edit, report } from '../../store/session';

export interface Joint {
  readonly name: string;
  readonly parent: number | null;
  readonly role: string | null;
}

export interface Rig {
  readonly joints: readonly Joint[];
  readonly rest: readonly Triple[];
  /** At even steps from the clip's start to its end. There are none with no clip. */
  readonly poses: readonly (readonly Triple[])[];
}

export interface Rigs {
  readonly roles: readonly { readonly name: string; readonly required: boolean }[];
  readonly model: Rig | null;
  readonly source: Rig | null;
  readonly clips: readonly string[];
  readonly clip: string | null;
  readonly duration: number;
  /** Why something could not be loaded or fitted. */
  readonly fault: string | null;
}

export interface ModelSource {
  readonly path: KeyPath;
  readonly file: string;
  /** As a table, however it is written. */
  readonly table: JsonTable;
}

/** The sources that are models. The first gives the skeleton. */
export function modelsOf({ value }: DocumentView): ModelSource[] {
  return listOf(value.source).flatMap((entry, index) => {
    const table = isTable(entry) ? entry : { file: entry };
    const { file } = table;
    if (typeof file !== 'string' || !/\.(glb|gltf|vrma?|fbx|bvh)$/i.test(file)) return [];
    return [{ path: isList(value.source) ? ['source', index] : ['source'], file, table }];
  });
}

export function useRigs(
  view: DocumentView,
  source: ModelSource | undefined,
  clip: string | null,
): Rigs | null {
  const [rigs, setRigs] = useState<Rigs | null>(null);
  const model = modelsOf(view)[0]?.table;
  const question =
    model && JSON.stringify({ model, humanoid: tableOf(view.value.humanoid), source: source?.table, clip });
  useEffect(() => {
    let isCurrent = true;
    const show = (answer: Rigs): void => {
      if (isCurrent) setRigs(answer);
    };
    if (question)
      fetchJson<Rigs>(addressOf('rigs', view.path), JSON.parse(question) as object).then(show, report);
    return () => {
      isCurrent = false;
    };
  }, [view.path, question]);
  return rigs;
}

/** Gives a joint a role, or with null takes its role away: in a source's rig, or else in the model's. */
export function setRole(
  source: ModelSource | undefined,
  joint: Joint,
  role: string | null,
): Promise<boolean> {
  const { value } = currentView();
  const table = source ? [...source.path, 'retarget', 'roles'] : ['humanoid'];
  const set = (path: KeyPath, to: Json): Operation => ({ op: 'set', path, value: to });
  const operations = source && !isTable(valueAt(value, source.path)) ? [set(source.path, source.table)] : [];
  if (joint.role !== null && joint.role !== role) operations.push(set([...table, joint.role], false));
  if (role !== null) operations.push(set([...table, role], joint.name));
  return edit('Set role', operations);
}
