import { createRef } from 'react';
import type { WorkspaceImperativeHandle } from 'react-resizable-panels';

import { useEditor } from '../store/editor';

export const dock = createRef<WorkspaceImperativeHandle>();

/** Brings a panel to the front, by its title. */
export function showPanel(title: string): void {
  const maximized = document.querySelector('[data-tabset][data-tabset-maximized]');
  if (maximized && !maximized.querySelector(`[data-tab-id="${title}"]`)) dock.current?.restoreTabset();
  dock.current?.selectTab(title);
}

function focusIn(panel: Element | null): void {
  const main = panel?.querySelector('[data-main], .cm-content') ?? panel;
  if (main instanceof HTMLElement) main.focus({ preventScroll: true });
}

/** Shows a panel, and moves the keyboard into it. */
export function focusPanel(title: string): void {
  showPanel(title);
  requestAnimationFrame(() => focusIn(document.querySelector(`section[aria-label="${title}"]`)));
}

/** What has the focus may be deleted, renamed or replaced. Its panel then keeps the keyboard. */
export function keepFocus(): () => void {
  let panel: Element | null = null;
  const note = ({ target }: Event): void => {
    panel = (target instanceof Element ? target.closest('section.panel') : null) ?? panel;
  };
  const restore = (): void => {
    if (document.activeElement === document.body && panel?.isConnected) focusIn(panel);
  };
  addEventListener('focusin', note);
  const unsubscribe = useEditor.subscribe(() => requestAnimationFrame(restore));
  return () => {
    removeEventListener('focusin', note);
    unsubscribe();
  };
}
