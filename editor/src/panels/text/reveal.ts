import { create } from 'zustand';

import type { Span } from '../../server/protocol';
import { showPanel } from '../../shell/dock';

/** The span that the Text panel is to go to, until it has. */
export const useWanted = create<{ span: Span | null }>(() => ({ span: null }));

export function revealSpan(span: Span): void {
  useWanted.setState({ span });
  showPanel('Text');
}
