import './humanoid.css';

import { Pause, PersonStanding, Play } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';

import { fileName } from '../../model/json';
import { useView } from '../../store/editor';
import { IconButton } from '../../widgets/Button';
import { Empty } from '../../widgets/Empty';
import { Select } from '../../widgets/inputs';
import { Picker } from '../../widgets/Picker';
import { modelsOf, setRole, useRigs } from './rigs';
import { RigView } from './RigView';

const foci = [
  { value: 'body', label: 'Body' },
  { value: 'leftHand', label: 'Left hand' },
  { value: 'rightHand', label: 'Right hand' },
];

/** The roles of the first model, and a source's clip beside what it becomes. */
export function Humanoid(): ReactNode {
  const view = useView();
  const [model, ...others] = modelsOf(view);
  const [file, setFile] = useState<string | null>(null);
  const [clip, setClip] = useState<string | null>(null);
  const [progress, setProgress] = useState<number | null>(null);
  const [isPlaying, setPlaying] = useState(false);
  const [yaw, setYaw] = useState(0);
  const [focus, setFocus] = useState('body');
  const source = others.find((it) => it.file === file) ?? others[0];
  const rigs = useRigs(view, source, clip);
  const duration = rigs?.duration ?? 0;

  useEffect(() => {
    if (!isPlaying || duration === 0) return;
    let last = performance.now();
    let frame = requestAnimationFrame(function pass(now) {
      const part = Math.max(now - last, 0) / 1000 / duration;
      setProgress((before) => ((before ?? 0) + part) % 1);
      [last, frame] = [now, requestAnimationFrame(pass)];
    });
    return () => cancelAnimationFrame(frame);
  }, [isPlaying, duration]);

  if (!model) {
    return (
      <Empty icon={PersonStanding} title="No model">
        Give the document a character as its source, and then files of clips from any humanoid.
      </Empty>
    );
  }
  const hold = (at: number | null): void => {
    setPlaying(false);
    setProgress(at);
  };
  const shared = { roles: rigs?.roles ?? [], progress, yaw, focus };
  return (
    <>
      <div className="toolbar rigs-toolbar">
        {source && (
          <>
            <Select
              label="Source"
              value={source.file}
              options={others.map((it) => it.file)}
              onChange={setFile}
            />
            <Picker label="Clip" value={rigs?.clip ?? ''} offers={rigs?.clips ?? []} onPick={setClip} />
            <IconButton
              icon={isPlaying ? Pause : Play}
              label={isPlaying ? 'Pause both' : 'Play both'}
              onClick={() => setPlaying(!isPlaying)}
            />
            <input
              type="range"
              aria-label="Time"
              max={1}
              step="any"
              value={progress ?? 0}
              onChange={(event) => hold(event.target.valueAsNumber)}
            />
            <IconButton
              icon={PersonStanding}
              label="Rest pose"
              pressed={progress === null}
              onClick={() => hold(null)}
            />
          </>
        )}
        <span className="grow" />
        <input
          type="range"
          aria-label="Turn the view"
          title="Turn the view"
          min={-3.2}
          max={3.2}
          step={0.1}
          value={yaw}
          onChange={(event) => setYaw(event.target.valueAsNumber)}
        />
        <Select label="Show" value={focus} options={foci} onChange={setFocus} />
      </div>
      <div className="rigs" aria-busy={rigs === null}>
        {source && rigs?.source && (
          <RigView
            {...shared}
            title={fileName(source.file)}
            rig={rigs.source}
            onRole={(joint, role) => void setRole(source, joint, role)}
          />
        )}
        {rigs?.model && (
          <RigView
            {...shared}
            title={fileName(model.file)}
            rig={rigs.model}
            onRole={(joint, role) => void setRole(undefined, joint, role)}
          />
        )}
      </div>
      {rigs?.fault && (
        <p className="rig-missing">{rigs.fault.split('\n')[0]?.replace(/^.*?:\d+:\d+: /, '')}</p>
      )}
    </>
  );
}
