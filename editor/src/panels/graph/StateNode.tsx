import { Handle, type Node, type NodeProps, Position } from '@xyflow/react';
import {
  Asterisk,
  Blend,
  Boxes,
  CircleDashed,
  CircleStop,
  ExternalLink,
  Film,
  Lock,
  LogIn,
  LogOut,
  type LucideIcon,
  Split,
} from 'lucide-react';
import { memo, type ReactNode } from 'react';

import { useGauge, useLiveness } from '../../model/live';
import { ProblemMark } from '../../widgets/Prose';
import type { Box, BoxKind } from './diagram';

export type StateNodeType = Node<{ box: Box }, 'state'>;

export const kindIcons: Record<BoxKind, LucideIcon> = {
  clip: Film,
  empty: CircleDashed,
  blend: Blend,
  pick: Split,
  machine: Boxes,
  any: Asterisk,
  entry: LogIn,
  exit: LogOut,
  outside: ExternalLink,
};

/** How far the clip has played, or how much is left of a state that is fading out. */
function Gauge({ layer, fading }: { layer: string; fading: boolean }): ReactNode {
  const filled = useGauge(layer, (report) => (fading ? 1 - (report.fade ?? 1) : report.progress));
  return <span className="gauge" style={{ transform: `scaleX(${filled})` }} />;
}

const Face = memo(function Face({ box }: { box: Box }): ReactNode {
  const liveness = useLiveness(box.layer, box.name);
  const live = box.table === 'nodes' || box.table === 'outside' ? liveness : undefined;
  const Icon = kindIcons[box.kind];
  return (
    <div
      className={`box kind-${box.kind}`}
      data-live={live}
      data-inherited={box.inherited || undefined}
      title={box.title}
    >
      {box.initial && (
        <span className="initial" role="img" aria-label="Initial state" title="Initial state" />
      )}
      <Icon className="kind" />
      <span className="grow">
        <b className="truncate">{box.title}</b>
        {box.detail && <small className="truncate">{box.detail}</small>}
      </span>
      {box.final ? (
        <CircleStop className="flag" aria-label="Final" />
      ) : (
        box.locked && <Lock className="flag" aria-label="Locked" />
      )}
      <ProblemMark problem={box.problem} />
      {live && <Gauge layer={box.layer} fading={live === 'fading'} />}
      <Handle
        type="target"
        position={Position.Left}
        isConnectableStart={false}
        isConnectable={box.kind !== 'any' && box.kind !== 'entry'}
      />
      {box.kind !== 'exit' && (
        <Handle
          type="source"
          position={Position.Right}
          isConnectableEnd={false}
          title="Drag to another state"
        />
      )}
    </div>
  );
});

export function StateNode({ data }: NodeProps<StateNodeType>): ReactNode {
  return <Face box={data.box} />;
}
