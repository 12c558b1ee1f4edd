import { SlidersHorizontal, Zap } from 'lucide-react';
import { memo, type ReactNode, useMemo } from 'react';

import { useEditor } from '../../store/editor';
import { Button } from '../../widgets/Button';
import { Empty } from '../../widgets/Empty';
import { NumberInput, Switch } from '../../widgets/inputs';
import { Picker } from '../../widgets/Picker';
import { arrowOf, clamp, drag, rounded } from '../drag';
import { steeredOf } from '../matching';
import type { Pair, ParameterReport, Value } from '../protocol';
import { play, usePlay } from '../store';
import { type Hints, hintsFor } from './hints';

interface ControlProps<T> {
  readonly name: string;
  /** What was set, and how far a damped parameter has got. */
  readonly target: T;
  readonly value: T;
  readonly hints: Hints;
}

function set(name: string, value: Value): void {
  play.input({ set: { [name]: value } });
}

function Slider({ name, target, value, hints }: ControlProps<number>): ReactNode {
  const [least, most] = [Math.min(hints.least, target), Math.max(hints.most, target)];
  return (
    <>
      <span className="play-slider grow">
        <input
          type="range"
          aria-label={name}
          min={least}
          max={most}
          step={hints.most / 100}
          value={target}
          onChange={(event) => set(name, event.target.valueAsNumber)}
        />
        {value !== target && (
          <i style={{ left: `${clamp((value - least) / (most - least), 0, 1) * 100}%` }} />
        )}
      </span>
      <NumberInput label={`${name} value`} value={rounded(target)} onCommit={(it) => set(name, it ?? 0)} />
    </>
  );
}

function Pad({ name, target, value, hints }: ControlProps<Pair>): ReactNode {
  // Sprites have y down, and a model's second axis is most often forward.
  const down = usePlay((state) => (state.cast?.joints.length ? -1 : 1));
  const reach = hints.most;
  const place = ([x, y]: Pair): { left: string; top: string } => ({
    left: `${50 + 50 * clamp(x / reach, -1, 1)}%`,
    top: `${50 + 50 * clamp((down * y) / reach, -1, 1)}%`,
  });
  const setPair = (pair: Pair): void =>
    set(
      name,
      pair.map((it) => rounded(it, 2)),
    );
  return (
    <>
      <button
        type="button"
        className="play-pad"
        aria-label={name}
        title="Drag, or use the arrow keys. Double-click for 0."
        onDoubleClick={() => setPair([0, 0])}
        onPointerDown={(event) => {
          const pad = event.currentTarget;
          const along = (pixels: number): number => clamp((2 * pixels) / pad.offsetWidth - 1, -1, 1) * reach;
          if (!pad.matches(':disabled')) drag(event, pad, ([x, y]) => setPair([along(x), down * along(y)]));
        }}
        onKeyDown={(event) => {
          const arrow = arrowOf(event);
          if (!arrow) return;
          event.preventDefault();
          setPair([target[0] + (arrow[0] * reach) / 10, target[1] + (down * arrow[1] * reach) / 10]);
        }}
      >
        <i style={place(value)} />
        <b style={place(target)} />
      </button>
      <span className="play-pair">
        {target.map((number, axis) => (
          <NumberInput
            key={axis}
            label={`${name} ${axis === 0 ? 'x' : 'y'}`}
            value={rounded(number)}
            onCommit={(it) => set(name, target.with(axis, it ?? 0))}
          />
        ))}
      </span>
    </>
  );
}

const Row = memo(function Row(props: { parameter: ParameterReport; hintsOf: (name: string) => Hints }) {
  const { parameter, hintsOf } = props;
  const { name, kind, value } = parameter;
  const target = usePlay((state) => state.asked.get(name)) ?? parameter.target;
  const hints = useMemo(() => hintsOf(name), [hintsOf, name]);
  return (
    <div className="row play-parameter">
      <span className="truncate muted" title={name}>
        {name}
      </span>
      {kind === 'number' && (
        <Slider name={name} hints={hints} target={Number(target)} value={Number(value)} />
      )}
      {kind === 'vec2' && <Pad name={name} hints={hints} target={target as Pair} value={value as Pair} />}
      {kind === 'bool' && <Switch label={name} checked={target === true} onChange={(it) => set(name, it)} />}
      {kind === 'string' && (
        <Picker
          open
          label={name}
          value={String(target)}
          offers={hints.strings}
          onPick={(it) => set(name, it)}
        />
      )}
    </div>
  );
});

export function Parameters(): ReactNode {
  const parameters = usePlay((state) => state.report?.parameters) ?? [];
  const isAttached = usePlay((state) => state.attachment !== null);
  const [view, cast] = [useEditor((state) => state.view), usePlay((state) => state.cast)];
  const hintsOf = useMemo(() => hintsFor(view?.value, steeredOf(view, cast)), [view, cast]);
  const triggers = parameters.filter((it) => it.kind === 'trigger');
  return (
    <div className="scroll play-parameters">
      {parameters.length === 0 ? (
        <Empty icon={SlidersHorizontal} title="No parameters">
          Add one to the document, and steer it here.
        </Empty>
      ) : (
        <fieldset aria-label="Parameters" disabled={isAttached}>
          {parameters.map(
            (it) => it.kind !== 'trigger' && <Row key={it.name} parameter={it} hintsOf={hintsOf} />,
          )}
          <div className="play-triggers">
            {triggers.map(({ name, value }) => (
              <Button key={name} icon={Zap} data-live={value} onClick={() => play.input({ trigger: [name] })}>
                {name}
              </Button>
            ))}
          </div>
        </fieldset>
      )}
    </div>
  );
}
