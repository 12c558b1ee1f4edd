import type { ReactNode } from 'react';

import { arrowOf, clamp, drag, rounded } from '../../play/drag';
import { usePlay } from '../../play/store';
import { roundStep } from '../../widgets/scale';
import { type Clip, frameAt, stepped } from './clip';

interface Props {
  readonly clip: Clip;
  readonly scale: number;
  readonly time: number;
}

export function Ruler({
  clip,
  scale,
  time,
  onScrub,
}: Props & { onScrub: (time: number) => void }): ReactNode {
  const unit = clip.tickRate ?? 1;
  const step =
    (clip.tickRate === null ? roundStep(60 / scale) : Math.ceil(roundStep((30 * unit) / scale))) / unit;
  const ticks = Array.from({ length: Math.floor(clip.duration / step + 1e-6) + 1 }, (_, it) => it * step);
  return (
    <div
      className="timeline-ruler"
      role="slider"
      aria-label="Playhead"
      aria-valuemin={0}
      aria-valuemax={rounded(clip.duration)}
      aria-valuenow={rounded(time)}
      tabIndex={0}
      onPointerDown={(event) =>
        drag(event, event.currentTarget, ([x]) => onScrub(clamp(x / scale, 0, clip.duration)))
      }
      onKeyDown={(event) => {
        const [steps = 0] = arrowOf(event) ?? [];
        if (steps === 0) return;
        event.preventDefault();
        onScrub(stepped(clip, clip.starts[frameAt(clip, time)] ?? time, steps));
      }}
    >
      {ticks.map((tick) => (
        <span key={tick} style={{ left: tick * scale }}>
          {rounded(tick * unit)}
        </span>
      ))}
    </div>
  );
}

/** Where the clip is held, and where the run is in it. */
export function Playheads({ clip, scale, time }: Props): ReactNode {
  const live = usePlay(({ report, audition }) => {
    const layer = audition ? undefined : report?.layers.find((it) => it.clip === clip.played);
    const frame = layer?.frame ?? null;
    if (!layer || frame === null) return layer && layer.progress * clip.duration;
    // A clip may play backwards, or to and fro, so its time need not be where its frame is.
    const [start = 0, end = 0] = clip.starts.slice(frame);
    return start <= layer.time && layer.time < end ? layer.time : (start + end) / 2;
  });
  return (
    <>
      {live !== undefined && <div className="timeline-playhead live" style={{ translate: live * scale }} />}
      <div className="timeline-playhead" style={{ translate: time * scale }} />
    </>
  );
}
