import {
  Background,
  MiniMap,
  type OnConnectEnd,
  type OnNodesChange,
  ReactFlow,
  SelectionMode,
  useReactFlow,
  useViewportStore,
} from '@xyflow/react';
import { ArrowRight, Boxes } from 'lucide-react';
import { type MouseEvent, type ReactNode, useState } from 'react';

import { askRename, askState, askTarget } from '../../model/actions';
import { pathKey } from '../../model/json';
import { selectionMenu } from '../../model/menus';
import type { Point } from '../../model/places';
import { select, toggleSelected, useEditor } from '../../store/editor';
import { edit } from '../../store/session';
import { type MenuItem, showMenu } from '../../widgets/Menu';
import { Aimed, Backdrop } from './Backdrop';
import type { Box, Link } from './diagram';
import { addAt, connect, pin, type Scene, unlinkMenu } from './edits';
import { type Aim, useElements } from './elements';
import { stateSize } from './geometry';
import { LinkEdge, NewLink } from './LinkEdge';
import { goTo, viewports } from './location';
import { StateNode, type StateNodeType } from './StateNode';
import { useEvent } from './useEvent';

const nodeTypes = { state: StateNode };
const edgeTypes = { link: LinkEdge };
const grid: [number, number] = [5, 5];
/** How near to a link of the backdrop the pointer must be, in pixels. */
const reach = 6;
const modifiers = ['Control', 'Meta', 'Shift'];
const buttons = { middle: [1], leftOrMiddle: [0, 1] };
export const fitting = { padding: '26px', maxZoom: 1 } as const;

/** The corner of a state whose middle is at a point. */
export function around({ x, y }: Point): Point {
  return {
    x: Math.round((x - stateSize.width / 2) / 10) * 10,
    y: Math.round((y - stateSize.height / 2) / 10) * 10,
  };
}

/** The menu of a box. Those that are not states have only transitions to add. */
export function boxMenu(scene: Scene, box: Box): MenuItem[] {
  if (box.path[0] !== 'editor') {
    const open = { label: 'Open', icon: Boxes, run: () => goTo(box.path) };
    return [...(box.kind === 'machine' ? [open] : []), ...selectionMenu(() => pin(scene))];
  }
  const add = async (): Promise<void> => {
    const to = await askTarget(
      'Add a transition to',
      scene.layer,
      scene.machine !== null && box.kind === 'any',
    );
    if (to !== null) connect(scene, box, to);
  };
  return [
    {
      label: 'Add a transition…',
      icon: ArrowRight,
      keys: 't',
      disabled: box.kind === 'exit',
      run: () => void add(),
    },
  ];
}

interface Props {
  readonly scene: Scene;
  /** Names this graph among those whose viewports are remembered. */
  readonly id: string;
  /** Whether a drag on the background selects, and does not pan. */
  readonly selecting: boolean;
  readonly menuAt: (place: Point) => MenuItem[];
}

