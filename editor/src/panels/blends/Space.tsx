import { Plus, Trash2 } from 'lucide-react';
import { type MouseEvent, type PointerEvent, type ReactNode, useRef, useState } from 'react';

import { arrowOf, drag, placeIn, rounded } from '../../play/drag';
import type { Pair } from '../../play/protocol';
import { play, usePlay } from '../../play/store';
import { useSize } from '../../play/viewport/useSize';
import { samePath } from '../../server/paths';
import { select, useSelected, useView } from '../../store/editor';
import { newGesture } from '../../store/session';
import { showMenu } from '../../widgets/Menu';
import { roundStep } from '../../widgets/scale';
import { addPoint, movePoint, removePoint } from './edits';
import { inputsFor, type Mix, type Point } from './mix';

interface Props {
  readonly mix: Mix;
  readonly weights: readonly number[];
  /** Where the weights are of. */
  readonly cursor: Pair | null;
  readonly live: Pair | null;
  readonly onHover: (at: Pair | null) => void;
}

/** One axis, between values and pixels. */
class Ruling {
  readonly step: number;

  constructor(
    private readonly middle: number,
    private readonly pixels: number,
    /** Pixels for each unit; negative where values rise up the screen. */
    private readonly zoom: number,
  ) {
    this.step = roundStep(40 / Math.abs(zoom));
  }

  pixel(value: number): number {
    return this.pixels / 2 + (value - this.middle) * this.zoom;
  }

  value(pixel: number): number {
    return this.middle + (pixel - this.pixels / 2) / this.zoom;
  }

  snapped(value: number): number {
    const grain = this.step / 10;
    return rounded(Math.round(value / grain) * grain, 6);
  }

  ticks(): number[] {
    const least = Math.ceil(Math.min(this.value(0), this.value(this.pixels)) / this.step);
    const count = Math.floor(this.pixels / Math.abs(this.zoom) / this.step) + 1;
    return Array.from({ length: count }, (_, index) => rounded((least + index) * this.step, 6));
  }
}

/** Fits the points, with room to drag them further out. */
function fit(places: readonly Pair[], size: Pair, isUp: boolean): [Ruling, Ruling] {
  const [x, y] = ([0, 1] as const).map((axis) => {
    const values = places.map((at) => at[axis]);
    const [least, most] = [Math.min(0, ...values), Math.max(0, ...values)];
    const [span, room] = [most - least || 2, Math.max(size[axis] - (axis === 0 ? 90 : 56), 20)];
    return { middle: (least + most) / 2, zoom: room / span };
  });
  if (!x || !y) throw new Error('A space has two axes.');
  return [new Ruling(x.middle, size[0], x.zoom), new Ruling(y.middle, size[1], isUp ? -y.zoom : y.zoom)];
}

