import { CornerDownRight, PencilLine, Plus, Trash2 } from 'lucide-react';
import type { KeyboardEvent, MouseEvent, PointerEvent, ReactNode } from 'react';

import { textOf } from '../../model/json';
import { arrowOf, drag, placeIn, rounded } from '../../play/drag';
import { samePath } from '../../server/paths';
import { currentView, select, useSelected } from '../../store/editor';
import { edit, newGesture, setValue } from '../../store/session';
import { hueOf } from '../../theme/theme';
import { IconButton } from '../../widgets/Button';
import { askName, askPick } from '../../widgets/Dialog';
import { type MenuItem, showMenu } from '../../widgets/Menu';
import { Picker } from '../../widgets/Picker';
import { type Clip, frameAt, stepped } from './clip';
import {
  addKey,
  addMark,
  hasSpans,
  isWarp,
  type Lane,
  type Mark,
  move,
  type Part,
  placed,
  removeMark,
} from './marks';

interface Props {
  readonly clip: Clip;
  readonly lane: Lane;
  readonly scale: number;
  /** Where the playhead is. */
  readonly time: number;
  readonly onScrub: (time: number) => void;
}

const rowHeight = 20;

/** The row of each mark, so that none hides another. */
function rowsOf(lane: Lane, scale: number): number[] {
  const [ends, rows]: [number[], number[]] = [[], []];
  for (const [index, { from, to, label }] of [...lane.marks.entries()].sort(
    ([, a], [, b]) => a.from - b.from,
  )) {
    const free = ends.findIndex((end) => end <= from * scale + 0.5);
    const row = free < 0 ? ends.length : free;
    ends[row] = hasSpans(lane) ? to * scale : from * scale + 16 + Math.min(label.length, 14) * 6;
    rows[index] = row;
  }
  return rows;
}

async function rename(lane: Lane, { path, label }: Mark): Promise<void> {
  const title = `Rename every ${lane.noun} called ${label}`;
  const to = await askName({ title, value: label, confirm: 'Rename' });
  if (path && to !== null) await edit(`Rename ${lane.noun}`, [{ op: 'rename', path: [...path, 'name'], to }]);
}

function nextMenu(lane: Lane, { path, table }: Mark): MenuItem {
  const items = [undefined, ...lane.marks.map((it) => it.label)].map((next) => ({
    label: next ?? 'Play on',
    checked: next === table.next,
    run: () => setValue([...(path ?? []), 'next'], next),
  }));
  return { label: 'Then', icon: CornerDownRight, items };
}

function markMenu(lane: Lane, mark: Mark): MenuItem[] {
  const warping = {
    label: 'Warp to a target',
    checked: isWarp(mark),
    run: () => setValue([...(mark.path ?? []), 'warp'], isWarp(mark) ? undefined : true),
  };
  const own = lane.kind === 'sections' ? [nextMenu(lane, mark)] : lane.kind === 'windows' ? [warping] : [];
  const renaming = { label: 'Rename everywhere…', icon: PencilLine, run: () => void rename(lane, mark) };
  const removal = { label: 'Delete', icon: Trash2, keys: 'Delete', run: () => removeMark(lane, mark) };
  return [
    ...own,
    ...(lane.kind === 'keys' ? [] : [renaming]),
    { ...removal, disabled: mark.unit === undefined },
  ];
}

function describe(clip: Clip, { label, from, to }: Mark): string {
  if (clip.frames.length === 0)
    return `${label}, ${[...new Set([from, to])].map((it) => rounded(it)).join(' to ')} s`;
  const [first, last] = [frameAt(clip, from), frameAt(clip, to - 1e-4)];
  return last > first ? `${label}, frames ${first} to ${last}` : `${label}, frame ${first}`;
}

