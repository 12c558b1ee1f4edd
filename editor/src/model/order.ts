// The order in which transitions are tried: by falling priority, and then as they are written.

import { useEffect, useState } from 'react';

import { samePath } from '../server/paths';
import type { DocumentView, Operation } from '../server/protocol';
import { call } from '../store/session';
import { pathKey } from './json';
import type { Transition } from './machine';

function withPriority({ path, priority }: Transition, wanted: number): Operation[] {
  if (priority === wanted) return [];
  const key = [...path, 'priority'];
  return [wanted === 0 ? { op: 'remove', path: key } : { op: 'set', path: key, value: wanted }];
}

/** What makes the transition at `from` among `tried` come at `to`. */
export function reorder(tried: readonly Transition[], from: number, to: number): Operation[] {
  const [moved, passed] = [tried[from], tried[to]];
  if (!moved || !passed || from === to) return [];
  const list = moved.path.slice(0, -1);
  if (!passed.inherited && samePath(list, passed.path.slice(0, -1))) {
    const [old, beside] = [Number(moved.path.at(-1)), Number(passed.path.at(-1))];
    const index = to < from ? beside - Number(old < beside) : beside + Number(old > beside);
    const move: Operation[] = index === old ? [] : [{ op: 'move', path: list, from: old, to: index }];
    return [...withPriority(moved, passed.priority), ...move];
  }
  // They are written apart, so only priorities can order them. Those further on make room.
  const step = to < from ? 1 : -1;
  const further = to < from ? tried.slice(0, to).reverse() : tried.slice(to + 1);
  const room = further[0] ? Math.max(0, 2 - step * (further[0].priority - passed.priority)) : 0;
  return [
    ...withPriority(moved, passed.priority + step),
    ...further.flatMap((other) => withPriority(other, other.priority + step * room)),
  ];
}

/** Each costs the server a walk of the document. More are listed machine by machine. */
const mostLocated = 100;

/** A machine's transitions may be written anywhere among the layer's, which only the text shows. */
export function useTried(view: DocumentView, transitions: readonly Transition[]): readonly Transition[] {
  const own = transitions.filter((transition) => !transition.inherited);
  const mixed = own.length <= mostLocated && own.some((transition) => transition.scope !== own[0]?.scope);
  const asked = mixed ? JSON.stringify(own.map((transition) => transition.path)) : null;
  const [offsets, setOffsets] = useState<ReadonlyMap<string, number>>(new Map());
  useEffect(() => {
    if (asked === null) return;
    const locate = async (path: Transition['path']): Promise<[string, number]> => {
      const span = await call('locate', { document: view.path, path });
      return [pathKey(path), span?.from ?? 0];
    };
    Promise.all((JSON.parse(asked) as Transition['path'][]).map(locate)).then(
      (found) => setOffsets(new Map(found)),
      () => setOffsets(new Map()),
    );
  }, [asked, view.path, view.revision]);
  if (!mixed) return transitions;
  const offset = (it: Transition): number => (it.inherited ? -1 : (offsets.get(pathKey(it.path)) ?? 2 ** 31));
  return transitions.toSorted((a, b) => b.priority - a.priority || offset(a) - offset(b));
}
