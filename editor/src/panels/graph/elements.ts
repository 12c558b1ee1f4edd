// A diagram as React Flow takes it.

import { useMemo, useState } from 'react';

import { pathKey } from '../../model/json';
import type { Point } from '../../model/places';
import { useEditor } from '../../store/editor';
import { share } from '../../store/share';
import type { Diagram } from './diagram';
import { bendOf, type Rect } from './geometry';
import type { LinkEdgeType } from './LinkEdge';
import type { StateNodeType } from './StateNode';

/** Past these, links no longer go round boxes, and show their labels only when they are picked out. */
const most = { avoided: 60, labelled: 8 };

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
  const pairOf = ({ source, target }: (typeof links)[number]): string => [source, target].sort().join(' ');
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

interface Elements {
  readonly nodes: StateNodeType[];
  readonly edges: LinkEdgeType[];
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
  const edges = useMemo(() => {
    const titles = new Map(diagram.boxes.map((box) => [box.id, box.title]));
    const chosen = diagram.boxes.filter((box) => selected.has(pathKey(box.path)));
    const centre = chosen.length === 1 ? chosen[0]?.id : undefined;
    const edges = diagram.links.map((link, index): LinkEdgeType => {
      const { id, source, target } = link;
      const isSelected = link.paths.some((path) => selected.has(pathKey(path)));
      const emphasis = isSelected ? 'selected' : source === centre || target === centre ? 'near' : 'plain';
      const labelled = isSelected || source === centre || diagram.links.length <= most.labelled;
      const ariaLabel = `${titles.get(source) ?? ''} ${link.kind === 'then' ? 'then' : 'to'} ${titles.get(target) ?? ''}`;
      return {
        id,
        type: 'link',
        source,
        target,
        ariaLabel,
        data: { link, bend: bends[index] ?? 0, emphasis, labelled },
      };
    });
    return keepEdges(edges);
  }, [diagram, bends, selected, keepEdges]);
  return { nodes, edges };
}
