import { type RefObject, useEffect, useEffectEvent } from 'react';
import { matchKeyBindingPress, parseKeybinding } from 'tinykeys';

/** By keys as tinykeys writes them: `$mod+d`, `Shift+Delete`, `Space`. */
export type Shortcuts = Readonly<Record<string, () => void>>;

const mac = navigator.userAgent.includes('Mac');

export function describeKeys(keys: string): string {
  const parts = keys.split('+').map((part) => {
    if (part === 'Delete') return 'Del';
    if (part === '$mod') return mac ? '⌘' : 'Ctrl';
    return part.length === 1 ? part.toUpperCase() : part.replace(/Arrow|Digit/, '');
  });
  return parts.join('+');
}

export function matches(event: KeyboardEvent, keys: string): boolean {
  return parseKeybinding(keys).some((press) => matchKeyBindingPress(event, press));
}

/** Whether what has the focus has its own use for the key. */
export function isTaken(event: KeyboardEvent): boolean {
  if (!(event.target instanceof Element)) return false;
  const typing = 'input:not([type=range], [type=checkbox]), textarea, select, [contenteditable=true]';
  if (event.target.closest(`${typing}, [role=menu], [role=dialog]`)) return true;
  return [' ', 'Enter'].includes(event.key) && event.target.matches('button, a, input, [role=tab]');
}

/** Binds keys on the whole page, or while the focus is `within` an element. Typing comes first. */
export function useShortcuts(shortcuts: Shortcuts, within?: RefObject<HTMLElement | null>): void {
  const press = useEffectEvent((event: KeyboardEvent) => {
    if (event.defaultPrevented || isTaken(event)) return;
    if (within && !(event.target instanceof Node && within.current?.contains(event.target))) return;
    const found = Object.entries(shortcuts).find(([keys]) => matches(event, keys));
    if (!found) return;
    event.preventDefault();
    found[1]();
  });
  const local = within !== undefined;
  useEffect(() => {
    // The document hears a key before the window does, so a panel's keys win over the page's.
    const target: GlobalEventHandlers = local ? document : window;
    const listener = (event: KeyboardEvent): void => press(event);
    target.addEventListener('keydown', listener);
    return () => target.removeEventListener('keydown', listener);
  }, [local]);
}
