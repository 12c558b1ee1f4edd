// Where the panels are, which the browser remembers.

import {
  normalizeWorkspaceModel,
  type TabsetNodeInput,
  type WorkspaceModel,
  type WorkspaceModelInput,
  type WorkspaceNodeInput,
} from 'react-resizable-panels';

import { recall, remember } from '../store/preferences';
import { panels, type Place } from './panels';

function tabset(place: Place, size?: string): TabsetNodeInput {
  const tabs = panels
    .filter((panel) => panel.place === place)
    .map(({ title }) => ({ id: title, title, data: null, disableClose: true }));
  return { type: 'tabset', id: place, size, tabs };
}

function split(
  orientation: 'horizontal' | 'vertical',
  children: WorkspaceNodeInput[],
  size?: string,
): WorkspaceNodeInput {
  return { type: 'split', orientation, children, size };
}

export function standardLayout(): WorkspaceModelInput {
  const above = split('horizontal', [tabset('left', '23%'), tabset('centre')]);
  const below = split('horizontal', [tabset('preview', '34%'), tabset('bottom')], '39%');
  return {
    version: 1,
    root: split('horizontal', [split('vertical', [above, below]), tabset('right', '24%')]),
  };
}

function titlesIn(node: WorkspaceNodeInput): string[] {
  return node.type === 'split' ? node.children.flatMap(titlesIn) : node.tabs.map((tab) => tab.id);
}

/** A layout that another version stored, for other panels, would leave one out. */
export function storedLayout(): WorkspaceModelInput {
  const [stored, standard] = [normalizeWorkspaceModel(recall('layout')), standardLayout()];
  return stored && titlesIn(stored.root).sort().join() === titlesIn(standard.root).sort().join()
    ? stored
    : standard;
}

export function storeLayout(model: WorkspaceModel): void {
  remember('layout', model);
}
