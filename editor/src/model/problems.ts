import type { DocumentView, KeyPath, Problem } from '../server/protocol';
import { pathKey } from './json';

const known = new WeakMap<DocumentView['problems'], Map<string, Problem[]>>();

/** The problems at a key and below it, errors first. */
export function problemsUnder({ problems }: DocumentView, path: KeyPath): readonly Problem[] {
  let index = known.get(problems);
  if (!index) {
    index = new Map();
    known.set(problems, index);
    for (const problem of problems.toSorted((a, b) => a.severity.localeCompare(b.severity))) {
      for (let length = 0; problem.path && length <= problem.path.length; length++) {
        const key = pathKey(problem.path.slice(0, length));
        const found = index.get(key);
        if (found) found.push(problem);
        else index.set(key, [problem]);
      }
    }
  }
  return index.get(pathKey(path)) ?? [];
}
