import * as Radix from '@radix-ui/react-dropdown-menu';
import { Check, ChevronRight, type LucideIcon } from 'lucide-react';
import { type ReactElement, type ReactNode, useRef } from 'react';
import { create } from 'zustand';

import { describeKeys, isTaken, matches } from './shortcuts';

export interface Action {
  readonly label: string;
  readonly run?: () => void;
  readonly icon?: LucideIcon;
  readonly keys?: string;
  readonly help?: string;
  readonly disabled?: boolean;
  readonly checked?: boolean;
  readonly items?: readonly MenuItem[];
}

export type MenuItem = Action | 'separator';

export function actionsOf(items: readonly MenuItem[]): Action[] {
  return items.flatMap((item) => (item === 'separator' ? [] : item.items ? actionsOf(item.items) : [item]));
}

/** Runs the item of a menu whose keys were pressed, if there is one. */
export function pressIn(items: () => readonly MenuItem[], event: KeyboardEvent): void {
  if (event.defaultPrevented || isTaken(event)) return;
  // A Mac's "delete" key is Backspace.
  const isPressed = (keys: string): boolean =>
    matches(event, keys) || (keys === 'Delete' && matches(event, 'Backspace'));
  const action = actionsOf(items()).find(({ keys }) => keys && isPressed(keys));
  if (!action) return;
  event.preventDefault();
  if (!action.disabled) action.run?.();
}

type Choose = (action: Action) => void;

function Items({ items, choose }: { items: readonly MenuItem[]; choose: Choose }): ReactNode {
  const icons = items.some((item) => item !== 'separator' && (item.icon ?? item.checked) !== undefined);
  return items.map((item, index) => {
    if (item === 'separator') return <Radix.Separator key={index} className="popup-separator" />;
    const Icon = item.checked ? Check : item.icon;
    const face = (
      <>
        {Icon ? <Icon className="muted" /> : icons && <span className="lucide" />}
        <span className="grow truncate">{item.label}</span>
      </>
    );
    const shared = { className: 'popup-item', disabled: item.disabled, title: item.help };
    if (!item.items) {
      return (
        <Radix.Item key={index} {...shared} onSelect={() => choose(item)}>
          {face}
          {item.keys && <kbd aria-hidden>{describeKeys(item.keys)}</kbd>}
        </Radix.Item>
      );
    }
    return (
      <Radix.Sub key={index}>
        <Radix.SubTrigger {...shared}>
          {face}
          <ChevronRight />
        </Radix.SubTrigger>
        <Radix.Portal>
          <Radix.SubContent className="popup" collisionPadding={8}>
            <Items items={item.items} choose={choose} />
          </Radix.SubContent>
        </Radix.Portal>
      </Radix.Sub>
    );
  });
}

type Source = readonly MenuItem[] | (() => readonly MenuItem[]);

function Listed({ items, choose }: { items: Source; choose: Choose }): ReactNode {
  return <Items items={typeof items === 'function' ? items() : items} choose={choose} />;
}

function Content({ items, opener }: { items: Source; opener?: Element | null }): ReactNode {
  const chosen = useRef<Action>(null);
  // The action runs once the menu has given the focus back, so that it can take the focus itself.
  const closed = (event: Event): void => {
    if (opener instanceof HTMLElement || opener instanceof SVGElement) {
      event.preventDefault();
      if (document.activeElement === document.body) opener.focus({ preventScroll: true });
    }
    const run = chosen.current?.run;
    chosen.current = null;
    if (run) queueMicrotask(run);
  };
  return (
    <Radix.Portal>
      <Radix.Content
        className="popup"
        align="start"
        sideOffset={2}
        collisionPadding={8}
        onCloseAutoFocus={closed}
      >
        <Listed items={items} choose={(action) => (chosen.current = action)} />
      </Radix.Content>
    </Radix.Portal>
  );
}

/** Makes its child, a button, open a menu. */
export function Menu({ items, children }: { items: Source; children: ReactElement }): ReactNode {
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{children}</Radix.Trigger>
      <Content items={items} />
    </Radix.Root>
  );
}

interface Shown {
  readonly serial: number;
  readonly open: boolean;
  readonly left: number;
  readonly top: number;
  readonly items: readonly MenuItem[];
  readonly opener: Element | null;
}

const useShown = create<Shown>(() => ({ serial: 0, open: false, left: 0, top: 0, items: [], opener: null }));

/** Opens a menu at the pointer: `onContextMenu={(event) => showMenu(event, items)}`. */
export function showMenu(
  event: Pick<MouseEvent, 'clientX' | 'clientY' | 'preventDefault' | 'stopPropagation'>,
  items: readonly MenuItem[],
): void {
  event.preventDefault();
  event.stopPropagation();
  const place = { left: event.clientX, top: event.clientY, opener: document.activeElement };
  useShown.setState(({ serial }) => ({ serial: serial + 1, open: true, items, ...place }));
}

export function ContextMenu(): ReactNode {
  const { serial, open, left, top, items, opener } = useShown();
  return (
    <Radix.Root key={serial} modal={false} open={open} onOpenChange={(open) => useShown.setState({ open })}>
      <Radix.Trigger asChild>
        <span aria-label="Actions" style={{ position: 'fixed', left, top }} />
      </Radix.Trigger>
      <Content items={items} opener={opener} />
    </Radix.Root>
  );
}
