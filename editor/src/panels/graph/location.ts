// Which layer or machine the graph shows.

import type { Viewport } from '@xyflow/react';
import { create } from 'zustand';

import { layerAt, stateAround, stateAt, transitionAt } from '../../model/machine';
import { samePath } from '../../server/paths';
import type { DocumentView, KeyPath } from '../../server/protocol';
import { select, useEditor } from '../../store/editor';
import { type Diagram, diagramOf } from './diagram';

export const useLocation = create<{ path: KeyPath }>(() => ({ path: [] }));

/** How each graph was last panned and zoomed. */
export const viewports = new Map<string, Viewport>();

export function goTo(path: KeyPath): void {
  useLocation.setState({ path });
  select();
}

/** If the machine at `path` has gone, that of the nearest one round it. */
export function diagramAt(view: DocumentView, path: KeyPath): Diagram {
  const state = stateAround(view, path);
  return diagramOf(view, layerAt(view, path), state?.isMachine ? state : (state?.parent ?? null));
}

function homeOf(view: DocumentView, path: KeyPath): KeyPath | undefined {
  if (stateAt(view, path)) return path.slice(0, -2);
  const transition = transitionAt(view, path);
  if (!transition) return path[0] === 'layers' && path.length === 2 ? path : undefined;
  const layer = layerAt(view, path);
  return (transition.scope ?? layer.states.get(transition.to)?.parent ?? layer).path;
}

// What is selected elsewhere is brought into view.
useEditor.subscribe(({ view, selection, sought }, before) => {
  if (view?.path !== before.view?.path) useLocation.setState({ path: [] });
  const path = selection.at(-1);
  const home = view && path && selection !== before.selection ? homeOf(view, path) : undefined;
  if (!view || !path || !home || samePath(home, useLocation.getState().path)) return;
  const { boxes, links } = diagramAt(view, useLocation.getState().path);
  const here = boxes.filter((box) => box.kind !== 'outside' || sought === null);
  const shown = [...here.map((box) => box.path), ...links.flatMap((link) => link.paths)];
  if (!shown.some((it) => samePath(it, path))) useLocation.setState({ path: home });
});