/** The points on their line or plane. */
export function Space({ mix, weights, cursor, live, onHover }: Props): ReactNode {
  const area = useRef<HTMLDivElement>(null);
  const [size, selected, { names }] = [useSize(area), useSelected(), useView()];
  /** The places when a drag began, so that the space holds still under it. */
  const [frozen, setFrozen] = useState<readonly Pair[] | null>(null);
  const isFlat = mix.axes.length > 1;
  // A sprite's y is down.
  const isUp = names.joints.length > 0;
  const places = mix.points.map((point) => point.at);
  const [xs, ys] = fit(frozen ?? places, size, isUp);
  const pixel = ([x, y]: Pair): Pair => [xs.pixel(x), ys.pixel(y)];
  const snapped = ([x, y]: Pair): Pair => [xs.snapped(x), isFlat ? ys.snapped(y) : 0];
  const valueAt = ([x, y]: Pair): Pair => snapped([xs.value(x), ys.value(y)]);
  const under = (event: MouseEvent): Pair => valueAt(placeIn(event.currentTarget, event));
  const steer = (at: Pair): void => play.input({ set: inputsFor(mix, at, usePlay.getState().report) });

  const grab = (event: PointerEvent, point: Point): void => {
    if (event.button !== 0) return;
    select(point.path);
    setFrozen(places);
    const [gesture, start] = [newGesture(), pixel(point.at)];
    let last = snapped(point.at);
    const moved = ([x, y]: Pair, from: Pair): void => {
      const at = valueAt([start[0] + x - from[0], start[1] + y - from[1]]);
      if (at.join() !== last.join()) movePoint(mix, point, (last = at), gesture);
    };
    drag(event, document.body, moved, () => setFrozen(null));
  };
  const nudged = (at: Pair, [x, y]: Pair): Pair =>
    snapped([at[0] + (x * xs.step) / 10, at[1] + ((isUp ? -y : y) * ys.step) / 10]);
  const offerClips = (event: MouseEvent): void => {
    const at = under(event);
    const items = names.clips.map(({ name }) => ({ label: name, run: () => void addPoint(mix, name, at) }));
    showMenu(event, [{ label: 'Add a point here', icon: Plus, items }]);
  };
  return (
    <div
      ref={area}
      className="blend-space"
      role="group"
      aria-label="Space"
      tabIndex={0}
      data-main
      onPointerMove={(event) => onHover(under(event))}
      onPointerLeave={() => onHover(null)}
      onPointerDown={(event) =>
        event.button === 0 && drag(event, event.currentTarget, (at) => steer(valueAt(at)))
      }
      onContextMenu={offerClips}
      onKeyDown={(event) => {
        const way = arrowOf(event);
        if (!way || event.defaultPrevented) return;
        event.preventDefault();
        steer(nudged(live ?? [0, 0], way));
      }}
    >
      <svg aria-hidden>
        {xs.ticks().map((x) => (
          <g key={x} transform={`translate(${xs.pixel(x)})`}>
            <line y2="100%" className={x === 0 ? 'zero' : ''} />
            <text x={3} y={size[1] - 4}>
              {x}
            </text>
          </g>
        ))}
        {(isFlat ? ys.ticks() : [0]).map((y) => (
          <g key={y} transform={`translate(0 ${ys.pixel(y)})`}>
            <line x2="100%" className={y === 0 ? 'zero' : ''} />
            <text x={3} y={-3}>
              {isFlat && ys.pixel(y) < size[1] - 14 && y}
            </text>
          </g>
        ))}
        {cursor &&
          mix.points.map(({ at, color }, index) => {
            const [[x1, y1], [x2, y2], weight] = [pixel(cursor), pixel(at), weights[index] ?? 0];
            return (
              <g key={index} className="blend-pull" color={color} opacity={Number(weight > 0)}>
                <line {...{ x1, y1, x2, y2 }} />
                <circle cx={x2} cy={y2} r={6 + 18 * Math.sqrt(weight)} />
              </g>
            );
          })}
        {live && <circle className="blend-live" cx={pixel(live)[0]} cy={pixel(live)[1]} r={9} />}
      </svg>
      {mix.points.map((point, index) => (
        <button
          key={index}
          type="button"
          className="blend-point"
          aria-label={`${point.label} at ${point.at.slice(0, mix.axes.length).join(', ')}`}
          aria-pressed={selected !== undefined && samePath(selected, point.path)}
          style={{ left: pixel(point.at)[0], top: pixel(point.at)[1], color: point.color }}
          onPointerDown={(event) => grab(event, point)}
          onClick={() => select(point.path)}
          onContextMenu={(event) =>
            showMenu(event, [
              { label: 'Delete', icon: Trash2, keys: 'Delete', run: () => removePoint(mix, point) },
            ])
          }
          onKeyDown={(event) => {
            const way = arrowOf(event);
            if (way) movePoint(mix, point, nudged(point.at, way));
            else if (event.key === 'Delete' || event.key === 'Backspace') removePoint(mix, point);
            else return;
            event.preventDefault();
          }}
        >
          <span>{point.label}</span>
        </button>
      ))}
      {cursor && (
        <output className="faint">
          {cursor
            .slice(0, mix.axes.length)
            .map((it) => rounded(it))
            .join(', ')}
        </output>
      )}
    </div>
  );
}
