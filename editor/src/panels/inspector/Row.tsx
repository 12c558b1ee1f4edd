import { ChevronDown, ChevronRight, Undo2, X } from 'lucide-react';
import { type HTMLAttributes, type ReactNode, useEffect, useRef, useState } from 'react';
import { create } from 'zustand';

import { problemsUnder } from '../../model/problems';
import type { Shape } from '../../model/schema';
import { originOf, samePath, valueAt } from '../../server/paths';
import type { DocumentView, KeyPath, Problem } from '../../server/protocol';
import { startsWith, useEditor, useView } from '../../store/editor';
import { IconButton } from '../../widgets/Button';
import { Prose } from '../../widgets/Prose';
import type { Slot } from './slot';

export interface FieldProps {
  readonly slot: Slot;
  readonly shape: Shape;
  readonly label: string;
  /** The table's definition and the key, such as `Transition.to`. */
  readonly site: string;
  /** For the row of a list's item, which can be dragged. */
  readonly handle?: HTMLAttributes<HTMLElement>;
  /** Whether it starts unfolded. */
  readonly open?: boolean;
}

/** The help of the row that has the pointer or the focus. */
export const useHelp = create<{ key: string; help: string }>(() => ({ key: '', help: '' }));

export function Problems({ problems }: { problems: readonly Problem[] }): ReactNode {
  return problems.slice(0, 4).map(({ severity, message }, index) => (
    <p key={index} className={`field-problem ${severity}`}>
      <Prose text={message} />
    </p>
  ));
}

/** A derived slot's key is not written, so it has the origin of what is. */
function writtenPath(view: DocumentView, path: KeyPath): KeyPath {
  return path.length === 0 || valueAt(view.value, path) !== undefined
    ? path
    : writtenPath(view, path.slice(0, -1));
}

interface RowProps extends FieldProps {
  /** Beside the label. */
  readonly children?: ReactNode;
  /** Below the row, and folded with it. */
  readonly body?: ReactNode;
}

export function Row({
  slot,
  shape,
  label,
  handle,
  open: startsOpen = false,
  children,
  body,
}: RowProps): ReactNode {
  const view = useView();
  const sought = useEditor((state) => state.sought);
  const [chosen, choose] = useState<boolean>();
  const row = useRef<HTMLDivElement>(null);
  const problems = problemsUnder(view, slot.path);
  const holdsSought = sought !== null && startsWith(sought, slot.path);
  const open = Boolean(body) && (chosen ?? (startsOpen || holdsSought));
  const isSought = holdsSought && (!open || samePath(sought, slot.path));
  useEffect(() => {
    if (isSought) row.current?.scrollIntoView({ block: 'nearest' });
  }, [isSought, sought]);

  const origin = slot.mixed
    ? 'own'
    : slot.value === undefined
      ? 'absent'
      : originOf(view, writtenPath(view, slot.path));
  const key = slot.path.findLast((step) => typeof step === 'string') ?? '';
  const explain = (): void => useHelp.setState({ key, help: shape.help });
  return (
    <div className="field" role="group" aria-label={label} aria-description={shape.help} data-origin={origin}>
      <div
        ref={row}
        className={isSought ? 'field-row sought' : 'field-row'}
        onPointerEnter={explain}
        onFocus={explain}
        {...handle}
      >
        {body ? (
          <button
            type="button"
            className="field-label row"
            aria-expanded={open}
            onClick={() => choose(!open)}
          >
            {open ? <ChevronDown /> : <ChevronRight />}
            <span className="truncate">{label}</span>
          </button>
        ) : (
          <span className="field-label truncate" title={label}>
            {label}
          </span>
        )}
        <div className="field-value">{children}</div>
        {origin === 'own' && (
          <IconButton
            icon={X}
            className="reset"
            label={`Remove ${label}`}
            onClick={() => slot.set(undefined)}
          />
        )}
        {origin === 'overridden' && (
          <IconButton
            icon={Undo2}
            className="reset"
            label={`Inherit ${label}`}
            onClick={() => slot.set(undefined)}
          />
        )}
        {origin === 'inherited' && (
          <span className="inherited-mark" role="img" aria-label="Inherited" title="Inherited" />
        )}
      </div>
      <Problems problems={open ? problems.filter((it) => it.path?.length === slot.path.length) : problems} />
      {open && <div className="field-body">{body}</div>}
    </div>
  );
}
