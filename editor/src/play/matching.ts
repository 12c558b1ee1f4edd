// What the panels know of the states that match motion.

import { spell } from '../model/conditions';
import { tableOf } from '../model/json';
import { layersOf } from '../model/machine';
import type { DocumentView } from '../server/protocol';
import type { Cast, Coverage } from './protocol';

export interface Steered {
  /** The vec2 parameter that is the wanted velocity. */
  readonly parameter: string;
  /** Metres a second: what its clips most often go at, and the most. */
  readonly usual: number;
  readonly fastest: number;
}

function speedsOf(coverage: readonly Coverage[]): [usual: number, fastest: number] {
  // The slowest range is standing.
  const moving = coverage.filter((cell) => cell.speeds[0] > 0 && cell.seconds > 0);
  const ranges = Array.from(
    Map.groupBy(moving, ({ speeds }) => (speeds[0] + speeds[1]) / 2),
    ([speed, cells]) => ({
      speed,
      seconds: cells.reduce((sum, cell) => sum + cell.seconds, 0),
    }),
  );
  const fastest = ranges.at(-1)?.speed ?? 1;
  return [ranges.sort((a, b) => b.seconds - a.seconds)[0]?.speed ?? 1, fastest];
}

/** Those of the matching states whose velocity is one parameter. */
export function steeredOf(view: DocumentView | null, cast: Cast | null): Steered[] {
  if (!view || !cast) return [];
  return cast.matches.flatMap(({ layer, state, coverage }) => {
    const table = layersOf(view)
      .find((it) => it.name === layer)
      ?.states.get(state)?.table;
    const { velocity } = tableOf(table?.match);
    const parameter = view.names.parameters.find(
      (it) => it.kind === 'vec2' && spell(it.name) === velocity,
    )?.name;
    const [usual, fastest] = speedsOf(coverage);
    return parameter === undefined ? [] : [{ parameter, usual, fastest }];
  });
}
