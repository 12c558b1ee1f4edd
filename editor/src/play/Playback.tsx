import { type ReactNode, useEffect } from 'react';

import { useEditor } from '../store/editor';
import { useShortcuts } from '../widgets/shortcuts';
import { play, start } from './store';

/** Keeps a document's preview running, whichever panels are on show. */
export function Playback({ path }: { path: string }): ReactNode {
  const compiled = useEditor((state) => state.view?.compiled);
  useEffect(() => start(path), [path]);
  useEffect(() => void play.refresh(), [compiled]);
  useShortcuts({ Space: play.toggle, Comma: play.back, Period: play.step });
  return null;
}
