import './states.css';

import { ArrowRightLeft, Flag, Layers, Plus, Workflow } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';

import { addState, askState } from '../../model/actions';
import { pathKey } from '../../model/json';
import { useLiveness } from '../../model/live';
import {
  describeState,
  describeTransition,
  family,
  type Holder,
  initialOf,
  type Layer,
  layerAt,
  layersOf,
  leaves,
  type State,
  stateAround,
  transitionAt,
} from '../../model/machine';
import { problemsUnder } from '../../model/problems';
import { originOf } from '../../server/paths';
import type { DocumentView, KeyPath, Problem } from '../../server/protocol';
import { useSelected, useView } from '../../store/editor';
import { IconButton } from '../../widgets/Button';
import { Empty } from '../../widgets/Empty';
import { Segmented } from '../../widgets/inputs';
import { ProblemMark } from '../../widgets/Prose';
import { Tree, TreeRow } from '../../widgets/Tree';
import { type BoxKind, kindOf } from '../graph/diagram';
import { useLocation } from '../graph/location';
import { kindIcons } from '../graph/StateNode';
import { describeEnds, Exits, TransitionRows } from './Transitions';

interface StateRowProps {
  /** The key path as text, so that a row that has not changed is not drawn again. */
  readonly id: string;
  readonly layer: string;
  readonly depth: number;
  readonly kind: BoxKind;
  readonly detail: string;
  readonly initial: boolean;
  readonly inherited: boolean;
  readonly problem?: Problem;
}

const StateRow = memo(function StateRow({
  id,
  layer,
  depth,
  kind,
  detail,
  initial,
  inherited,
  problem,
}: StateRowProps) {
  const path = JSON.parse(id) as KeyPath;
  const name = String(path.at(-1));
  const live = useLiveness(layer, name);
  const Icon = kindIcons[kind];
  return (
    <TreeRow
      label={name}
      path={path}
      depth={depth}
      className={`kind-${kind} ${inherited ? 'inherited' : ''}`}
      data-live={live}
    >
      <Icon className="kind" />
      <span className="truncate">{name}</span>
      {initial && <Flag className="initial-flag" aria-label="Initial state" />}
      <span className="detail truncate">{detail}</span>
      <ProblemMark problem={problem} />
    </TreeRow>
  );
});

/** The state whose ways out are listed: the selected one, which stays while one of those is selected. */
function useUnfolded(view: DocumentView): State | null {
  const selected = useSelected() ?? [];
  const [last, setLast] = useState<KeyPath>([]);
  const transition = transitionAt(view, selected);
  const layer = layerAt(view, selected);
  const before = stateAround(view, last);
  let state = stateAround(view, selected);
  if (transition) {
    const isExit = (state: State | null): boolean =>
      state !== null && layer.states.get(state.name) === state && leaves(layer, transition, state);
    state = isExit(before) ? before : ([...layer.states.values()].find(isExit) ?? null);
  }
  if (state && state !== before) setLast(state.path);
  return state;
}

function StateList({ view, search }: { view: DocumentView; search: string }): ReactNode {
  const unfolded = useUnfolded(view);
  const layers = layersOf(view);
  const rows = (layer: Layer, holder: Holder, depth: number): ReactNode[] =>
    holder.children
      .filter((state) => family(state).some((it) => it.name.toLowerCase().includes(search)))
      .flatMap((state) => [
        <StateRow
          key={pathKey(state.path)}
          id={pathKey(state.path)}
          layer={layer.name}
          depth={depth}
          kind={kindOf(state)}
          detail={describeState(state)}
          initial={initialOf(holder) === state.name}
          inherited={originOf(view, state.path) === 'inherited'}
          problem={problemsUnder(view, state.path)[0]}
        />,
        ...(state === unfolded ? [<Exits key="exits" state={state} depth={depth + 1} />] : []),
        ...rows(layer, state, depth + 1),
      ]);
  if (layers.every((layer) => layer.children.length === 0) && layers.length === 1) {
    return (
      <Empty icon={Workflow} title="No states yet">
        Press + to add one for a clip.
      </Empty>
    );
  }
  return (
    <Tree label="States" className="scroll" data-main>
      {layers.map((layer) => [
        layers.length > 1 && (
          <TreeRow
            key={layer.name}
            label={`Layer ${layer.name}`}
            path={['layers', layer.name]}
            className="heading"
          >
            <Layers />
            <span className="truncate">{layer.name}</span>
          </TreeRow>
        ),
        ...rows(layer, layer, layers.length > 1 ? 1 : 0),
      ])}
    </Tree>
  );
}

/** The states of every layer, or the transitions of the layer that the graph shows. */
export function States(): ReactNode {
  const view = useView();
  const { path } = useLocation();
  const layer = layerAt(view, path);
  const [shown, setShown] = useState<'States' | 'Transitions'>('States');
  const [filter, setFilter] = useState('');
  const search = filter.trim().toLowerCase();
  const add = async (): Promise<void> => {
    const state = await askState(layer);
    const machine = stateAround(view, path);
    if (state) await addState(machine?.isMachine ? machine : layer, state);
  };
  const transitions = layer.transitions.filter((it) =>
    `${describeEnds(it)} ${describeTransition(it.table)}`.toLowerCase().includes(search),
  );
  return (
    <>
      <div className="toolbar">
        <Segmented label="List" value={shown} options={['States', 'Transitions']} onChange={setShown} />
        <span className="grow" />
        <IconButton icon={Plus} label="Add a state" onClick={() => void add()} />
      </div>
      {shown === 'States' ? (
        <StateList view={view} search={search} />
      ) : layer.transitions.length === 0 ? (
        <Empty icon={ArrowRightLeft} title="No transitions yet">
          In the graph, drag from the dot on a state to another state.
        </Empty>
      ) : (
        <Tree label="Transitions" className="scroll" data-main>
          <TransitionRows transitions={transitions} />
        </Tree>
      )}
      <input
        type="search"
        className="input filter"
        aria-label="Filter"
        placeholder="Filter"
        value={filter}
        onChange={(event) => setFilter(event.target.value)}
      />
    </>
  );
}
