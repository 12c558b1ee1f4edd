// Steering a matching state with the keys, as seen from the camera.

import { useEffect, useEffectEvent, useMemo } from 'react';

import { useEditor } from '../../store/editor';
import { isTaken } from '../../widgets/shortcuts';
import { rounded } from '../drag';
import { steeredOf } from '../matching';
import { play, usePlay } from '../store';
import type { Stage } from './stage';

/** By their places, so that they are together on any keyboard. */
const keys = ['KeyW', 'KeyA', 'KeyS', 'KeyD'];

/** Gives whether there is anything to steer. */
export function useSteering(stage: Stage | null): boolean {
  const [view, cast] = [useEditor((state) => state.view), usePlay((state) => state.cast)];
  const steered = useMemo(() => steeredOf(view, cast), [view, cast]);
  const steer = useEffectEvent((held: ReadonlySet<string>, runs: boolean) => {
    const [forward = 0, left = 0, back = 0, right = 0] = keys.map((key) => Number(held.has(key)));
    const [[x, z], along, across] = [stage?.ahead ?? [0, 1], forward - back, right - left];
    const way = [x * along - z * across, z * along + x * across];
    const velocities = steered.map(({ parameter, usual, fastest }) => {
      const scale = (runs ? fastest : usual) / (Math.hypot(along, across) || 1);
      return [parameter, way.map((part) => rounded(part * scale, 2))] as const;
    });
    play.input({ set: Object.fromEntries(velocities) });
  });
  const isOn = stage !== null && steered.length > 0;
  useEffect(() => {
    if (!isOn) return;
    const [held, over] = [new Set<string>(), new AbortController()];
    const press = (event: KeyboardEvent): void => {
      if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
      if (keys.includes(event.code)) held.add(event.code);
      else if (event.key !== 'Shift' || held.size === 0) return;
      steer(held, event.shiftKey);
    };
    const lift = (event: KeyboardEvent): void => {
      if (held.delete(event.code) || (event.key === 'Shift' && held.size > 0)) steer(held, event.shiftKey);
    };
    const letGo = (): void => {
      if (held.size === 0) return;
      held.clear();
      steer(held, false);
    };
    addEventListener('keydown', press, over);
    addEventListener('keyup', lift, over);
    addEventListener('blur', letGo, over);
    return () => {
      over.abort();
      letGo();
    };
  }, [isOn]);
  return isOn;
}
