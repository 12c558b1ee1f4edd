import { type PointerEvent, type ReactNode, useRef, useState } from 'react';

import { arrowOf, clamp, drag, rounded } from '../../play/drag';
import { newGesture } from '../../store/session';
import { type MenuItem, pressIn, showMenu } from '../../widgets/Menu';
import { type Clip, frameAt } from './clip';
import { frameMenu, isIn, type Range, setSeconds, useCopied } from './frameMenu';
import { Thumbnail } from './Thumbnail';

interface Props {
  readonly clip: Clip;
  /** Pixels for each second. */
  readonly scale: number;
  readonly range: Range;
  readonly onSelect: (range: Range) => void;
}

export function FrameStrip({ clip, scale, range, onSelect }: Props): ReactNode {
  const strip = useRef<HTMLDivElement>(null);
  /** What a duration that is dragged snaps to. */
  const tick = 1 / (clip.tickRate ?? 100);
  const copied = useCopied((store) => store.frames);
  // The edit waits for the drag's end, since it changes the scale.
  const [stretched, setStretched] = useState<{ frame: number; seconds: number } | null>(null);
  const menu = (): MenuItem[] => [
    ...frameMenu(clip, range, copied),
    { label: 'Select all', keys: '$mod+a', run: () => onSelect([0, clip.frames.length - 1]) },
  ];

  const choose = (event: PointerEvent<HTMLElement>, frame: number): void => {
    if (event.button !== 0) {
      if (!isIn(range, frame)) onSelect([frame, frame]);
      return;
    }
    const first = event.shiftKey ? range[0] : frame;
    if (strip.current) drag(event, strip.current, ([x]) => onSelect([first, frameAt(clip, x / scale)]));
  };
  const stretch = (event: PointerEvent<HTMLElement>, frame: number, from: number): void => {
    let seconds = from;
    drag(
      event,
      document.body,
      ([x], [start]) => {
        seconds = rounded(Math.max(1, Math.round((from + (x - start) / scale) / tick)) * tick, 6);
        setStretched({ frame, seconds });
      },
      (hasMoved) => {
        if (hasMoved) setSeconds(clip, [frame, frame], seconds, newGesture());
        setStretched(null);
      },
    );
  };
  return (
    <div
      ref={strip}
      className="timeline-frames"
      role="listbox"
      aria-label="Frames"
      aria-multiselectable
      aria-activedescendant={`timeline-frame-${range[1]}`}
      tabIndex={0}
      data-main
      onContextMenu={(event) => showMenu(event, menu())}
      onKeyDown={(event) => {
        const [step = 0] = arrowOf(event) ?? [];
        if (step === 0) {
          pressIn(menu, event.nativeEvent);
          return;
        }
        event.preventDefault();
        const next = clamp(range[1] + step, 0, clip.frames.length - 1);
        onSelect([event.shiftKey ? range[0] : next, next]);
      }}
    >
      {clip.frames.map(({ seconds: own, picture }, frame) => {
        const seconds = stretched?.frame === frame ? stretched.seconds : own;
        const duration =
          clip.tickRate === null ? `${Math.round(seconds * 1000)} ms` : `${Math.round(seconds / tick)}t`;
        return (
          <div
            key={frame}
            id={`timeline-frame-${frame}`}
            role="option"
            aria-label={`Frame ${frame}, ${duration}`}
            aria-selected={isIn(range, frame)}
            style={{ width: seconds * scale }}
            onPointerDown={(event) => choose(event, frame)}
          >
            {picture && <Thumbnail picture={picture} />}
            <span className="timeline-index">{frame}</span>
            <span className="timeline-duration">{duration}</span>
            <span
              className="timeline-edge to"
              title="Drag to change the duration"
              onPointerDown={(event) => stretch(event, frame, own)}
            />
          </div>
        );
      })}
    </div>
  );
}
