import { type ReactNode, useEffect } from 'react';

import { useEditor } from '../store/editor';
import { useShortcuts } from '../widgets/shortcuts';
import { followGames } from './games';
import { play, start } from './store';

/** Keeps a document's preview running, whichever panels are on show. */
export function Playback({ path }: { path: string }): ReactNode {
  useEffect(() => start(path), [path]);
  useEffect(followGames, [path]);
  // The server then plays the run again while the panels are being drawn, and not after.
  useEffect(
    () =>
      useEditor.subscribe(({ view }, before) => {
        if (view?.compiled !== before.view?.compiled) void play.refresh();
      }),
    [],
  );
  useShortcuts({ Space: play.toggle, Comma: play.back, Period: play.step });
  return null;
}
