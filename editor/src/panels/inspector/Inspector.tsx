import './inspector.css';

import { ChevronLeft, Ellipsis, Plus } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';

import { rename } from '../../model/actions';
import { fileName, pathKey, tableOf, titleOf } from '../../model/json';
import { layerAt, layersOf, stateAt, type Transition, transitionAt } from '../../model/machine';
import { isNamed, selectionMenu } from '../../model/menus';
import { problemsUnder } from '../../model/problems';
import { optionOf, type Shape, shapeAt } from '../../model/schema';
import { isTable, originOf, valueAt } from '../../server/paths';
import type { DocumentView, KeyPath } from '../../server/protocol';
import { ownerOf, select, useEditor, useView } from '../../store/editor';
import { IconButton } from '../../widgets/Button';
import { TextInput } from '../../widgets/inputs';
import { actionsOf, Menu } from '../../widgets/Menu';
import { Prose } from '../../widgets/Prose';
import { Tree } from '../../widgets/Tree';
import { listedKeys } from '../document/additions';
import { describeEnds, Exits, TransitionRows } from '../states/Transitions';
import { Field, Keys } from './Field';
import { rivalsOf, shortKeys } from './hints';
import { listFiles } from './offers';
import { Problems, useHelp } from './Row';
import { asTable, keyOf, slotAt, useSent } from './slot';

/** Whether a selected thing is still there. Some are, with nothing written for them. */
function exists(view: DocumentView, path: KeyPath): boolean {
  if (valueAt(view.value, path) !== undefined) return true;
  if (path[0] === 'clips') return path.length === 2 && view.names.clips.some((clip) => clip.name === path[1]);
  return (
    path[0] === 'editor' || (path[0] === 'layers' && path.length === 2 && layersOf(view)[0].name === path[1])
  );
}

/** A key with no keys of its own is shown among those beside it. */
function subjectOf(path: KeyPath): KeyPath {
  const shape = shapeAt(path);
  return path.length <= ownerOf(path).length || path[0] === 'editor' || (shape && optionOf(shape, 'table'))
    ? path
    : subjectOf(path.slice(0, -1));
}

function kindOf(view: DocumentView, path: KeyPath, shape?: Shape): string {
  if (stateAt(view, path)?.isMachine) return 'Machine';
  const name = (shape && optionOf(shape, 'table')?.name) ?? String(path[0]);
  return titleOf(name.replace(/(?<=.)[A-Z]/g, '_$&').toLowerCase());
}

function Title({
  view,
  paths,
  shape,
}: {
  view: DocumentView;
  paths: readonly KeyPath[];
  shape?: Shape;
}): ReactNode {
  const [path = []] = paths;
  const transition = transitionAt(view, path);
  const owner = ownerOf(path);
  const name = String(path.at(-1));
  const kind = paths.length > 1 ? 'Selection' : kindOf(view, path, shape);
  const place = path
    .slice(Math.max(0, owner.length - 1))
    .map((step) => (typeof step === 'number' ? step + 1 : step));
  const title =
    paths.length > 1 ? `${paths.length} selected` : transition ? describeEnds(transition) : place.join(' › ');
  const isEditable =
    paths.length === 1 && isNamed(path) && (path[0] !== 'layers' || layerAt(view, path).path.length > 0);
  return (
    <div className="toolbar inspector-title">
      {owner.length < path.length && (
        <IconButton
          icon={ChevronLeft}
          label="Back"
          onClick={() => select(...(owner.length > 0 ? [owner] : []))}
        />
      )}
      {isEditable ? (
        <TextInput
          label="Name"
          className="grow"
          value={name}
          accepts={(text) => text.trim() !== ''}
          onCommit={(text) => void rename(path, text.trim())}
        />
      ) : (
        <h2 className="grow truncate">{title || fileName(view.path)}</h2>
      )}
      <span className="badge muted">
        {originOf(view, path) === 'inherited' && path.length > 0 ? `Inherited ${kind.toLowerCase()}` : kind}
      </span>
      {path.length > 0 && (
        <Menu items={() => selectionMenu()}>
          <IconButton icon={Ellipsis} label="Actions" />
        </Menu>
      )}
    </div>
  );
}

function Form({
  view,
  paths,
  shape,
}: {
  view: DocumentView;
  paths: readonly KeyPath[];
  shape: Shape;
}): ReactNode {
  const [path = []] = paths;
  useSent();
  const whole = slotAt([path], [valueAt(view.value, path)]);
  const table = optionOf(shape, 'table');
  if (!table) return <Field slot={whole} shape={shape} label="Value" site={`Document.${String(path[0])}`} />;
  const short = shortKeys[table.name];
  const slot = short === undefined ? whole : asTable(whole, short);
  if (paths.length === 1) {
    const isBase = table.name === 'Layer' && layerAt(view, path).path.length === 0;
    // One that may be a switch instead stays here until it has entries.
    const isListedAlone = (key: string): boolean =>
      shapeAt([key])?.kind !== 'either' || isTable(view.value[key]);
    const hidden =
      path.length === 0
        ? listedKeys().filter(isListedAlone)
        : isBase && !tableOf(slot.value).initial
          ? ['initial']
          : [];
    return (
      <Keys
        shape={table}
        table={tableOf(slot.value)}
        slotOf={(key) => keyOf(slot, key)}
        omit={(key) => hidden.includes(key)}
      />
    );
  }
  if (short !== undefined) return null;
  const valuesOf = (key: string) => paths.map((it) => valueAt(view.value, [...it, key]));
  const slotOf = (key: string) =>
    slotAt(
      paths.map((it) => [...it, key]),
      valuesOf(key),
      rivalsOf(key),
    );
  // Lists, tables and conditions that differ cannot be shown as one.
  const isUnlike = (key: string): boolean =>
    slotOf(key).mixed === true &&
    (['when', 'from'].includes(key) || valuesOf(key).some((it) => typeof it === 'object'));
  return <Keys shape={table} table={tableOf(slot.value)} slotOf={slotOf} omit={isUnlike} />;
}

