// With `?attach` in its address, the page attaches to each game as it starts. An engine's editor asks for that.

import { addressOf, fetchJson } from './line';
import type { GameInfo } from './protocol';
import { play, usePlay } from './store';

const period = 1000;

/** Goes on until what it gives is called. */
export function followGames(): (() => void) | undefined {
  if (!new URLSearchParams(location.search).has('attach')) return undefined;
  // One that the author has left for the preview stays left.
  const seen = new Set<string>();
  const look = async (): Promise<void> => {
    const games = await fetchJson<GameInfo[]>(addressOf('games')).catch(() => []);
    const { attachment } = usePlay.getState();
    if (attachment?.connected) return;
    const fresh = games.find(({ id }) => !seen.has(id));
    if (fresh) seen.add(fresh.id);
    // One that is held is being scrubbed through.
    if (fresh || (attachment && !attachment.held)) play.attach(fresh?.id ?? null);
  };
  const timer = setInterval(() => void look(), period);
  return () => clearInterval(timer);
}
