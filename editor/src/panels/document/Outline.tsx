import { Plus, Settings2 } from 'lucide-react';
import { type DragEvent, type ReactNode, useState } from 'react';

import { askRename, editAndSelect } from '../../model/actions';
import { kindOfParameter } from '../../model/conditions';
import { listOf, textOf, titleOf } from '../../model/json';
import { problemsUnder } from '../../model/problems';
import { shapeAt } from '../../model/schema';
import { keysAt, originOf, valueAt } from '../../server/paths';
import type { DocumentView, KeyPath } from '../../server/protocol';
import { useSelected, useView } from '../../store/editor';
import { Button, IconButton } from '../../widgets/Button';
import { Menu } from '../../widgets/Menu';
import { ProblemMark } from '../../widgets/Prose';
import { useReorder } from '../../widgets/reorder';
import { Tree, TreeRow } from '../../widgets/Tree';
import { listFiles } from '../inspector/offers';
import { additionsTo, clipDrag, listedKeys, namesUnder } from './additions';

function detailOf(view: DocumentView, path: KeyPath): string {
  const value = valueAt(view.value, path);
  if (path[0] === 'parameters') return kindOfParameter(value);
  const clip = path[0] === 'clips' ? view.names.clips.find((it) => it.name === path[1]) : undefined;
  return clip ? `${Number(clip.duration.toFixed(2))} s` : '';
}

function stepsOf(view: DocumentView, key: string): readonly (string | number)[] {
  return shapeAt([key])?.kind === 'list' ? [...listOf(view.value[key]).keys()] : namesUnder(key, view);
}

function Section({
  view,
  name: key,
  search,
}: {
  view: DocumentView;
  name: string;
  search: string;
}): ReactNode {
  const steps = stepsOf(view, key);
  const selected = useSelected();
  const [foldedAt, setFoldedAt] = useState<{ selected?: KeyPath }>();
  // Selecting something in a folded section unfolds it.
  const open = !foldedAt || search !== '' || (selected?.[0] === key && selected !== foldedAt.selected);
  const indexOf = (at: number): number =>
    typeof steps[at] === 'string' ? keysAt(view, [key]).indexOf(steps[at]) : at;
  const handle = useReorder(steps.length, (from, to) => {
    if (indexOf(from) < 0 || indexOf(to) < 0) return;
    const moved = steps[from];
    void editAndSelect(
      'Reorder',
      [{ op: 'move', path: [key], from: indexOf(from), to: indexOf(to) }],
      [key, typeof moved === 'string' ? moved : to],
    );
  });
  const [only, ...others] = additionsTo(key);
  const add = (
    <IconButton
      icon={Plus}
      tabIndex={-1}
      label={`Add to ${titleOf(key)}`}
      onClick={others.length > 0 ? undefined : only?.run}
    />
  );
  const rows = steps.map((step, index) => {
    const path = [key, step];
    const label = typeof step === 'string' ? step : textOf(valueAt(view.value, path)) || String(step + 1);
    if (!label.toLowerCase().includes(search)) return null;
    const dragging =
      key === 'clips'
        ? { draggable: true, onDragStart: (event: DragEvent) => event.dataTransfer.setData(clipDrag, label) }
        : handle(index);
    return (
      <TreeRow
        key={step}
        label={label}
        path={path}
        depth={1}
        className={originOf(view, path) === 'inherited' ? 'entry inherited' : 'entry'}
        onDoubleClick={typeof step === 'string' ? () => void askRename(path) : undefined}
        {...dragging}
      >
        <span className="truncate">{label}</span>
        <span className="detail truncate">{detailOf(view, path)}</span>
        <ProblemMark problem={problemsUnder(view, path)[0]} />
      </TreeRow>
    );
  });
  return (
    <>
      <TreeRow
        label={titleOf(key)}
        title={shapeAt([key])?.help}
        className="heading"
        open={open}
        onFold={(open) => setFoldedAt(open ? undefined : { selected })}
      >
        <span className="grow truncate">{titleOf(key)}</span>
        <span className="row" onClick={(event) => event.stopPropagation()}>
          {others.length > 0 ? <Menu items={additionsTo(key)}>{add}</Menu> : add}
        </span>
      </TreeRow>
      {open && rows}
    </>
  );
}

/** Everything in the document but its states and transitions. */
export function Outline(): ReactNode {
  const view = useView();
  const [filter, setFilter] = useState('');
  const keys = listedKeys();
  const additions = keys.map((key) => {
    const items = additionsTo(key);
    return { ...(items.length > 1 ? { items } : items[0]), label: titleOf(key), help: shapeAt([key])?.help };
  });
  return (
    <>
      <div className="toolbar">
        <Menu items={additions}>
          <Button icon={Plus} look="quiet" onFocus={listFiles}>
            Add
          </Button>
        </Menu>
      </div>
      <Tree label="Document" className="scroll" data-main>
        <TreeRow label="Art and settings" path={[]} className="heading">
          <Settings2 />
          Art and settings
        </TreeRow>
        {keys
          .filter((key, index) => index < 3 || stepsOf(view, key).length > 0)
          .map((key) => (
            <Section key={key} view={view} name={key} search={filter.trim().toLowerCase()} />
          ))}
      </Tree>
      <input
        type="search"
        className="input filter"
        aria-label="Filter"
        placeholder="Filter"
        value={filter}
        onChange={(event) => setFilter(event.target.value)}
      />
    </>
  );
}
