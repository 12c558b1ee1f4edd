// Playing a clip once over the state machine, as a game would.

import { Square, Swords } from 'lucide-react';
import type { ReactNode } from 'react';

import { freeName, listOf, tableOf, textOf } from '../../model/json';
import { useValue } from '../../store/editor';
import { Button, IconButton } from '../../widgets/Button';
import { Picker } from '../../widgets/Picker';
import type { LayerReport } from '../protocol';
import { play, usePlay } from '../store';

/** Sprites cut, and models fade. */
function fadeSeconds(): number {
  return usePlay.getState().cast?.joints.length ? 0.15 : 0;
}

/** With no layer it plays on the whole character, on one that is added for that. */
function playAction(clip: string, given?: string): void {
  const layers = usePlay.getState().report?.layers ?? [];
  const isTaken = (name: string): boolean => layers.some((it) => it.name === name && it.state !== null);
  const [layer, fade] = [given ?? freeName('action', isTaken), fadeSeconds()];
  const isNew = !layers.some((it) => it.name === layer);
  play.input({
    ...(isNew && { add_layer: { name: layer, covers: fade === 0 } }),
    play: { clip, layer, mode: 'once', restart: true, fade, fade_out: fade },
  });
}

export function ActionPicker({ layer }: { layer?: string }): ReactNode {
  const clips = usePlay((state) => state.cast?.clips);
  const label = layer === undefined ? 'Play an action' : `Play an action on ${layer}`;
  return (
    <Picker label={label} offers={clips ?? []} onPick={(clip) => playAction(clip, layer)}>
      <IconButton icon={Swords} label={label} />
    </Picker>
  );
}

/** For a layer with no states. */
export function ActionTools({ layer: { name, plays } }: { layer: LayerReport }): ReactNode {
  const isAttached = usePlay((state) => state.attachment !== null);
  const stop = (): void => play.input({ clear_layer: { layer: name, fade: fadeSeconds() } });
  return (
    !isAttached && (
      <>
        <ActionPicker layer={name} />
        <IconButton icon={Square} label={`Stop ${name}`} disabled={plays.length === 0} onClick={stop} />
      </>
    )
  );
}

export function Sections({ layer: { name, plays } }: { layer: LayerReport }): ReactNode {
  const { clip = '', section } = plays.at(-1) ?? {};
  const isAttached = usePlay((state) => state.attachment !== null);
  const sections = listOf(useValue(['clips', clip, 'sections'])).map((it) => textOf(tableOf(it).name));
  return (
    sections.length > 0 && (
      <div className="play-triggers" role="group" aria-label="Sections">
        {sections.map((to) => (
          <Button
            key={to}
            title="Jump to this section"
            disabled={isAttached}
            data-live={to === section}
            onClick={() => play.input({ section: { clip, layer: name, to } })}
          >
            {to}
          </Button>
        ))}
      </div>
    )
  );
}
