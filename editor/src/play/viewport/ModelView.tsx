import { type PointerEvent, type ReactNode, useCallback, useEffect, useRef, useState } from 'react';

import { currentView } from '../../store/editor';
import { report } from '../../store/session';
import { useTheme } from '../../theme/theme';
import { showMenu } from '../../widgets/Menu';
import { arrowOf, drag } from '../drag';
import { addressOf, fetchJson } from '../line';
import type { Cast, Model, Pair, PosePicture } from '../protocol';
import { play, usePlay } from '../store';
import { Figure, textureOf } from './figure';
import { type Handle, handlesOf } from './handles';
import { useShown } from './options';
import { Stage } from './stage';
import { useSteering } from './steering';
import { useSize } from './useSize';

function Grip({ stage, handle }: { stage: Stage; handle: Handle }): ReactNode {
  const { kind, label, help, isSet, move, release } = handle;
  const carry = (event: PointerEvent): void => {
    const moved = (at: Pair, from: Pair): void => {
      if (at === from) return;
      // Nothing swings while no time passes.
      if (kind === 'place' && !usePlay.getState().playing) play.setPlaying(true);
      move([at[0] - from[0], at[1] - from[1]], event);
    };
    stage.holdCamera(kind !== 'ik');
    drag(event, document.body, moved, () => stage.holdCamera(false));
  };
  return (
    <button
      type="button"
      className={`viewport-handle ${kind}`}
      aria-label={label}
      aria-pressed={isSet}
      title={`${label}. ${help} Double-click to ${release.label.toLowerCase()}.`}
      onPointerDown={(event) => event.button === 0 && carry(event)}
      onDoubleClick={release.run}
      onContextMenu={(event) => showMenu(event, [{ ...release, keys: 'Delete' }])}
      onKeyDown={(event) => {
        const arrow = arrowOf(event);
        if (arrow) move([arrow[0] * 4, arrow[1] * 4], event);
        else if (event.key === 'Delete') release.run();
        else return;
        event.preventDefault();
      }}
    />
  );
}

function Legend({ canSteer }: { canSteer: boolean }): ReactNode {
  return (
    <p className="viewport-legend faint" role="note" aria-label="Trajectories">
      <b className="wanted">Wanted</b> <b className="chosen">Chosen</b>
      {canSteer && ' Steer with W, A, S and D. Shift runs.'}
    </p>
  );
}

async function loadFigure(jointCount: number): Promise<Figure> {
  const model = await fetchJson<Model>(addressOf('model', currentView().path));
  return new Figure(model, await Promise.all(model.images.map(textureOf)), jointCount);
}

export default function ModelView({ pose, cast }: { pose: PosePicture; cast: Cast }): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const targets = useRef<HTMLDivElement>(null);
  const [stage, setStage] = useState<Stage | null>(null);
  const [figure, setFigure] = useState<Figure | null>(null);
  const [orbits, setOrbits] = useState(0);
  const [size, shown, theme] = [useSize(frame), useShown(), useTheme()];
  const isSteerable = usePlay((state) => state.attachment === null && state.audition === null);
  const canSteer = useSteering(isSteerable ? stage : null);
  const { model } = cast;
  const jointCount = cast.joints.length;

  const mount = useCallback((holder: HTMLDivElement) => {
    // A canvas whose context has been given up cannot have another, so each stage makes its own.
    const canvas = Object.assign(document.createElement('canvas'), {
      tabIndex: 0,
      ariaLabel: 'Model',
      role: 'img',
    });
    const made = new Stage(canvas, () => setOrbits((count) => count + 1));
    holder.append(canvas);
    setStage(made);
    return () => {
      made.release();
      canvas.remove();
    };
  }, []);
  useEffect(() => {
    let isCurrent = true;
    const show = (loaded: Figure): void => {
      if (isCurrent) setFigure(loaded);
    };
    loadFigure(jointCount).then(show, report);
    return () => {
      isCurrent = false;
    };
  }, [model, jointCount]);
  useEffect(() => stage?.paint(), [stage, theme]);
  useEffect(() => stage?.resize(size), [stage, size]);
  useEffect(() => (figure ? stage?.setFigure(figure) : undefined), [stage, figure]);
  useEffect(() => {
    if (!stage || !figure) return;
    stage.draw(pose, cast, shown);
    for (const [index, { at }] of handlesOf(stage, pose, cast, shown).entries()) {
      const place = stage.project(at);
      const style = place ? `left: ${place[0]}px; top: ${place[1]}px` : 'display: none';
      targets.current?.children[index]?.setAttribute('style', style);
    }
  }, [stage, figure, pose, cast, shown, size, theme, orbits]);

  return (
    <div ref={frame} className="viewport" aria-busy={figure === null}>
      <div ref={mount} />
      <div ref={targets} hidden={!figure || !isSteerable}>
        {stage &&
          handlesOf(stage, pose, cast, shown).map((it) => <Grip key={it.label} stage={stage} handle={it} />)}
      </div>
      {pose.lines.wanted && shown.Trajectories && <Legend canSteer={canSteer} />}
    </div>
  );
}
