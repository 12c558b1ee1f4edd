// Writing a frame's boxes and its pivot to the document.

import { isList, isTable, keysAt, valueAt } from '../../server/paths';
import type { Json, KeyPath, Operation } from '../../server/protocol';
import { currentView } from '../../store/editor';
import { edit } from '../../store/session';
import type { CanvasPicture, Pair, Quad } from '../protocol';
import { play } from '../store';

export type Box = Pick<CanvasPicture['boxes'][number], 'name' | 'rect'>;

/** Resolves once the viewport shows the result. */
async function write(label: string, ...operations: Operation[]): Promise<void> {
  await edit(label, operations);
  await play.refresh();
}

/** Where the document has a box, unless it is a slice of the art. */
export function pathOf({ clip, frame }: CanvasPicture, box: Box): KeyPath | undefined {
  const view = currentView();
  const isIt = (entry: Json): boolean => {
    if (!isTable(entry) || entry.name !== box.name) return false;
    const [first, last] = isList(entry.frames) ? entry.frames : [frame, frame];
    return (
      JSON.stringify(entry.rect) === JSON.stringify(box.rect) &&
      Number(first) <= frame &&
      frame <= Number(last)
    );
  };
  // What `walk` says holds for `walk_down` too.
  const general = keysAt(view, ['clips']).filter((it) => clip.toLowerCase().includes(it.toLowerCase()));
  for (const owner of [clip, ...general]) {
    const boxes = valueAt(view.value, ['clips', owner, 'boxes']);
    const index = isList(boxes) ? boxes.findIndex(isIt) : -1;
    if (index >= 0) return ['clips', owner, 'boxes', index];
  }
  return undefined;
}

function insertion(clip: string, { name, rect }: Box, frame?: number): Operation {
  const frames = frame === undefined ? undefined : [frame, frame];
  return { op: 'insert', path: ['clips', clip, 'boxes'], value: { name, rect, frames } };
}

export function addBox(canvas: CanvasPicture, box: Box): Promise<void> {
  return write('Draw box', insertion(canvas.clip, box, canvas.frame));
}

/** A slice of the art is overridden, on this frame alone. */
export function moveBox(canvas: CanvasPicture, box: Box, rect: Quad): Promise<void> {
  const path = pathOf(canvas, box);
  const moved = insertion(canvas.clip, { ...box, rect }, canvas.frame);
  return write('Move box', path ? { op: 'set', path: [...path, 'rect'], value: rect } : moved);
}

/** A slice of the art is hidden by an empty box. */
export function removeBox(canvas: CanvasPicture, box: Box): Promise<void> {
  const path = pathOf(canvas, box);
  const hidden = insertion(canvas.clip, { ...box, rect: [0, 0, 0, 0] }, canvas.frame);
  return write('Delete box', path ? { op: 'remove', path } : hidden);
}

export function spreadBox(canvas: CanvasPicture, box: Box): Promise<void> {
  const path = pathOf(canvas, box);
  return write(
    'Spread box',
    path ? { op: 'remove', path: [...path, 'frames'] } : insertion(canvas.clip, box),
  );
}

/** It is the whole clip's, unless each frame has its own. */
export function movePivot({ clip, frame }: CanvasPicture, pivot: Pair): Promise<void> {
  const hasEach = isList(valueAt(currentView().value, ['clips', clip, 'pivots']));
  const path = hasEach ? ['clips', clip, 'pivots', frame] : ['clips', clip, 'pivot'];
  return write('Move pivot', { op: 'set', path, value: pivot });
}
