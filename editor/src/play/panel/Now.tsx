import { memo, type ReactNode } from 'react';

import { rounded } from '../drag';
import type { EventReport, ExitReport, LayerReport, Value } from '../protocol';
import { play, usePlay } from '../store';
import { ActionTools, Sections } from './Actions';

function describeValue(value: Value | Record<string, Value>): string {
  if (Array.isArray(value)) return value.map((it) => rounded(it)).join(', ');
  if (typeof value === 'object') {
    const fields = Object.entries(value).map(([key, it]) => `${key} = ${describeValue(it)}`);
    return `{${fields.join(', ')}}`;
  }
  return String(typeof value === 'number' ? rounded(value) : value);
}

export function describeEvent({ kind, name, value }: EventReport): string {
  return `${kind} ${name}${value === null ? '' : ` = ${describeValue(value)}`}`;
}

const Exits = memo(function Exits({ exits }: { exits: readonly ExitReport[] }) {
  return exits.map(({ to, reasons }, index) => {
    const why = reasons.join('; ').replaceAll('`', '') || 'can fire';
    return (
      <div key={index} className="truncate faint" title={why}>
        <span className="muted">→ {to}:</span> {why}
      </div>
    );
  });
});

function Layer({
  layer,
  isOnly,
  isBase,
}: {
  layer: LayerReport;
  isOnly: boolean;
  isBase: boolean;
}): ReactNode {
  const { name, state, machines, clip, frame, weights, exits } = layer;
  return (
    <div className="play-layer" role="group" aria-label={`Layer ${name}`}>
      <div className="row">
        {!isOnly && <span className="faint">{name}</span>}
        <strong className="truncate">{[...machines, state ?? clip ?? 'nothing'].join(' / ')}</strong>
        {layer.locked && <span className="badge warning">locked</span>}
        {layer.finished && <span className="badge muted">finished</span>}
        <span className="grow" />
        {frame !== null && <span className="muted">frame {frame}</span>}
        {state === null && !isBase && <ActionTools layer={layer} />}
      </div>
      <Sections layer={layer} />
      {(weights.length > 1 || weights[0]?.clip !== state) &&
        weights.map((it) => (
          <div key={it.clip} className="row play-weight" style={{ backgroundSize: `${it.weight * 100}%` }}>
            <span className="grow truncate">{it.clip}</span>
            <span className="muted">{Math.round(it.weight * 100)} %</span>
          </div>
        ))}
      <Exits exits={exits} />
    </div>
  );
}

/** Each layer's state, what it plays and what it waits for. */
export function Now(): ReactNode {
  const report = usePlay((state) => state.report);
  return (
    <div className="scroll">
      {report?.layers.map((it, index) => (
        <Layer key={it.name} layer={it} isOnly={report.layers.length === 1} isBase={index === 0} />
      ))}
      {report?.properties.map(({ path, value }) => (
        <div key={path} className="row">
          <span className="grow truncate muted">{path}</span>
          {describeValue(value)}
        </div>
      ))}
    </div>
  );
}

const mostListed = 30;

/** The events up to the moment on show, the latest first. */
export function Events(): ReactNode {
  const history = usePlay((state) => state.history);
  const past = history?.marks.filter((it) => it.time <= history.now && it.kind !== 'loop') ?? [];
  return (
    <div className="scroll play-events" role="group" aria-label="Events">
      {past
        .slice(-mostListed)
        .reverse()
        .map((mark, index) => (
          <button
            key={index}
            type="button"
            className="row"
            title={mark.layer}
            onClick={() => play.seek(mark.time)}
          >
            <span className="faint">{mark.time.toFixed(2)}</span>
            <span className={`truncate ${mark.kind === 'event' ? '' : 'muted'}`}>{describeEvent(mark)}</span>
          </button>
        ))}
    </div>
  );
}
