// A diagram as React Flow takes it.

import { useMemo, useState } from 'react';

import { pathKey } from '../../model/json';
import type { Point } from '../../model/places';
import { useEditor } from '../../store/editor';
import { share } from '../../store/share';
import type { Diagram, Link } from './diagram';
import { bendOf, type Curve, curveOf, distanceTo, loopOf, type Rect } from './geometry';
import { placeLabels } from './labels';
import type { Emphasis, LinkEdgeType } from './LinkEdge';
import type { StateNodeType } from './StateNode';

const most = {
  /** Boxes, for links to go round them. */
  avoided: 60,
  /** Links, for all to show their labels. */
  labelled: 12,
  /** Links, for each to be an element. Past it they are a backdrop, but for those of the selected states. */
  elements: 200,
};

/** Gives back the elements that it gave last time, where they are the same, so that they are not drawn again. */
function keeper<T extends { id: string }>(): (elements: readonly T[]) => T[] {
  let last = new Map<string, T>();
  return (elements) => {
    last = new Map(elements.map((element) => [element.id, share(last.get(element.id), element)]));
    return [...last.values()];
  };
}

function bendsOf({ links }: Diagram, rects: ReadonlyMap<string, Rect>): number[] {
  const others = rects.size <= most.avoided ? [...rects.values()] : [];
  const pairOf = ({ source, target }: Link): string => [source, target].sort().join(' ');
  const pairs = Map.groupBy(links, pairOf);
  const taken = new Map<string, number[]>();
  return links.map((link) => {
    const [from, to, pair] = [rects.get(link.source), rects.get(link.target), pairOf(link)];
    const [side, used] = [link.source < link.target ? 1 : -1, taken.get(pair) ?? []];
    const bend =
      from && to
        ? bendOf(
            from,
            to,
            others,
            pairs.get(pair)?.length === 1,
            used.map((it) => it * side),
          )
        : 0;
    taken.set(pair, [...used, bend * side]);
    return bend;
  });
}

function edgesOf(
  { boxes, links }: Diagram,
  rects: ReadonlyMap<string, Rect>,
  bends: readonly number[],
  selected: ReadonlySet<string>,
): LinkEdgeType[] {
  const titles = new Map(boxes.map((box) => [box.id, box.title]));
  const chosen = new Set(boxes.filter((box) => selected.has(pathKey(box.path))).map((box) => box.id));
  const drawn = links.flatMap((link, index) => {
    const touches = chosen.has(link.source) || chosen.has(link.target);
    const isSelected = link.paths.some((path) => selected.has(pathKey(path)));
    if (links.length > most.elements && !touches && !isSelected && link.severity !== 'error') return [];
    const emphasis: Emphasis = isSelected ? 'selected' : touches && chosen.size === 1 ? 'near' : 'plain';
    const urgency = isSelected ? 0 : emphasis === 'near' && chosen.has(link.source) ? 1 : 2;
    return [{ link, bend: bends[index] ?? 0, emphasis, rank: urgency + (link.kind === 'then' ? 0.5 : 0) }];
  });
  const labelled = drawn
    .filter(({ rank }) => rank < 2 || links.length <= most.labelled)
    .sort((a, b) => a.rank - b.rank);
  const shifts = placeLabels(labelled.slice(0, most.labelled * 2), rects);
  return drawn.map(({ link, bend, emphasis }) => {
    const { id, source, target, kind } = link;
    const ariaLabel = [titles.get(source), kind === 'then' ? 'then' : 'to', titles.get(target)].join(' ');
    return {
      id,
      type: 'link',
      source,
      target,
      ariaLabel,
      data: { link, bend, emphasis, shift: shifts.get(id) },
    };
  });
}

export interface Aim {
  readonly link: Link;
  readonly curve: Curve;
}

interface Elements {
  /** The links that are not among the `edges`. */
  readonly backdrop: readonly (Curve | null)[];
  readonly nodes: StateNodeType[];
  readonly edges: LinkEdgeType[];
  /** The link of the backdrop that is nearest to a place, within a reach. */
  readonly linkAt: (place: Point, reach: number) => Aim | undefined;
}

export function useElements(
  diagram: Diagram,
  rects: ReadonlyMap<string, Rect>,
  dragged: ReadonlyMap<string, Point>,
): Elements {
  const selection = useEditor((state) => state.selection);
  const selected = useMemo(() => new Set(selection.map(pathKey)), [selection]);
  const [keepNodes] = useState(keeper<StateNodeType>);
  const [keepEdges] = useState(keeper<LinkEdgeType>);

  const resting = useMemo(() => {
    const nodes = diagram.boxes.map((box): StateNodeType => {
      const { x = 0, y = 0, width, height } = rects.get(box.id) ?? {};
      const size = { width, height, measured: { width, height } };
      return {
        id: box.id,
        type: 'state',
        position: { x, y },
        ...size,
        data: { box },
        ariaLabel: box.title,
        selected: selected.has(pathKey(box.path)),
      };
    });
    return keepNodes(nodes);
  }, [diagram, rects, selected, keepNodes]);
  const nodes = useMemo(
    () =>
      resting.map((node) => {
        const position = dragged.get(node.id);
        return position ? { ...node, position } : node;
      }),
    [resting, dragged],
  );

  const bends = useMemo(() => bendsOf(diagram, rects), [diagram, rects]);
  const edges = useMemo(
    () => keepEdges(edgesOf(diagram, rects, bends, selected)),
    [diagram, rects, bends, selected, keepEdges],
  );
  const curves = useMemo(
    () =>
      diagram.links.length <= most.elements
        ? []
        : diagram.links.map(({ source, target }, index) => {
            const [from, to, bend = 0] = [rects.get(source), rects.get(target), bends[index]];
            return from && to ? (from === to ? loopOf(from, bend) : curveOf(from, to, bend)) : null;
          }),
    [diagram, rects, bends],
  );
  const backdrop = useMemo(() => {
    const drawn = new Set(edges.map((edge) => edge.id));
    return curves.map((curve, index) => (drawn.has(diagram.links[index]?.id ?? '') ? null : curve));
  }, [diagram, curves, edges]);
  const linkAt: Elements['linkAt'] = (place, reach) => {
    let [least, nearest]: [number, Aim | undefined] = [reach, undefined];
    for (const [index, link] of diagram.links.entries()) {
      const curve = backdrop[index];
      const distance = curve ? distanceTo(curve, place) : Infinity;
      if (curve && distance < least) [least, nearest] = [distance, { link, curve }];
    }
    return nearest;
  };
  return { nodes, edges, backdrop, linkAt };
}
