// The speeds and turns that a matching state's clips have, and those that they lack.

import { Footprints } from 'lucide-react';
import type { ReactNode } from 'react';

import { rounded } from '../../play/drag';
import type { Coverage, Pair } from '../../play/protocol';
import { usePlay } from '../../play/store';
import { Empty } from '../../widgets/Empty';

interface Props {
  readonly layer: string;
  readonly state: string;
}

function describeTurns([from, to]: Pair): string {
  if (from < 0 && to > 0) return 'Straight';
  const [least, most] = from < 0 ? [-to, -from] : [from, to];
  return `${from < 0 ? 'Right' : 'Left'} ${least}–${most}`;
}

function describeSpeeds(speeds: Pair): string {
  return speeds.map((speed) => rounded(speed, 2)).join('–');
}

function Grid({ coverage }: { coverage: readonly Coverage[] }): ReactNode {
  // The fastest at the top, and left on the left.
  const rows = [...Map.groupBy(coverage.toReversed(), (cell) => describeSpeeds(cell.speeds))];
  const most = Math.max(...coverage.map((cell) => cell.seconds));
  return (
    <table className="coverage" aria-label="Seconds of clips, by speed and turn">
      <thead>
        <tr>
          <td className="faint">m/s, °/s</td>
          {rows[0]?.[1].map(({ turns }) => (
            <th key={turns[0]} scope="col">
              {describeTurns(turns)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([title, cells]) => (
          <tr key={title}>
            <th scope="row">{title}</th>
            {cells.map(({ turns, seconds }) => {
              const strength = Math.round(15 + 45 * Math.sqrt(seconds / most));
              const background = `color-mix(in srgb, var(--live) ${strength}%, transparent)`;
              return seconds > 0 ? (
                <td key={turns[0]} style={{ background }}>
                  {Math.max(0.1, rounded(seconds, 1))} s
                </td>
              ) : (
                <td key={turns[0]} className="lacking" aria-label="None" title="The clips lack this" />
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The frame that the run has chosen, while it is in the state. */
function Chosen({ layer, state }: Props): ReactNode {
  const live = usePlay(({ report }) => report?.layers.find((it) => it.name === layer && it.state === state));
  return (
    live && (
      <span className="truncate muted coverage-chosen" role="status" aria-label="Chosen frame">
        {live.clip} at {live.time.toFixed(2)} s
        <span className="faint">{live.costs.map(([part, cost]) => ` · ${part} ${cost.toFixed(2)}`)}</span>
      </span>
    )
  );
}

export function Matching({ layer, state }: Props): ReactNode {
  const match = usePlay(({ cast }) => cast?.matches.find((it) => it.layer === layer && it.state === state));
  if (!match) {
    return (
      <Empty icon={Footprints} title={`${state} matches motion`}>
        The speeds and turns of its clips show here once the document has no errors.
      </Empty>
    );
  }
  return (
    <>
      <div className="toolbar">
        <span>What {state} can match</span>
        <span className="grow" />
        <Chosen layer={layer} state={state} />
      </div>
      <div className="scroll">
        <Grid coverage={match.coverage} />
      </div>
    </>
  );
}
