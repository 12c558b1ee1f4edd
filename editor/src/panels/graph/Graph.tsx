import '@xyflow/react/dist/base.css';
import './graph.css';

import { ReactFlowProvider, useReactFlow } from '@xyflow/react';
import {
  ChevronRight,
  Layers,
  LayoutDashboard,
  Plus,
  Scan,
  Search,
  SquareDashedMousePointer,
  ZoomIn,
  ZoomOut,
} from 'lucide-react';
import { Fragment, type ReactNode, useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';

import { askState, stateForClip } from '../../model/actions';
import { pathKey } from '../../model/json';
import { layersOf, type State } from '../../model/machine';
import { selectionMenu } from '../../model/menus';
import type { Point } from '../../model/places';
import { samePath } from '../../server/paths';
import type { DocumentView } from '../../server/protocol';
import { reveal, select, useEditor, useView } from '../../store/editor';
import { Button, IconButton } from '../../widgets/Button';
import { askPick } from '../../widgets/Dialog';
import { Menu, type MenuItem, pressIn } from '../../widgets/Menu';
import { addLayer, clipDrag } from '../document/additions';
import { below, freeSpot, rectsOf } from './arrange';
import { around, boxMenu, Canvas, fitting } from './Canvas';
import { addAt, paneMenu, pasteAt, pin, type Scene, tidy } from './edits';
import { FirstStep } from './FirstStep';
import { diagramAt, goTo, useLocation } from './location';

function lineage(state: State | null): State[] {
  return state ? [...lineage(state.parent), state] : [];
}

function Crumbs({ view, scene }: { view: DocumentView; scene: Scene }): ReactNode {
  const layers: MenuItem[] = [
    ...layersOf(view).map((layer) => ({
      label: layer.name,
      checked: layer === scene.layer,
      run: () => goTo(layer.path),
    })),
    'separator',
    { label: 'Add a layer…', icon: Plus, run: () => void addLayer() },
  ];
  return (
    <nav className="row grow crumbs" aria-label="Layer and machine">
      <Menu items={layers}>
        <IconButton icon={Layers} label="Layers" />
      </Menu>
      {[scene.layer, ...lineage(scene.machine)].map((holder, index) => (
        <Fragment key={index}>
          {index > 0 && <ChevronRight className="faint" />}
          <Button look="quiet" onClick={() => goTo(holder.path)}>
            {holder.name}
          </Button>
        </Fragment>
      ))}
    </nav>
  );
}

async function findState(view: DocumentView): Promise<void> {
  const states = layersOf(view).flatMap((layer) =>
    [...layer.states.values()].map((state) => ({ layer, state })),
  );
  const offers = states.map(({ layer, state }, index) => ({
    value: String(index),
    label: state.name,
    detail: state.parent?.name ?? layer.name,
  }));
  const found = states[Number((await askPick({ label: 'Find a state', offers })) ?? -1)];
  if (found) reveal(found.state.path);
}

function Board({ view, scene, id }: { view: DocumentView; scene: Scene; id: string }): ReactNode {
  const flow = useReactFlow();
  const area = useRef<HTMLDivElement>(null);
  const [selecting, setSelecting] = useState(false);
  const selected = useEditor(
    ({ selection }) => selection.findLast((path) => path[0] !== 'editor') ?? selection[0],
  );
  const chosen = scene.boxes.find((box) => selected && samePath(box.path, selected));

  const visible = (): { from: Point; to: Point } => {
    const { left = 0, top = 0, right = 0, bottom = 0 } = area.current?.getBoundingClientRect() ?? {};
    return {
      from: flow.screenToFlowPosition({ x: left, y: top }),
      to: flow.screenToFlowPosition({ x: right, y: bottom }),
    };
  };
  const vacancy = (): Point =>
    freeSpot([...scene.rects.values()], around({ x: visible().from.x + 240, y: visible().from.y + 60 }));
  const fit = (): void => void flow.fitView(fitting);
  const layOut = (): void => void tidy(scene).then(() => requestAnimationFrame(fit));
  const add = (): void => void askState(scene.layer).then((state) => addAt(scene, state, vacancy()));

  const bringIntoView = useEffectEvent(() => {
    const rect = scene.rects.get(chosen?.id ?? '');
    if (!rect || !flow.viewportInitialized) return;
    const { from, to } = visible();
    const [x, y] = [rect.x + rect.width / 2, rect.y + rect.height / 2];
    const isSeen = x > from.x && x < to.x && y > from.y && y < to.y;
    // What was picked in the graph itself is already where the eye is.
    const isLegible = flow.getZoom() > 0.45 || area.current?.matches(':hover');
    if (!isSeen || !isLegible) void flow.setCenter(x, y, { zoom: Math.max(flow.getZoom(), 0.7) });
  });
  useEffect(() => bringIntoView(), [selected]);

  useEffect(() => {
    // The browser's own event gives the clipboard without asking for leave.
    const paste = (event: ClipboardEvent): void => {
      if (!area.current?.contains(document.activeElement)) return;
      pasteAt(scene, event.clipboardData?.getData('text/plain') ?? '', below([...scene.rects.values()]));
    };
    addEventListener('paste', paste);
    return () => removeEventListener('paste', paste);
  }, [scene]);

  const keyed = (): MenuItem[] => [
    ...(chosen ? boxMenu(scene, chosen) : selectionMenu(() => pin(scene))),
    ...paneMenu(scene, vacancy, layOut),
    { label: 'Fit', keys: 'f', run: fit },
    { label: 'Find', keys: '$mod+f', run: () => void findState(view) },
    { label: 'Zoom in', keys: 'Equal', run: () => void flow.zoomIn() },
    { label: 'Zoom out', keys: 'Minus', run: () => void flow.zoomOut() },
    {
      label: 'Open',
      keys: '$mod+Enter',
      disabled: chosen?.kind !== 'machine',
      run: () => goTo(chosen?.path ?? []),
    },
    {
      label: 'Leave',
      keys: 'Escape',
      run: () => (selected ? select() : goTo((scene.machine?.parent ?? scene.layer).path)),
    },
  ];
  return (
    <>
      <div className="toolbar">
        <Crumbs view={view} scene={scene} />
        <Button icon={Plus} look="quiet" title="Add a state (N)" onClick={add}>
          State
        </Button>
        <span className="divider" />
        <IconButton
          icon={SquareDashedMousePointer}
          label="Drag to select"
          keys="Shift"
          pressed={selecting}
          onClick={() => setSelecting(!selecting)}
        />
        <IconButton icon={Search} label="Find a state" keys="$mod+f" onClick={() => void findState(view)} />
        <IconButton icon={LayoutDashboard} label="Lay out" keys="l" onClick={layOut} />
        <span className="divider" />
        <IconButton icon={ZoomOut} label="Zoom out" keys="-" onClick={() => void flow.zoomOut()} />
        <IconButton icon={ZoomIn} label="Zoom in" keys="=" onClick={() => void flow.zoomIn()} />
        <IconButton icon={Scan} label="Fit to view" keys="f" onClick={fit} />
      </div>
      <div
        ref={area}
        className="graph"
        data-main
        tabIndex={-1}
        onKeyDown={(event) => pressIn(keyed, event.nativeEvent)}
        onPointerDownCapture={(event) => {
          if (!event.currentTarget.contains(document.activeElement)) event.currentTarget.focus();
        }}
        onDragOver={(event) => {
          if (event.dataTransfer.types.includes(clipDrag)) event.preventDefault();
        }}
        onDrop={(event) => {
          const clip = event.dataTransfer.getData(clipDrag);
          const place = around(flow.screenToFlowPosition({ x: event.clientX, y: event.clientY }));
          if (clip) addAt(scene, stateForClip(scene.layer, clip), place);
        }}
      >
        <Canvas
          scene={scene}
          id={id}
          selecting={selecting}
          menuAt={(place) => paneMenu(scene, () => place, layOut)}
        />
        {scene.boxes.length === 0 && <FirstStep view={view} addState={add} />}
      </div>
    </>
  );
}

export function Graph(): ReactNode {
  const view = useView();
  const { path } = useLocation();
  const scene = useMemo((): Scene => {
    const diagram = diagramAt(view, path);
    return { ...diagram, rects: rectsOf(view, diagram) };
  }, [view, path]);
  const id = pathKey([view.path, ...(scene.machine ?? scene.layer).path]);
  return (
    <ReactFlowProvider key={id}>
      <Board view={view} scene={scene} id={id} />
    </ReactFlowProvider>
  );
}
