import { Moon, Redo2, Search, Sun, Undo2 } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent } from 'react';

import { fileName } from '../model/json';
import { useView } from '../store/editor';
import { addressOf, redo, undo, useUnanswered } from '../store/session';
import { setTheme, useTheme } from '../theme/theme';
import { Button, IconButton } from '../widgets/Button';
import { actionsOf, Menu } from '../widgets/Menu';
import { isTaken, matches } from '../widgets/shortcuts';
import { commitAndSave, menus } from './commands';
import { showPalette } from './palette';

export function ThemeButton(): ReactNode {
  const other = useTheme() === 'dark' ? 'light' : 'dark';
  return (
    <IconButton
      icon={other === 'dark' ? Moon : Sun}
      label={`Use the ${other} theme`}
      onClick={() => setTheme(other)}
    />
  );
}

export function Header(): ReactNode {
  const view = useView();
  const bar = menus(view, useTheme());
  const press = useEffectEvent((event: KeyboardEvent) => {
    if (event.defaultPrevented || !(event.target instanceof Element)) return;
    // On a Mac, Alt and a digit may type a `#` or a bracket.
    if (event.altKey && isTaken(event) && !/^\d$/.test(event.key)) return;
    const keys = matches(event, '$mod+y') ? '$mod+Shift+z' : undefined;
    const action = actionsOf(Object.values(bar).flat()).find(
      (it) => it.keys && (it.keys === keys || matches(event, it.keys)),
    );
    // A field undoes its own typing, until that is committed.
    const typing = event.target.closest('[data-typing], [type=search], [role=dialog]');
    if (!action || (typing && action.keys?.endsWith('z'))) return;
    event.preventDefault();
    if (!event.target.closest('[role=dialog]')) action.run?.();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => press(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
  const busy = useUnanswered((count) => count > 0);
  const unsaved = view.unsaved || !view.exists;
  return (
    <header className="header">
      <title>{`${unsaved ? '• ' : ''}${fileName(view.path)} – Kineo`}</title>
      <a href={addressOf(null)} className="logo" title="All the files of the folder">
        <img src="icon.svg" alt="Kineo" />
      </a>
      {Object.entries(bar).map(([title, items]) => (
        <Menu key={title} items={items}>
          <Button look="quiet">{title}</Button>
        </Menu>
      ))}
      <span className="divider" />
      <IconButton icon={Undo2} label="Undo" keys="$mod+z" disabled={!view.undo} onClick={() => void undo()} />
      <IconButton
        icon={Redo2}
        label="Redo"
        keys="$mod+Shift+z"
        disabled={!view.redo}
        onClick={() => void redo()}
      />
      <div className="title row grow">
        <h1 className="truncate">{view.path}</h1>
        <span className="faint" role="status" aria-label="Saving" aria-busy={busy}>
          {unsaved ? 'Unsaved' : 'Saved'}
        </span>
      </div>
      <IconButton
        icon={Search}
        label="Go to anything"
        keys="$mod+k"
        onClick={() => void showPalette(Object.values(bar).flat())}
      />
      <ThemeButton />
      <Button look={unsaved ? 'primary' : undefined} onClick={commitAndSave}>
        Save
      </Button>
    </header>
  );
}
