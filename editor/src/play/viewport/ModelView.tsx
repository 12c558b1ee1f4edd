import { type ReactNode, useCallback, useEffect, useRef, useState } from 'react';

import { currentView } from '../../store/editor';
import { report } from '../../store/session';
import { useTheme } from '../../theme/theme';
import { showMenu } from '../../widgets/Menu';
import { arrowOf, drag, rounded } from '../drag';
import { addressOf, fetchJson } from '../line';
import type { Cast, Model, Pair, PosePicture, Triple } from '../protocol';
import { play, usePlay } from '../store';
import { Figure, textureOf } from './figure';
import { useShown } from './options';
import { jointPlace, Stage } from './stage';
import { useSize } from './useSize';

type Chain = Cast['chains'][number];

/** A chain's target, or while it has none, a place from which to start. */
function targetOf(stage: Stage, pose: PosePicture, { name, tip, aims }: Chain): Triple {
  const [x, y, z] = jointPlace(pose, tip);
  const set = Object.hasOwn(pose.targets, name) ? pose.targets[name] : undefined;
  return set ?? [x, y, aims ? z + stage.size / 3 : z];
}

function Target({ stage, pose, chain }: { stage: Stage; pose: PosePicture; chain: Chain }): ReactNode {
  const aim = (by: Pair, weight = 1): void => {
    const [x, y, z] = stage.shifted(targetOf(stage, pose, chain), by);
    play.input({ ik: { [chain.name]: { position: [rounded(x, 4), rounded(y, 4), rounded(z, 4)], weight } } });
  };
  const release = (): void => aim([0, 0], 0);
  return (
    <button
      type="button"
      className="viewport-handle"
      aria-label={`IK target ${chain.name}`}
      aria-pressed={Object.hasOwn(pose.targets, chain.name)}
      title={`${chain.name}: drag it, or use the arrow keys. Double-click to let go.`}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        drag(event, document.body, (at, from) => {
          if (at !== from) aim([at[0] - from[0], at[1] - from[1]]);
        });
      }}
      onDoubleClick={release}
      onContextMenu={(event) => showMenu(event, [{ label: 'Let go', keys: 'Delete', run: release }])}
      onKeyDown={(event) => {
        const arrow = arrowOf(event);
        if (arrow) aim([arrow[0] * 4, arrow[1] * 4]);
        else if (event.key === 'Delete') release();
        else return;
        event.preventDefault();
      }}
    />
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
  const { model, chains } = cast;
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
    for (const [index, chain] of cast.chains.entries()) {
      const [left, top] = stage.project(targetOf(stage, pose, chain));
      targets.current?.children[index]?.setAttribute('style', `left: ${left}px; top: ${top}px`);
    }
  }, [stage, figure, pose, cast, shown, size, theme, orbits]);

  return (
    <div ref={frame} className="viewport" aria-busy={figure === null}>
      <div ref={mount} />
      <div ref={targets} hidden={!figure || !isSteerable || !shown['IK targets']}>
        {stage && chains.map((chain) => <Target key={chain.name} stage={stage} pose={pose} chain={chain} />)}
      </div>
    </div>
  );
}
