// The menus of the header, which are also the page's shortcuts.

import { FolderOpen, Redo2, Save, Search, Undo2 } from 'lucide-react';
import { create } from 'zustand';

import { fileName } from '../model/json';
import type { Conflict, DocumentView } from '../server/protocol';
import { currentView } from '../store/editor';
import { openDocument, redo, save, saveAs, undo } from '../store/session';
import { setTheme, type Theme } from '../theme/theme';
import { askName } from '../widgets/Dialog';
import type { MenuItem } from '../widgets/Menu';
import { dock, focusPanel } from './dock';
import { standardLayout } from './layout';
import { showPalette } from './palette';
import { panels } from './panels';

export async function askAndSaveAs(view: DocumentView): Promise<void> {
  const name = await askName({
    title: 'Save as',
    description: 'The new file goes beside this one, which stays as it is on disk.',
    value: fileName(view.path).replace(/(\.\w+)?$/, '-copy$1'),
    confirm: 'Save',
  });
  if (name !== null) await saveAs(name);
}

/** The conflict about which the author will decide later. */
export const usePutOff = create<Conflict | null>(() => null);

/** Saves, with whatever is still being typed in a field. */
export function commitAndSave(): void {
  const field = document.activeElement;
  if (field instanceof HTMLElement && 'typing' in field.dataset) {
    field.blur();
    field.focus();
  }
  if (currentView().conflict) usePutOff.setState(null, true);
  else void save();
}

export function menus(view: DocumentView, theme: Theme): Record<string, readonly MenuItem[]> {
  return {
    File: [
      { label: 'Open…', icon: FolderOpen, keys: '$mod+o', run: () => openDocument(null) },
      'separator',
      { label: 'Save', icon: Save, keys: '$mod+s', run: commitAndSave },
      { label: 'Save as…', keys: '$mod+Shift+s', run: () => void askAndSaveAs(view) },
    ],
    Edit: [
      {
        label: `Undo ${view.undo ?? ''}`,
        icon: Undo2,
        keys: '$mod+z',
        disabled: !view.undo,
        run: () => void undo(),
      },
      {
        label: `Redo ${view.redo ?? ''}`,
        icon: Redo2,
        keys: '$mod+Shift+z',
        disabled: !view.redo,
        run: () => void redo(),
      },
    ],
    View: [
      {
        label: 'Go to anything…',
        icon: Search,
        keys: '$mod+k',
        run: () => void showPalette(Object.values(menus(view, theme)).flat()),
      },
      'separator',
      ...panels.map(({ title }, index) => ({
        label: title,
        keys: index < 10 ? `Alt+Digit${(index + 1) % 10}` : undefined,
        run: () => focusPanel(title),
      })),
      'separator',
      { label: 'Dark theme', checked: theme === 'dark', run: () => setTheme('dark') },
      { label: 'Light theme', checked: theme === 'light', run: () => setTheme('light') },
      'separator',
      { label: 'Reset the panels', run: () => dock.current?.setModel(standardLayout()) },
    ],
  };
}