function Listed({ title, transitions }: { title: string; transitions: readonly Transition[] }): ReactNode {
  return (
    transitions.length > 0 && (
      <Tree label={title}>
        <TransitionRows transitions={transitions} />
      </Tree>
    )
  );
}

const landmarks: Readonly<Record<string, readonly [title: string, help: string]>> = {
  entry: [
    'Entry',
    'The machine starts here. Drag to a state to enter it on a condition; otherwise the initial state is entered.',
  ],
  exit: ['Exit', 'What arrives here leaves the machine, for wherever the machine’s `then` leads.'],
};

/** A box of the graph that is not a state. */
function Landmark({ view, path }: { view: DocumentView; path: KeyPath }): ReactNode {
  const [, table = '', layer = '', name] = path;
  const [title, help] = landmarks[table] ?? [
    'Any state',
    'Transitions from here are tried in every state, except one that is `final`.',
  ];
  const starred = layerAt(view, ['layers', layer]).transitions.filter(
    (it) => it.from.includes('*') && (it.scope?.name ?? '*') === name,
  );
  return (
    <>
      <div className="toolbar inspector-title">
        <h2>{title}</h2>
      </div>
      <div className="scroll form">
        <p className="muted lead">
          <Prose text={help} />
        </p>
        {!(table in landmarks) && <Listed title="Transitions" transitions={starred} />}
      </div>
    </>
  );
}

function Help({ shape }: { shape?: Shape }): ReactNode {
  const { key, help } = useHelp();
  return (
    <p className="help" role="note" aria-label="Help">
      {help && <b>{key} </b>}
      <Prose text={help || (shape?.help ?? '') || ((shape && optionOf(shape, 'table')?.help) ?? '')} />
    </p>
  );
}

export function Inspector(): ReactNode {
  const view = useView();
  const selection = useEditor((state) => state.selection);
  const found = selection.filter((path) => exists(view, path)).map(subjectOf);
  const things = found.filter((path) => path[0] !== 'editor');
  const paths = things.length > 0 ? things : [found[0] ?? []];
  const [path = []] = paths;
  const id = paths.map(pathKey).join();
  useEffect(() => {
    useHelp.setState({ help: '' });
    if (id === '[]' || id.startsWith('["equipment"')) listFiles();
  }, [id]);
  if (path[0] === 'editor') return <Landmark view={view} path={path} />;

  const shape = shapeAt(path);
  const state = paths.length === 1 ? stateAt(view, path) : undefined;
  const addTransition = (): void =>
    actionsOf(selectionMenu())
      .find((action) => action.keys === 't')
      ?.run?.();
  const isFixed = paths.some(
    (it) =>
      /^(transitions|effects)$/.test(String(it.at(-2))) &&
      typeof it.at(-1) === 'number' &&
      originOf(view, it) === 'inherited',
  );
  const isOwn = (at: KeyPath | null): boolean => at?.length === path.length || at?.[path.length] === 'states';
  return (
    <>
      <Title key={id} view={view} paths={paths} shape={shape} />
      <div key={`form ${id}`} className="scroll form">
        {paths.length === 1 && (
          <Problems
            problems={problemsUnder(view, path).filter(
              (it) => isOwn(it.path) && (it.path?.length ?? 0) <= path.length + 1,
            )}
          />
        )}
        {paths.length > 1 && (
          <Listed
            title="Selected transitions"
            transitions={paths.flatMap((it) => transitionAt(view, it) ?? [])}
          />
        )}
        {isFixed && (
          <p className="muted lead">
            It can be changed only in the document that this one extends. To overrule a transition, add one of
            higher priority.
          </p>
        )}
        <fieldset disabled={isFixed}>
          {shape && paths.slice(1).every((it) => shapeAt(it) === shape) && (
            <Form view={view} paths={paths} shape={shape} />
          )}
        </fieldset>
        {state && (
          <>
            <h3 className="row">
              <span className="grow">Transitions, as they are tried</span>
              <IconButton icon={Plus} label="Add a transition" onClick={addTransition} />
            </h3>
            <Tree label="Transitions">
              <Exits state={state} />
            </Tree>
          </>
        )}
      </div>
      <Help shape={shape} />
    </>
  );
}
