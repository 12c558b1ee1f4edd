import type { ReactNode } from 'react';

import type { FrameData } from '../../server/protocol';

/** The ticks before, within, between and after a box's activations. */
function phasesOf(ranges: FrameData['boxes'][string], ticks: number): [string, number][] {
  const phases = ranges.flatMap(([first, last], index): [string, number][] => [
    [index === 0 ? 'start-up' : 'gap', first - (ranges[index - 1]?.[1] ?? -1) - 1],
    ['active', last + 1 - first],
  ]);
  phases.push(['recovery', ticks - 1 - (ranges.at(-1)?.[1] ?? -1)]);
  return phases.filter(([, length]) => length > 0);
}

/** A row for each box that is not there all through the move. */
export function Phases({ data }: { data: FrameData }): ReactNode {
  const rows = Object.entries(data.boxes).map(([name, it]) => [name, phasesOf(it, data.ticks)] as const);
  return rows
    .filter(([, phases]) => phases.length > 1)
    .map(([name, phases]) => (
      <div key={name} className="timeline-row" role="group" aria-label={`Frame data of ${name}`}>
        <div className="timeline-title">
          <span className="truncate">{name}</span>
        </div>
        <div className="timeline-phases">
          {phases.map(([phase, length], index) => (
            <span
              key={index}
              className={`truncate ${phase}`}
              style={{ flexGrow: length }}
              title={`${length} ${phase}`}
            >
              {length} {phase}
            </span>
          ))}
        </div>
      </div>
    ));
}
