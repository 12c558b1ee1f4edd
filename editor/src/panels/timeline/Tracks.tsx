import { Diamond, Grid3x3, ZoomIn, ZoomOut } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';

import { clamp, rounded } from '../../play/drag';
import { play, usePlay } from '../../play/store';
import { useSize } from '../../play/viewport/useSize';
import { select, useView } from '../../store/editor';
import { IconButton } from '../../widgets/Button';
import { NumberInput } from '../../widgets/inputs';
import { Picker } from '../../widgets/Picker';
import { type Clip, frameAt } from './clip';
import { type Range, setSeconds } from './frameMenu';
import { FrameStrip } from './FrameStrip';
import { MarkLane } from './MarkLane';
import { addKey, lanesOf } from './marks';
import { Phases } from './Phases';
import { Playheads, Ruler } from './Ruler';

interface Props {
  readonly clip: Clip;
  /** The start of the toolbar. */
  readonly chooser: ReactNode;
  readonly onPickCells: () => void;
}

/** Of the titles, and of the room after the clip's end. */
const [titleWidth, endWidth] = [92, 28];
const leastFrameWidth = 24;
const mostZoom = 32;

function endAudition(): void {
  if (usePlay.getState().audition) play.audition(null);
}

export function Tracks({ clip, chooser, onPickCells }: Props): ReactNode {
  const area = useRef<HTMLDivElement>(null);
  const [[width], { names }] = [useSize(area), useView()];
  const [zoom, setZoom] = useState(1);
  const [held, setHeld] = useState(0);
  const [chosen, setChosen] = useState<Range>([0, 0]);
  useEffect(() => endAudition, []);

  const last = clip.frames.length - 1;
  const range: Range = [clamp(chosen[0], 0, last), clamp(chosen[1], 0, last)];
  const time = Math.min(held, clip.duration);
  const length = zoom * Math.max(width - titleWidth - endWidth, clip.frames.length * leastFrameWidth, 1);
  const scale = length / (clip.duration || 1);
  const scrub = (to: number, selected?: Range): void => {
    const frame = frameAt(clip, to);
    setHeld(to);
    setChosen(selected ?? [frame, frame]);
    play.audition(last < 0 ? { clip: clip.played, time: to } : { clip: clip.played, frame });
  };
  const seconds = clip.frames[range[1]]?.seconds;
  const unit = clip.tickRate ?? 1000;
  return (
    <>
      <div className="toolbar">
        {chooser}
        {clip.table.grid !== undefined && (
          <IconButton icon={Grid3x3} label="Pick cells" onClick={onPickCells} />
        )}
        <Picker label="Property" open offers={names.properties} onPick={(it) => addKey(clip, it, time)}>
          <IconButton icon={Diamond} label="Add a property key" />
        </Picker>
        {seconds !== undefined && (
          <label className="row muted timeline-milliseconds">
            <span className="divider" />
            <NumberInput
              label="Duration of the selected frames"
              value={rounded(seconds * unit, 1)}
              min={1}
              step={1}
              onCommit={(it, gesture) =>
                it !== undefined && setSeconds(clip, range, rounded(it / unit, 6), gesture)
              }
            />
            {clip.tickRate === null ? 'ms' : 'ticks'}
          </label>
        )}
        <span className="grow" />
        <span className="faint timeline-time">
          {clip.tickRate === null
            ? `${time.toFixed(2)} / ${clip.duration.toFixed(2)} s`
            : `${Math.round(time * unit)} / ${Math.round(clip.duration * unit)} ticks`}
        </span>
        <IconButton icon={ZoomOut} label="Zoom out" disabled={zoom === 1} onClick={() => setZoom(zoom / 2)} />
        <IconButton
          icon={ZoomIn}
          label="Zoom in"
          disabled={zoom === mostZoom}
          onClick={() => setZoom(zoom * 2)}
        />
      </div>
      <div ref={area} className="scroll">
        <div className="timeline" style={{ width: titleWidth + length + endWidth }}>
          <div className="timeline-row">
            <div className="timeline-title" />
            <Ruler clip={clip} scale={scale} time={time} onScrub={scrub} />
          </div>
          {last >= 0 && (
            <div className="timeline-row">
              <div className="timeline-title">Frames</div>
              <FrameStrip
                clip={clip}
                scale={scale}
                range={range}
                onSelect={(it) => {
                  select(clip.path);
                  scrub(clip.starts[it[1]] ?? 0, it);
                }}
              />
            </div>
          )}
          {clip.frameData && <Phases data={clip.frameData} />}
          {lanesOf(clip).map((lane) => (
            <MarkLane
              key={lane.kind + lane.title}
              clip={clip}
              lane={lane}
              scale={scale}
              time={time}
              onScrub={scrub}
            />
          ))}
          <Playheads clip={clip} scale={scale} time={time} />
        </div>
      </div>
    </>
  );
}