function MarkButton({
  clip,
  lane,
  mark,
  row,
  scale,
  onScrub,
}: Props & { mark: Mark; row: number }): ReactNode {
  const [selected, { path }] = [useSelected(), mark];
  const press = (event: PointerEvent, part: Part): void => {
    if (event.button !== 0 || !path) return;
    select(path);
    const gesture = newGesture();
    let last = placed(clip, mark, part, part === 'to' ? mark.to : mark.from);
    drag(event, document.body, ([x], [start]) => {
      const span = placed(clip, mark, part, (part === 'to' ? mark.to : mark.from) + (x - start) / scale);
      if (span.join() === last.join()) return;
      move(clip, lane, mark, (last = span), gesture);
      onScrub(part === 'to' ? stepped(clip, span[1], -1) : span[0]);
    });
  };
  // Shift moves a window's end, and Alt its start.
  const type = (event: KeyboardEvent): void => {
    const [step = 0] = arrowOf(event) ?? [];
    const part = event.shiftKey ? 'to' : event.altKey ? 'from' : 'whole';
    const time = stepped(clip, part === 'to' ? mark.to : mark.from, step);
    if (step !== 0) move(clip, lane, mark, placed(clip, mark, part, time));
    else if (event.key === 'Delete' || event.key === 'Backspace') removeMark(lane, mark);
    else return;
    event.preventDefault();
  };
  const [isWindow, next] = [hasSpans(lane), textOf(mark.table.next)];
  return (
    <button
      type="button"
      className={`timeline-mark ${isWindow ? 'windows' : lane.kind}`}
      aria-label={describe(clip, mark)}
      aria-pressed={path !== null && selected !== undefined && samePath(path, selected)}
      aria-disabled={!path}
      title={describe(clip, mark) + (path ? '' : '. It comes with the clip, so it cannot be changed here.')}
      style={{
        color: `var(${hueOf(lane.kind === 'keys' ? lane.title : mark.label)})`,
        top: row * rowHeight + 2,
        left: mark.from * scale,
        width: isWindow ? (mark.to - mark.from) * scale : undefined,
      }}
      onPointerDown={(event) => press(event, 'whole')}
      onClick={() => path && select(path)}
      onDoubleClick={(event) => event.stopPropagation()}
      onKeyDown={type}
      onContextMenu={(event) => {
        if (!path) return;
        select(path);
        showMenu(event, markMenu(lane, mark));
      }}
    >
      <span className="truncate">{mark.label}</span>
      {next && <span className="truncate faint">{next === mark.label ? 'loops' : `→ ${next}`}</span>}
      {isWindow &&
        path &&
        (['from', 'to'] as const).map((part) => (
          <span
            key={part}
            className={`timeline-edge ${part}`}
            onPointerDown={(event) => press(event, part)}
          />
        ))}
    </button>
  );
}

export function MarkLane(props: Props): ReactNode {
  const { clip, lane, scale, time } = props;
  const { kind, noun, title } = lane;
  const rows = rowsOf(lane, scale);
  const offers = kind === 'keys' || kind === 'sections' ? [] : currentView().names[kind];
  const addAt = async (at: number): Promise<void> => {
    if (kind === 'keys') {
      addKey(clip, title, at);
      return;
    }
    const name = await askPick({ label: `Add ${noun}`, open: true, offers });
    if (name !== null) addMark(clip, lane, name, at);
  };
  const timeOf = (event: MouseEvent): number => placeIn(event.currentTarget, event)[0] / scale;
  const label = kind === 'keys' ? `Add a key of ${title}` : `Add ${noun}`;
  return (
    <div className="timeline-row" role="group" aria-label={title}>
      <div className="timeline-title">
        <span className="grow truncate" title={title}>
          {title}
        </span>
        {kind === 'keys' ? (
          <IconButton icon={Plus} label={label} onClick={() => void addAt(time)} />
        ) : (
          <Picker label={label} open offers={offers} onPick={(it) => addMark(clip, lane, it, time)}>
            <IconButton icon={Plus} label={label} />
          </Picker>
        )}
      </div>
      <div
        className="timeline-lane"
        style={{ height: (Math.max(0, ...rows) + 1) * rowHeight + 2 }}
        onDoubleClick={(event) => void addAt(timeOf(event))}
        onContextMenu={(event) => {
          const at = timeOf(event);
          showMenu(event, [{ label: `Add ${noun} here`, icon: Plus, run: () => void addAt(at) }]);
        }}
      >
        {lane.marks.map((mark, index) => (
          <MarkButton
            key={mark.path?.at(-1) ?? `art ${index}`}
            {...props}
            mark={mark}
            row={rows[index] ?? 0}
          />
        ))}
      </div>
    </div>
  );
}
