import { ArrowRight } from 'lucide-react';
import { memo, type ReactNode } from 'react';

import { textOf } from '../../model/json';
import { layersOf, leaves } from '../../model/machine';
import type { ExitReport } from '../../play/protocol';
import { usePlay } from '../../play/store';
import { currentView, reveal } from '../../store/editor';
import { Prose } from '../../widgets/Prose';

interface Props {
  readonly layer: string;
  readonly state: string;
  readonly exits: readonly ExitReport[];
  readonly isOnly: boolean;
}

/** Selects where a way out is written. Those that look alike are in the same order in both lists. */
function goTo({ layer: name, state: current, exits }: Props, exit: ExitReport): void {
  const layer = layersOf(currentView()).find((it) => it.name === name);
  const state = layer?.states.get(current);
  if (!layer || !state) return;
  const twins = exits.filter((it) => !it.then && it.to === exit.to && it.when === exit.when);
  const written = layer.transitions.filter(
    (it) =>
      leaves(layer, it, state) &&
      [exit.to, 'exit'].includes(it.to) &&
      textOf(it.table.when) === (exit.when ?? ''),
  );
  reveal(written[twins.indexOf(exit)]?.path ?? [...state.path, 'then']);
}

const Exits = memo(function Exits(props: Props) {
  const { layer, state, exits, isOnly } = props;
  return (
    <>
      <h3 className="muted">
        What holds <strong>{state}</strong> back{isOnly ? '' : ` on ${layer}`}
      </h3>
      {exits.length === 0 && <p className="faint">No transition leaves it.</p>}
      <ul aria-label={`Ways out of ${state}`}>
        {exits.map((exit, index) => (
          <li key={index}>
            <button type="button" className="problem" onClick={() => goTo(props, exit)}>
              <ArrowRight className="faint" />
              <strong className="truncate">{exit.to}</strong>
              <span className={`problem-message ${exit.reasons.length > 0 ? 'muted' : 'problem-open'}`}>
                <Prose text={exit.reasons.join('; ') || 'fires at the next update'} />
              </span>
            </button>
          </li>
        ))}
      </ul>
    </>
  );
});

/** For the current state of each layer, why each transition does not fire. */
export function Reasons(): ReactNode {
  const layers = usePlay((state) => state.report?.layers)?.filter((layer) => layer.state !== null) ?? [];
  return (
    <div className="scroll">
      {layers.length === 0 && (
        <p className="faint">Once a state plays, this shows what holds each transition back.</p>
      )}
      {layers.map(({ name, state, exits }) => (
        <Exits key={name} layer={name} state={state ?? ''} exits={exits} isOnly={layers.length === 1} />
      ))}
    </div>
  );
}
