import {
  type ConnectionLineComponentProps,
  type Edge,
  EdgeLabelRenderer,
  type EdgeProps,
  type InternalNode,
  useInternalNode,
} from '@xyflow/react';
import { memo, type ReactNode, useState } from 'react';

import { useCrossing } from '../../model/live';
import type { Point } from '../../model/places';
import type { Link } from './diagram';
import { curveOf, loopOf, type Rect } from './geometry';
import type { StateNodeType } from './StateNode';

/** A link is `near` when it leaves or enters a selected state. */
export type Emphasis = 'selected' | 'near' | 'plain';

/** With a `shift` its label is on show, that far from its middle. */
export type LinkEdgeType = Edge<{ link: Link; bend: number; emphasis: Emphasis; shift?: Point }, 'link'>;

function rectOf(node: InternalNode): Rect {
  return { ...node.internals.positionAbsolute, width: node.width ?? 0, height: node.height ?? 0 };
}

export const LinkEdge = memo(function LinkEdge({ source, target, data }: EdgeProps<LinkEdgeType>): ReactNode {
  const from = useInternalNode<StateNodeType>(source);
  const to = useInternalNode<StateNodeType>(target);
  const crossing = useCrossing(
    from?.data.box.layer ?? '',
    from?.data.box.name ?? '',
    to?.data.box.name ?? '',
  );
  const [hovered, setHovered] = useState(false);
  if (!from || !to || !data) return null;
  const { link, bend, emphasis, shift } = data;
  const { line, head, middle } =
    source === target ? loopOf(rectOf(from), bend) : curveOf(rectOf(from), rectOf(to), bend);
  const look = `${link.kind} ${emphasis} ${link.severity ?? ''}`;
  return (
    <g
      className={`link ${look}`}
      data-live={crossing || undefined}
      onPointerEnter={() => setHovered(true)}
      onPointerLeave={() => setHovered(false)}
    >
      <path className="reach" d={line} />
      <path className="line" d={line} />
      <path className="head" d={head} />
      {(shift !== undefined || hovered) && (
        <EdgeLabelRenderer>
          <span
            className={`link-label truncate ${look}`}
            style={{
              left: middle.x + (shift?.x ?? 0),
              top: middle.y + (shift?.y ?? 0),
              zIndex: hovered ? 2 : 1,
            }}
          >
            {link.paths.length > 1 && <b>{link.paths.length}× </b>}
            {link.label}
          </span>
        </EdgeLabelRenderer>
      )}
    </g>
  );
});

/** The arrow that is being dragged. */
export function NewLink({ fromNode, toNode, toX, toY }: ConnectionLineComponentProps): ReactNode {
  const end = toNode ? rectOf(toNode) : { x: toX, y: toY, width: 0, height: 0 };
  const { line, head } = toNode?.id === fromNode.id ? loopOf(end, 0) : curveOf(rectOf(fromNode), end, 0);
  return (
    <g className="link selected">
      <path className="line" d={line} />
      <path className="head" d={head} />
    </g>
  );
}
