import { createRef } from 'react';
import type { WorkspaceImperativeHandle } from 'react-resizable-panels';

export const dock = createRef<WorkspaceImperativeHandle>();

/** Brings a panel to the front, by its title. */
export function showPanel(title: string): void {
  const maximized = document.querySelector('[data-tabset][data-tabset-maximized]');
  if (maximized && !maximized.querySelector(`[data-tab-id="${title}"]`)) dock.current?.restoreTabset();
  dock.current?.selectTab(title);
}

/** Shows a panel, and moves the keyboard into it. */
export function focusPanel(title: string): void {
  showPanel(title);
  requestAnimationFrame(() => {
    const panel = document.querySelector<HTMLElement>(`section[aria-label="${title}"]`);
    (panel?.querySelector<HTMLElement>('[data-main], .cm-content') ?? panel)?.focus();
  });
}
