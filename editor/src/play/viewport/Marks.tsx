// What is drawn over a sprite, and can be moved: its boxes and its pivot.

import {
  type CSSProperties,
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
  useRef,
  useState,
} from 'react';

import { select } from '../../store/editor';
import { hueOf } from '../../theme/theme';
import { showMenu } from '../../widgets/Menu';
import { arrowOf, drag } from '../drag';
import type { CanvasPicture, Pair, Quad } from '../protocol';
import { play } from '../store';
import { movePivot, moveBox, pathOf, removeBox, spreadBox } from './boxes';
import { between, type Camera, pair, rectToScreen, toCanvas, toScreen } from './camera';

interface Props {
  readonly camera: Camera;
  readonly canvas: CanvasPicture;
}

export function placed([left, top, width, height]: Quad, name?: string): CSSProperties {
  return { left, top, width, height, color: name === undefined ? undefined : `var(${hueOf(name)})` };
}

/**
 * Lets a value be dragged or nudged by whole pixels of the canvas. It is shown where it has been put
 * until the document has it there, and nudges that come meanwhile wait their turn.
 */
function useMovable<T>({ camera, canvas }: Props, value: T, write: (from: T, to: T) => Promise<void>) {
  const [draft, setDraft] = useState<T | null>(null);
  const last = useRef<Promise<void>>(null);
  const shown = draft ?? value;
  const commit = (to: T): void => {
    setDraft(to);
    const done = (last.current ?? Promise.resolve())
      .then(() => (String(to) === String(shown) ? undefined : write(shown, to)))
      .then(() => {
        if (last.current === done) setDraft((draft) => (draft === to ? null : draft));
      });
    last.current = done;
  };
  const grab = (event: PointerEvent, moved: (by: Pair) => T): void => {
    const stage = event.currentTarget.closest('.viewport');
    if (event.button !== 0 || !stage) return;
    play.setPlaying(false);
    let latest = shown;
    const move = (at: Pair, from: Pair): void => {
      const [now, then] = [toCanvas(camera, canvas, at), toCanvas(camera, canvas, from)];
      latest = moved(pair((axis) => Math.round(now[axis] - then[axis])));
      setDraft(latest);
    };
    drag(event, stage, move, () => commit(latest));
  };
  const nudge = (event: KeyboardEvent, moved: (by: Pair) => T): void => {
    const arrow = arrowOf(event);
    if (!arrow) return;
    event.preventDefault();
    play.setPlaying(false);
    commit(moved(pair((axis) => (canvas.flip[axis] ? 0 - arrow[axis] : arrow[axis]))));
  };
  return { shown, grab, nudge };
}

const corners: readonly Pair[] = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
];

export function BoxMark(props: Props & { box: CanvasPicture['boxes'][number] }): ReactNode {
  const { camera, canvas, box } = props;
  const { name } = box;
  const { shown, grab, nudge } = useMovable(props, box.rect, (rect, to) =>
    moveBox(canvas, { name, rect }, to),
  );
  const [x, y, w, h] = shown;
  const shifted = ([right, down]: Pair): Quad => [x + right, y + down, w, h];
  const stretched =
    ([across, down]: Pair) =>
    (by: Pair): Quad => {
      const fixed: Pair = [x + w * (1 - across), y + h * (1 - down)];
      const rect = between(fixed, [x + w * across + by[0], y + h * down + by[1]]);
      return [rect[0], rect[1], Math.max(1, rect[2]), Math.max(1, rect[3])];
    };
  const remove = (): void => void removeBox(canvas, box);
  return (
    <div
      className="viewport-box"
      role="button"
      tabIndex={0}
      aria-label={`Box ${name}`}
      title="Drag it, or use the arrow keys. With Shift they resize it."
      data-active={box.active}
      style={{ ...placed(rectToScreen(camera, canvas, shown), name), zIndex: Math.round(1e6 / (w * h + 1)) }}
      onFocus={() => {
        const path = pathOf(canvas, box);
        if (path) select(path);
      }}
      onPointerDown={(event) => grab(event, shifted)}
      onKeyDown={(event) => {
        nudge(event, event.shiftKey ? stretched([1, 1]) : shifted);
        if (event.key !== 'Delete' && event.key !== 'Backspace') return;
        event.preventDefault();
        remove();
      }}
      onContextMenu={(event) => {
        play.setPlaying(false);
        showMenu(event, [
          { label: 'Put on every frame', run: () => void spreadBox(canvas, box) },
          { label: 'Delete', keys: 'Delete', run: remove },
        ]);
      }}
    >
      <span>{name}</span>
      {corners.map((corner) => {
        const [left, top] = pair((axis) => 100 * (canvas.flip[axis] ? 1 - corner[axis] : corner[axis]));
        return (
          <i
            key={String(corner)}
            style={{ left: `${left}%`, top: `${top}%`, cursor: left === top ? 'nwse-resize' : 'nesw-resize' }}
            onPointerDown={(event) => grab(event, stretched(corner))}
          />
        );
      })}
    </div>
  );
}

export function PivotMark(props: Props): ReactNode {
  const { camera, canvas } = props;
  const { shown, grab, nudge } = useMovable(props, canvas.pivot, (_, to) => movePivot(canvas, to));
  const shifted = (by: Pair): Pair => pair((axis) => shown[axis] + by[axis]);
  const [left, top] = toScreen(camera, canvas, shown);
  return (
    <button
      type="button"
      className="viewport-handle"
      aria-label="Pivot"
      title={`Pivot: ${shown.join(', ')}`}
      style={{ left, top }}
      onPointerDown={(event) => grab(event, shifted)}
      onKeyDown={(event) => nudge(event, shifted)}
    />
  );
}
