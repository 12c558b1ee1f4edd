import type { CSSProperties, ReactNode } from 'react';

import { hueOf } from '../../theme/theme';
import { arrowOf, drag } from '../drag';
import { play, usePlay } from '../store';
import { describeEvent } from './Now';

/** The states of each layer and the events, over ten seconds, to scrub through. */
export function HistoryStrip(): ReactNode {
  const history = usePlay((state) => state.history);
  if (history === null) return null;
  const { start, end, now, lanes, marks } = history;
  const [left, right] = history.window;
  const share = (seconds: number): string => `${(100 * seconds) / (right - left)}%`;
  const seconds = Array.from({ length: right - left + 1 }, (_, index) => Math.ceil(left) + index);
  return (
    <div className="play-history">
      <div
        className="play-track"
        role="slider"
        tabIndex={0}
        aria-label="History"
        aria-valuemin={start}
        aria-valuemax={end}
        aria-valuenow={now}
        onPointerDown={(event) => {
          const track = event.currentTarget;
          drag(event, track, ([x]) => play.seek(left + (x / track.offsetWidth) * (right - left)));
        }}
        onKeyDown={(event) => {
          const times: Record<string, number> = { Home: start, End: end, PageUp: now - 1, PageDown: now + 1 };
          const [time, way] = [times[event.key], arrowOf(event)?.[0]];
          if (time !== undefined) play.seek(time);
          else if (way) (way < 0 ? play.back : play.step)();
        }}
      >
        <div className="play-ruler">
          {seconds.map((second) => (
            <span key={second} style={{ left: share(second - left) }}>
              {second}
            </span>
          ))}
        </div>
        {lanes.map(({ layer, spans }) => (
          <div key={layer} className="play-lane" title={layer}>
            {spans.map((span, index) => {
              const place = { left: share(span.start - left), width: share(span.end - span.start) };
              const style = { ...place, '--hue': `var(${hueOf(span.name)})` } as CSSProperties;
              return (
                span.name && (
                  <span key={index} className="truncate" style={style} title={`${layer}: ${span.name}`}>
                    {span.name}
                  </span>
                )
              );
            })}
          </div>
        ))}
        <div className="play-marks">
          {marks
            .filter((mark) => mark.kind === 'event' || mark.kind === 'begin')
            .map((mark, index) => (
              <i
                key={index}
                title={describeEvent(mark)}
                style={{ left: share(mark.time - left), background: `var(${hueOf(mark.name)})` }}
              />
            ))}
        </div>
        <b className="play-head" style={{ left: share(now - left) }} />
      </div>
      {end - start > right - left + 0.5 && (
        <input
          type="range"
          aria-label="Whole run"
          min={start}
          max={end}
          step="any"
          value={now}
          onChange={(event) => play.seek(event.target.valueAsNumber)}
        />
      )}
    </div>
  );
}
