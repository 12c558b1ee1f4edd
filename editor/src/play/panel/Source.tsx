import { ChevronDown, Gamepad2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';

import { report } from '../../store/session';
import { Button } from '../../widgets/Button';
import { Menu, type MenuItem } from '../../widgets/Menu';
import { Picker } from '../../widgets/Picker';
import { addressOf, fetchJson } from '../line';
import type { AnimatorInfo, Attachment, GameInfo } from '../protocol';
import { play, usePlay } from '../store';

/** Chooses between the preview and the games that have offered themselves. */
export function Source(): ReactNode {
  const game = usePlay((state) => state.attachment?.game);
  const [games, setGames] = useState<readonly GameInfo[]>([]);
  const look = (): void => void fetchJson<GameInfo[]>(addressOf('games')).then(setGames, report);
  const offered = games.map(({ id, name }) => ({
    label: name,
    checked: id === game?.id,
    run: () => play.attach(id),
  }));
  const items: MenuItem[] = [
    { label: 'Preview', checked: !game, run: () => play.attach(null) },
    'separator',
    ...(offered.length > 0
      ? offered
      : [{ label: 'No running game has called kn_offer_to_editor', disabled: true }]),
  ];
  return (
    <Menu items={items}>
      <Button
        icon={Gamepad2}
        aria-label="Source"
        title="Attach to a running game"
        onPointerDown={look}
        onKeyDown={look}
      >
        <span className="truncate play-source">{game?.name ?? 'Preview'}</span>
        <ChevronDown className="faint" />
      </Button>
    </Menu>
  );
}

function describe({ controller, label }: AnimatorInfo): string {
  return `${controller}, ${label}`;
}

export function Animators({ attachment }: { attachment: Attachment }): ReactNode {
  const { animators, unlisted, watched, connected } = attachment;
  const shown = animators.find((it) => it.id === watched);
  return (
    <>
      <span className="play-animators">
        <Picker
          label="Animator"
          value={shown && describe(shown)}
          placeholder={watched === null ? 'Choose an animator' : 'It has been destroyed'}
          offers={animators.map((it) => ({ value: it.id, label: describe(it), detail: it.state }))}
          onPick={(id) => play.watch(id)}
        />
      </span>
      {unlisted > 0 && <span className="faint truncate">{unlisted} not listed</span>}
      <span className={`badge ${connected ? 'play-live' : 'warning'}`}>
        {connected ? (attachment.held ? 'held' : 'live') : 'the game has ended'}
      </span>
    </>
  );
}
