import { Pause, Play, StepBack, StepForward } from 'lucide-react';
import type { ReactNode } from 'react';

import { IconButton } from '../widgets/Button';
import { play, usePlay } from './store';

export function Transport(): ReactNode {
  const playing = usePlay((state) => state.playing);
  return (
    <>
      <IconButton icon={StepBack} label="Step back" keys="," onClick={play.back} />
      <IconButton
        icon={playing ? Pause : Play}
        label={playing ? 'Pause' : 'Play'}
        keys="Space"
        onClick={play.toggle}
      />
      <IconButton icon={StepForward} label="Step forward" keys="." onClick={play.step} />
    </>
  );
}