export function Canvas({ scene, id, selecting, menuAt }: Props): ReactNode {
  const flow = useReactFlow();
  const [dragged, setDragged] = useState<ReadonlyMap<string, Point>>(new Map());
  const [viewport] = useState(() => viewports.get(id));
  const [fitsAtFirst] = useState(!viewport && scene.boxes.length > 0);
  const isFar = useViewportStore(({ transform }) => transform[2] < 0.3);
  const { nodes, edges, backdrop, linkAt } = useElements(scene, scene.rects, dragged);
  const [aim, setAim] = useState<Aim>();
  const aimOf = (event: MouseEvent | globalThis.MouseEvent): Aim | undefined => {
    if (!(event.target instanceof Element && event.target.matches('.react-flow__pane'))) return undefined;
    const place = flow.screenToFlowPosition({ x: event.clientX, y: event.clientY }, { snapToGrid: false });
    return linkAt(place, reach / flow.getZoom());
  };
  const placeOf = (event: { clientX: number; clientY: number }): Point =>
    around(flow.screenToFlowPosition({ x: event.clientX, y: event.clientY }));

  const change = useEvent<Parameters<OnNodesChange<StateNodeType>>>((changes) => {
    const picks = new Map(changes.getByType('select').map((it) => [it.id, it.selected]));
    if (picks.size > 0) {
      const selected = new Set(useEditor.getState().selection.map(pathKey));
      select(
        ...scene.boxes
          .filter((box) => picks.get(box.id) ?? selected.has(pathKey(box.path)))
          .map((box) => box.path),
      );
    }
    const moves = changes.getByType('position');
    if (moves.length === 0) return;
    const moved = new Map([
      ...dragged,
      ...moves.flatMap(({ id, position }) => (position ? [[id, position] as const] : [])),
    ]);
    setDragged(moved);
    if (moves.some((move) => move.dragging)) return;
    void edit('Move', pin(scene, moved)).then(() => setDragged((now) => (now === moved ? new Map() : now)));
  });
  const dropLink = useEvent<Parameters<OnConnectEnd>>((event, { fromNode, toNode, isValid }) => {
    const [from, to] = [fromNode, toNode].map((node) => scene.boxes.find((box) => box.id === node?.id));
    if (from && to && isValid) connect(scene, from, to);
    else if (
      from &&
      'clientX' in event &&
      event.target instanceof Element &&
      event.target.matches('.react-flow__pane')
    ) {
      const place = placeOf(event);
      void askState(scene.layer).then((state) => addAt(scene, state, place, from));
    }
  });
  const open = useEvent((_: MouseEvent, { data: { box } }: StateNodeType) => {
    if (box.kind === 'machine') goTo(box.path);
    else if (box.kind === 'outside') goTo(box.path.slice(0, -2));
    else if (box.path[0] !== 'editor') void askRename(box.path);
  });
  const nodeMenu = useEvent((event: MouseEvent, node: StateNodeType) => {
    if (!node.selected) select(node.data.box.path);
    showMenu(event, boxMenu(scene, node.data.box));
  });
  const pickLink = (event: MouseEvent, link: Link | undefined): void => {
    const paths = link?.paths ?? [];
    if (event.ctrlKey || event.metaKey || event.shiftKey) paths.forEach(toggleSelected);
    else select(...paths);
    event.currentTarget.closest<HTMLElement>('[data-main]')?.focus();
  };
  const linkMenu = (link: Link): MenuItem[] => {
    select(...link.paths);
    return [...selectionMenu(), ...unlinkMenu(scene, link)];
  };
  const pickEdge = useEvent((event: MouseEvent, { data }: (typeof edges)[number]) =>
    pickLink(event, data?.link),
  );
  const edgeMenu = useEvent((event: MouseEvent, { data }: (typeof edges)[number]) => {
    if (data) showMenu(event, linkMenu(data.link));
  });

  const isFocused = edges.some((edge) => edge.data?.emphasis === 'near');
  return (
    <ReactFlow
      className={`${isFocused ? 'focused' : ''} ${isFar ? 'far' : ''}`}
      onlyRenderVisibleElements={nodes.length > 60}
      nodes={nodes}
      edges={edges}
      nodeTypes={nodeTypes}
      edgeTypes={edgeTypes}
      connectionLineComponent={NewLink}
      onNodesChange={change}
      onConnectEnd={dropLink}
      onNodeDoubleClick={open}
      onNodeContextMenu={nodeMenu}
      onEdgeClick={pickEdge}
      onEdgeContextMenu={edgeMenu}
      onSelectionContextMenu={(event) =>
        showMenu(
          event,
          selectionMenu(() => pin(scene)),
        )
      }
      onPaneClick={(event) => {
        const link = aimOf(event)?.link;
        if (link) pickLink(event, link);
        else select();
      }}
      onPaneContextMenu={(event) => {
        const link = aimOf(event)?.link;
        showMenu(event, link ? linkMenu(link) : menuAt(placeOf(event)));
      }}
      onMouseMove={(event) => {
        const next = event.buttons === 0 ? aimOf(event) : undefined;
        if (next?.curve !== aim?.curve) setAim(next);
      }}
      onMouseLeave={() => setAim(undefined)}
      onDoubleClick={(event) => {
        if (!(event.target instanceof Element && event.target.matches('.react-flow__pane'))) return;
        const place = placeOf(event);
        void askState(scene.layer).then((state) => addAt(scene, state, place));
      }}
      onMoveEnd={(_, viewport) => viewports.set(id, viewport)}
      defaultViewport={viewport}
      fitView={fitsAtFirst}
      fitViewOptions={fitting}
      minZoom={0.08}
      maxZoom={2}
      snapToGrid
      snapGrid={grid}
      selectionOnDrag={selecting}
      selectionMode={SelectionMode.Partial}
      panOnDrag={selecting ? buttons.middle : buttons.leftOrMiddle}
      multiSelectionKeyCode={modifiers}
      connectionRadius={0}
      elevateNodesOnSelect={false}
      connectionDragThreshold={6}
      connectOnClick={false}
      zoomOnDoubleClick={false}
      edgesFocusable={false}
      deleteKeyCode={null}
      panActivationKeyCode={null}
      attributionPosition="bottom-left"
    >
      <Background gap={20} color="var(--line-strong)" bgColor="var(--canvas)" />
      {backdrop.length > 0 && <Backdrop curves={backdrop} />}
      {aim && backdrop.includes(aim.curve) && <Aimed {...aim} />}
      {nodes.length > 30 && <MiniMap pannable zoomable style={{ width: 130, height: 84 }} />}
    </ReactFlow>
  );
}
