// Times in a document that counts in ticks.

import { valueAt } from '../server/paths';
import type { DocumentView, Json } from '../server/protocol';

export function tickRateOf(view: DocumentView): number | null {
  const rate = valueAt(view.value, ['tick_rate']);
  return typeof rate === 'number' && rate >= 1 ? rate : null;
}

/** The seconds in a time that is written as seconds, or as ticks such as `"5t"`. */
export function secondsIn(written: Json | undefined, rate: number | null): number {
  if (typeof written === 'number') return written;
  return typeof written === 'string' && rate !== null ? (parseFloat(written) || 0) / rate : 0;
}
