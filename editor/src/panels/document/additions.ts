// Adding to the tables and lists at the top of the document.

import { editAndSelect } from '../../model/actions';
import { parameterKinds } from '../../model/conditions';
import { listOf, titleOf } from '../../model/json';
import { layersOf } from '../../model/machine';
import { optionOf, rootShape, shapeAt, shapeOf } from '../../model/schema';
import { keysAt } from '../../server/paths';
import type { Json } from '../../server/protocol';
import { currentView } from '../../store/editor';
import { askName, askPick } from '../../widgets/Dialog';
import type { Action } from '../../widgets/Menu';
import { clipNames } from '../inspector/offers';
import { starterOf } from '../inspector/starters';

/** The type under which a clip's name is dragged to the graph. */
export const clipDrag = 'application/x-kineo-clip';

/** The keys whose entries are listed, and selected one by one. */
export function listedKeys(): string[] {
  const fields = Object.entries(optionOf(rootShape(), 'table')?.fields ?? {});
  const holdsTables = ([, node]: [string, Json | undefined]): boolean => {
    const shape = optionOf(shapeOf(node), 'map') ?? shapeOf(node);
    return (
      (shape.kind === 'map' || shape.kind === 'list') && optionOf(shapeOf(shape.item), 'table') !== undefined
    );
  };
  const keys = fields.filter(holdsTables).map(([key]) => key);
  return [...new Set(['parameters', 'clips', 'layers', ...keys])].filter(
    (key) => !['states', 'transitions', 'editor'].includes(key),
  );
}

export function namesUnder(key: string, view = currentView()): readonly string[] {
  if (key === 'clips') return clipNames(view);
  return key === 'layers' ? layersOf(view).map((layer) => layer.name) : keysAt(view, [key]);
}

export function askNewName(key: string, title: string): Promise<string | null> {
  return askName({
    title,
    fault: (it) => (namesUnder(key).includes(it) ? `There is one called “${it}”.` : null),
  });
}

async function addNamed(key: string, title: string, start: () => Json | Promise<Json | null>): Promise<void> {
  const name = await askNewName(key, title);
  const value = name === null ? null : await start();
  if (name !== null && value !== null)
    await editAndSelect(title, [{ op: 'set', path: [key, name], value }], [key, name]);
}

export function addLayer(): Promise<void> {
  return addNamed('layers', 'Add a layer', () => ({}));
}

async function addAny(key: string): Promise<void> {
  const list = shapeAt([key, 0]);
  const title = `Add to ${titleOf(key)}`;
  if (!list) {
    await addNamed(key, title, () =>
      starterOf(shapeAt([key, '']) ?? shapeOf({}), `Document.${key}`, [key, '']),
    );
    return;
  }
  const path = [key, listOf(currentView().value[key]).length];
  const value = await starterOf(list, `Document.${key}`, path);
  if (value !== null) await editAndSelect(title, [{ op: 'insert', path: [key], value }], path);
}

async function copyOfClip(): Promise<Json | null> {
  const from = await askPick({ label: 'The clip to copy', offers: clipNames(currentView()) });
  return from === null ? null : { from };
}

/** The ways to add to one of the `listedKeys`. */
export function additionsTo(key: string): Action[] {
  const named = (
    title: string,
    label: string,
    help: string,
    start: Parameters<typeof addNamed>[2],
  ): Action => ({
    label,
    help,
    run: () => void addNamed(key, title, start),
  });
  switch (key) {
    case 'parameters':
      return parameterKinds.map(({ kind, help, value }) =>
        named(`Add a ${kind}`, titleOf(kind), help, () => value),
      );
    case 'clips':
      return [
        named('Add a clip', 'Cells of a grid', 'Frames from a sprite sheet', () => ({
          grid: { size: [32, 32], count: 1 },
        })),
        named('Add a clip', 'Copy of a clip', 'To cut it, or to play it another way', copyOfClip),
        named('Add a clip', 'Only events and properties', 'A length of time with no art', () => ({
          duration: 1,
        })),
      ];
    default:
      return [{ label: titleOf(key), run: () => void (key === 'layers' ? addLayer() : addAny(key)) }];
  }
}
