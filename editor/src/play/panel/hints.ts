// What a document's uses of a parameter say about the values that are worth trying.

import { isList, isTable } from '../../server/paths';
import type { Json } from '../../server/protocol';
import type { Steered } from '../matching';

export interface Hints {
  readonly least: number;
  readonly most: number;
  readonly strings: readonly string[];
}

/** A formula, with the numbers that a blend or a pick lays along it. */
interface Use {
  readonly text: string;
  readonly points: readonly number[];
}

const formulaKeys = ['when', 'speed', 'weight', 'by', 'velocity', 'duration'];

function* usesIn(value: Json | undefined): Generator<Use> {
  if (isList(value)) for (const item of value) yield* usesIn(item);
  if (!isTable(value)) return;
  const places = isList(value.points) ? value.points.map((it) => (isTable(it) ? it.at : null)) : [];
  for (const [key, inner] of Object.entries(value)) {
    const formulas = formulaKeys.includes(key) ? [inner].flat() : [];
    for (const [axis, text] of formulas.entries()) {
      const along = places.flatMap((at) => (isList(at) && formulas.length > 1 ? at[axis] : at));
      if (typeof text === 'string') yield { text, points: along.filter((it) => typeof it === 'number') };
    }
    yield* usesIn(inner);
  }
}

/** The least of 1, 2, 5, 10 and so on that is no less. */
function roundUp(size: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(size, 1)));
  return power * ([1, 2, 5].find((step) => step * power >= size) ?? 10);
}

export function hintsFor(document: Json | undefined, steered: readonly Steered[]): (name: string) => Hints {
  const clauses = [...usesIn(document)].flatMap(({ text, points }) =>
    text.split(/&&|\|\||\b(?:and|or)\b/).map((clause) => {
      const words = clause.match(/`[^`]*`|'[^']*'|"[^"]*"|[\p{L}_][\p{L}\p{N}_]*|[\d.]+/gu) ?? [];
      return { words: Array.from(words), points };
    }),
  );
  return (name) => {
    const uses = clauses.filter(({ words }) => words.includes(name) || words.includes(`\`${name}\``));
    const [words, points] = [uses.flatMap((use) => use.words), uses.flatMap((use) => use.points)];
    // A threshold needs room on both of its sides.
    const thresholds = words.map((word) => Number(word) * 1.5).filter(Number.isFinite);
    const speeds = steered.filter((it) => it.parameter === name).map((it) => it.fastest);
    const most = roundUp([...points, ...thresholds, ...speeds].reduce((a, b) => Math.max(a, Math.abs(b)), 0));
    const isUnsigned = points.length > 0 && points.every((at) => at >= 0);
    const strings = words.filter((word) => /^['"]/.test(word)).map((word) => word.slice(1, -1));
    return { least: isUnsigned ? 0 : -most, most, strings: [...new Set(strings)] };
  };
}
