import './tree.css';

import { ChevronDown, ChevronRight } from 'lucide-react';
import {
  type HTMLAttributes,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useRef,
} from 'react';

import { pathKey } from '../model/json';
import { selectionMenu } from '../model/menus';
import { samePath } from '../server/paths';
import type { KeyPath } from '../server/protocol';
import { select, toggleSelected, useEditor } from '../store/editor';
import { pressIn, showMenu } from './Menu';

function rowsOf(tree: Element): HTMLElement[] {
  return [...tree.querySelectorAll<HTMLElement>('[role=treeitem]')];
}

/** The paths of the rows from the first that is selected to this one, without those of another depth. */
function rangeTo(row: Element): KeyPath[] {
  const rows = rowsOf(row.closest('[role=tree]') ?? row).filter(
    (it) => it.dataset.path && it.ariaLevel === row.ariaLevel,
  );
  const anchor = pathKey(useEditor.getState().selection[0] ?? []);
  const to = rows.findIndex((it) => it === row);
  const found = rows.findIndex((it) => it.dataset.path === anchor);
  const from = found < 0 ? to : found;
  const range = from <= to ? rows.slice(from, to + 1) : rows.slice(to, from + 1).reverse();
  return range.map((it) => JSON.parse(it.dataset.path ?? '') as KeyPath);
}

function press(event: KeyboardEvent<HTMLElement>): void {
  if (event.defaultPrevented || !(event.target instanceof HTMLElement) || event.target.role !== 'treeitem')
    return;
  const rows = rowsOf(event.currentTarget);
  const at = rows.indexOf(event.target);
  const next = event.altKey
    ? undefined
    : rows[{ ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: rows.length - 1 }[event.key] ?? -1];
  const fold = { ArrowLeft: 'true', ArrowRight: 'false' }[event.key];
  if (next) {
    next.focus();
    if (next.ariaSelected !== null)
      next.dispatchEvent(new PointerEvent('click', { bubbles: true, shiftKey: event.shiftKey }));
  } else if (event.key === 'Enter') event.target.click();
  else if (fold === event.target.ariaExpanded) event.target.querySelector<HTMLElement>('.fold')?.click();
  else {
    pressIn(selectionMenu, event.nativeEvent);
    return;
  }
  event.preventDefault();
}

/** Rows of the document's things. It is one stop for Tab, and the arrow keys move within it. */
export function Tree({
  label,
  className = '',
  ...rest
}: { label: string } & HTMLAttributes<HTMLDivElement>): ReactNode {
  return (
    <div
      {...rest}
      className={`tree ${className}`}
      role="tree"
      aria-label={label}
      aria-multiselectable
      tabIndex={0}
      onKeyDown={press}
      onFocus={({ target, currentTarget: tree, relatedTarget }) => {
        tree.tabIndex = -1;
        if (target !== tree || tree.contains(relatedTarget) || !tree.matches(':focus-visible')) return;
        (rowsOf(tree).find((row) => row.ariaSelected === 'true') ?? rowsOf(tree)[0])?.focus();
      }}
      onBlur={(event) => (event.currentTarget.tabIndex = 0)}
    />
  );
}

interface RowProps extends HTMLAttributes<HTMLDivElement> {
  readonly label: string;
  /** What a click selects. A row with none only folds. */
  readonly path?: KeyPath;
  readonly depth?: number;
  readonly open?: boolean;
  readonly onFold?: (open: boolean) => void;
}

export function TreeRow({
  label,
  path,
  depth = 0,
  open,
  onFold,
  className = '',
  children,
  ...rest
}: RowProps): ReactNode {
  const selected = useEditor(({ selection }) =>
    path?.length === 0 ? selection.length === 0 : path && selection.some((it) => samePath(it, path)),
  );
  const row = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!selected) return;
    row.current?.scrollIntoView({ block: 'nearest' });
    // A row that was moved or renamed takes the keyboard along.
    if (row.current?.closest('[role=tree]')?.contains(document.activeElement)) row.current.focus();
  }, [selected]);
  const click = (event: MouseEvent): void => {
    if (!path) onFold?.(!open);
    else if (path.length === 0) select();
    else if (event.shiftKey) select(...rangeTo(event.currentTarget));
    else if (event.ctrlKey || event.metaKey) toggleSelected(path);
    else select(path);
  };
  return (
    <div
      ref={row}
      role="treeitem"
      tabIndex={-1}
      className={`tree-row ${className}`}
      style={{ paddingLeft: 4 + depth * 12 }}
      data-path={path && pathKey(path)}
      aria-label={label}
      aria-level={depth + 1}
      aria-selected={selected}
      aria-expanded={open}
      onClick={click}
      onContextMenu={(event) => {
        if (!path?.length) return;
        if (!selected) select(path);
        showMenu(event, selectionMenu());
      }}
      {...rest}
    >
      {open !== undefined && (
        <span
          className="fold row"
          onClick={(event) => {
            event.stopPropagation();
            onFold?.(!open);
          }}
        >
          {open ? <ChevronDown /> : <ChevronRight />}
        </span>
      )}
      {children}
    </div>
  );
}
