// Where the panels are, which the browser remembers.

import {
  normalizeWorkspaceModel,
  type TabsetNodeInput,
  type WorkspaceModel,
  type WorkspaceModelInput,
  type WorkspaceNodeInput,
} from 'react-resizable-panels';

import { panels, type Place } from './panels';

// A layout that was stored for other panels would leave one out.
const key = `kineo.layout.${panels.map((panel) => panel.title).join()}`;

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

export function storedLayout(): WorkspaceModelInput {
  return normalizeWorkspaceModel(JSON.parse(localStorage.getItem(key) ?? 'null')) ?? standardLayout();
}

export function storeLayout(model: WorkspaceModel): void {
  localStorage.setItem(key, JSON.stringify(model));
}
