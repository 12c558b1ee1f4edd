import './blends.css';

import { Blend, Plus, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useShallow } from 'zustand/react/shallow';

import { spell } from '../../model/conditions';
import { pathKey } from '../../model/json';
import { layerAt, layersOf, type State, stateAround } from '../../model/machine';
import type { Pair, Weighing } from '../../play/protocol';
import { play, usePlay } from '../../play/store';
import { isTable, samePath } from '../../server/paths';
import { select, startsWith, useSelected, useView } from '../../store/editor';
import { setValue } from '../../store/session';
import { Button, IconButton } from '../../widgets/Button';
import { Empty } from '../../widgets/Empty';
import { Select } from '../../widgets/inputs';
import { Picker } from '../../widgets/Picker';
import { addPoint, makeMatch, makeMix, removePoint, setAxes } from './edits';
import { Matching } from './Matching';
import { livePlace, type Mix, mixesOf } from './mix';
import { Space } from './Space';

/** The runtime's own weights. One request is under way at a time, and the latest place goes next. */
function useWeights({ kind, points, axes }: Mix, at: Pair | null): readonly number[] {
  const asked =
    at && axes.length > 0 ? JSON.stringify({ kind, points: points.map((it) => it.at), at }) : null;
  const [answer, setAnswer] = useState<{ asked: string | null; weights: number[] }>({
    asked: null,
    weights: [],
  });
  const [underWay, setUnderWay] = useState<string | null>(null);
  if (asked !== null && asked !== answer.asked && underWay === null) setUnderWay(asked);
  useEffect(() => {
    if (underWay === null) return;
    // Points that no blend can have are among the problems.
    const weighed = play.weigh(JSON.parse(underWay) as Weighing).catch(() => []);
    void weighed.then((weights) => {
      setAnswer({ asked: underWay, weights });
      setUnderWay(null);
    });
  }, [underWay]);
  return asked === null ? [] : answer.weights;
}

function Axes({ mix }: { mix: Mix }): ReactNode {
  const { parameters } = useView().names;
  const offers = parameters.filter((it) => it.kind === 'number' || it.kind === 'vec2');
  const texts = mix.axes.map((axis) => axis.text);
  return ['X', 'Y'].map((name, index) => (
    <label key={name} className="row muted blend-axis">
      {name}
      <Picker
        label={`${name} axis`}
        open
        value={texts[index]}
        placeholder="None"
        offers={[
          ...(index === 1 ? [{ value: '', label: 'None' }] : []),
          ...offers.map((it) => ({ value: spell(it.name), detail: it.kind })),
        ]}
        onPick={(text) => setAxes(mix, texts.toSpliced(index, 1, text).filter(Boolean))}
      />
    </label>
  ));
}

function Mixer({ mix, all }: { mix: Mix; all: readonly Mix[] }): ReactNode {
  const [{ names }, selected] = [useView(), useSelected()];
  const [hover, setHover] = useState<Pair | null>(null);
  const live = usePlay(useShallow(({ report }) => livePlace(mix, report)));
  const cursor = hover ?? live;
  const weighed = useWeights(mix, cursor);
  // With no place to weigh, the run itself tells.
  const played = usePlay(({ report }) =>
    cursor ? undefined : report?.layers.find((it) => it.name === mix.layer)?.weights,
  );
  const weights = mix.points.map(
    ({ label }, at) => weighed[at] ?? played?.find((it) => it.clip === label)?.weight ?? 0,
  );
  const clips = names.clips.map((clip) => clip.name);
  return (
    <>
      <div className="toolbar">
        <div className="blend-choice">
          <Picker
            label="Blend or pick"
            value={mix.title}
            offers={all.map((it, index) => ({
              value: String(index),
              label: it.title,
              detail: String(it.path.at(-1)),
            }))}
            onPick={(index) => select(all[Number(index)]?.path ?? mix.path)}
          />
        </div>
        {mix.axes.length > 0 && <Axes mix={mix} />}
        {mix.kind !== 'pick' && mix.kind !== 'line' && (
          <Select
            label="Kind"
            value={mix.kind}
            options={['triangulated', 'cartesian', 'directional']}
            onChange={(kind) => setValue([...mix.path, 'kind'], kind)}
          />
        )}
        <span className="grow" />
        <Picker label="Clip" offers={clips} onPick={(clip) => void addPoint(mix, clip)}>
          <Button icon={Plus} look="quiet">
            Add point
          </Button>
        </Picker>
      </div>
      <div className="blend">
        {mix.axes.length > 0 && (
          <Space mix={mix} weights={weights} cursor={cursor} live={live} onHover={setHover} />
        )}
        <ul className="blend-points" aria-label="Points">
          {mix.points.map((point, index) => {
            const percent = `${Math.round((weights[index] ?? 0) * 100)} %`;
            return (
              <li key={index} className="row" aria-current={selected && samePath(selected, point.path)}>
                <button
                  type="button"
                  className="row grow"
                  style={{ color: point.color, backgroundSize: percent.replace(' ', '') }}
                  onClick={() => select(point.path)}
                >
                  <span className="grow truncate">{point.label}</span>
                  <span className="muted">{percent}</span>
                </button>
                <IconButton
                  icon={X}
                  label={`Delete ${point.label}`}
                  onClick={() => removePoint(mix, point)}
                />
              </li>
            );
          })}
        </ul>
      </div>
    </>
  );
}

function Offer({ state }: { state: State }): ReactNode {
  const isSkeletal = useView().names.joints.length > 0;
  const action = (
    <div className="row">
      <Button onClick={() => void makeMix(state, 'blend', false)}>Blend on a line</Button>
      <Button onClick={() => void makeMix(state, 'blend', true)}>Blend on a plane</Button>
      <Button onClick={() => void makeMix(state, 'pick', true)}>Pick the nearest</Button>
      {isSkeletal && <Button onClick={() => void makeMatch(state)}>Match motion</Button>}
    </div>
  );
  return (
    <Empty icon={Blend} title={`${state.name} plays one clip`} action={action}>
      A blend mixes several clips by a parameter, such as a speed. A pick plays the nearest, as sprites need.
    </Empty>
  );
}

export function Blends(): ReactNode {
  const [view, selected] = [useView(), useSelected()];
  const [all, state] = [mixesOf(view), selected && stateAround(view, selected)];
  const around = all.findLast((it) => selected && startsWith(selected, it.path));
  const mix = around ?? all.find((it) => !state || startsWith(it.path, state.path));
  if (mix) return <Mixer key={pathKey(mix.path)} mix={mix} all={all} />;
  const states = state ? [state] : layersOf(view).flatMap((layer) => [...layer.states.values()]);
  const matching = states.find(({ table }) => isTable(table.match));
  if (matching) return <Matching layer={layerAt(view, matching.path).name} state={matching.name} />;
  if (state && !state.isMachine) return <Offer state={state} />;
  return (
    <Empty icon={Blend} title="No blend or pick here">
      Select a state to have it play several clips.
    </Empty>
  );
}
