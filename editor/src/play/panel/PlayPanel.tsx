import './panel.css';

import { CirclePlay, FileDown, Gamepad2, RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';

import { Button, IconButton } from '../../widgets/Button';
import { Empty } from '../../widgets/Empty';
import { Select } from '../../widgets/inputs';
import { Picker } from '../../widgets/Picker';
import { play, usePlay } from '../store';
import { Transport } from '../Transport';
import { ActionPicker } from './Actions';
import { HistoryStrip } from './HistoryStrip';
import { Events, Now } from './Now';
import { Parameters } from './Parameters';
import { Animators, Source } from './Source';

const speeds = [2, 1, 0.5, 0.25, 0.1].map((speed) => ({ value: String(speed), label: `${speed}×` }));

function Clock(): ReactNode {
  const now = usePlay((state) => state.history?.now ?? 0);
  return (
    <span className="play-clock muted" role="timer">
      {now.toFixed(2)} s
    </span>
  );
}

function PreviewTools(): ReactNode {
  const speed = usePlay((state) => state.speed);
  const cast = usePlay((state) => state.cast);
  const hasStates = cast !== null && cast.states.length > 0;
  const title = hasStates ? 'Go to state' : 'Play clip';
  return (
    <>
      <Select
        label="Speed"
        value={String(speed)}
        options={speeds}
        onChange={(it) => play.setSpeed(Number(it))}
      />
      <IconButton icon={RotateCcw} label="Restart" onClick={play.restart} />
      <Picker
        label={title}
        offers={(hasStates ? cast.states : cast?.clips) ?? []}
        onPick={(name) => play.input(hasStates ? { force: name } : { play: name })}
      >
        <Button look="quiet">{title}…</Button>
      </Picker>
      {hasStates && <ActionPicker />}
      <IconButton icon={FileDown} label="Save the run as a script" onClick={play.saveScript} />
    </>
  );
}

export function PlayPanel(): ReactNode {
  const attachment = usePlay((state) => state.attachment);
  const hasReport = usePlay((state) => state.report !== null);
  return (
    <>
      <div className="toolbar">
        <Transport />
        <Clock />
        <span className="divider" />
        {attachment ? <Animators attachment={attachment} /> : <PreviewTools />}
        <span className="grow" />
        <Source />
      </div>
      {hasReport ? (
        <div className="play">
          <Parameters />
          <HistoryStrip />
          <Now />
          <Events />
        </div>
      ) : attachment ? (
        <Empty icon={Gamepad2} title="Waiting for the game">
          Choose one of its animators. It reports each time that their world is updated.
        </Empty>
      ) : (
        <Empty icon={CirclePlay} title="Nothing to play yet">
          The preview starts once the document has no errors. Problems lists them.
        </Empty>
      )}
    </>
  );
}
