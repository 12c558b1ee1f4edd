import { ArrowRight, CornerDownRight, GripVertical } from 'lucide-react';
import type { ReactNode } from 'react';

import {
  describeTransition,
  layerAt,
  leaves,
  type State,
  thenOf,
  type Transition,
} from '../../model/machine';
import { reorder, useTried } from '../../model/order';
import { problemsUnder } from '../../model/problems';
import { samePath } from '../../server/paths';
import { select, useEditor, useView } from '../../store/editor';
import { edit } from '../../store/session';
import { ProblemMark } from '../../widgets/Prose';
import { useReorder } from '../../widgets/reorder';
import { TreeRow } from '../../widgets/Tree';

export function describeEnds({ from, to }: Transition): string {
  return `${from.map((name) => (name === '*' ? 'Any' : name)).join(', ')} → ${to}`;
}

interface Props {
  readonly transitions: readonly Transition[];
  readonly depth?: number;
  /** Whether they all leave one state, which then need not be named. */
  readonly exits?: boolean;
}

/** Rows in the order that they are tried, which dragging changes. */
export function TransitionRows({ transitions, depth, exits = false }: Props): ReactNode {
  const view = useView();
  const tried = useTried(view, transitions);
  const move = async (from: number, to: number): Promise<void> => {
    const operations = reorder(tried, from, to);
    const moved = operations.find((operation) => operation.op === 'move');
    const wasSelected = useEditor
      .getState()
      .selection.some((path) => tried.some((it) => samePath(it.path, path)));
    // The selection is by index, so it must follow what moved.
    if ((await edit('Reorder transitions', operations)) && moved && wasSelected)
      select([...moved.path, moved.to]);
  };
  const handle = useReorder(tried.length, (from, to) => void move(from, to));
  return tried.map((transition, index) => {
    const { path, to, table, inherited, from, priority } = transition;
    const ends = describeEnds(transition);
    return (
      <TreeRow
        key={index}
        label={ends}
        title={`${ends}: ${describeTransition(table)}`}
        path={path}
        depth={depth}
        className={`transition ${inherited ? 'inherited' : ''}`}
        {...handle(index, !inherited)}
      >
        <span className="grip row faint">
          {exits && <ArrowRight />}
          <GripVertical />
        </span>
        <span className="truncate">{exits ? to : ends}</span>
        {exits && from.includes('*') && <span className="badge faint">any</span>}
        <span className="detail truncate">{describeTransition(table)}</span>
        {priority !== 0 && (
          <span className="badge muted" title="Priority">
            {priority}
          </span>
        )}
        <ProblemMark problem={problemsUnder(view, path)[0]} />
      </TreeRow>
    );
  });
}

/** Every way out of a state. */
export function Exits({ state, depth }: { state: State; depth?: number }): ReactNode {
  const layer = layerAt(useView(), state.path);
  const transitions = layer.transitions.filter((transition) => leaves(layer, transition, state));
  const then = thenOf(state.table);
  return (
    <>
      <TransitionRows transitions={transitions} depth={depth} exits />
      {then !== undefined && (
        <TreeRow label={`${state.name} then ${then}`} path={[...state.path, 'then']} depth={depth}>
          <CornerDownRight className="faint" />
          <span className="truncate">{then}</span>
          <span className="detail truncate">when it has finished</span>
        </TreeRow>
      )}
    </>
  );
}
