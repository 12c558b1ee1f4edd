// What is playing, at the pace of its changes and not of the frames.

import { create } from 'zustand';

import type { LayerReport } from '../play/protocol';
import { usePlay } from '../play/store';
import { share } from '../store/share';

interface LiveLayer {
  readonly name: string;
  /** The state, and the machines round it. */
  readonly current: readonly string[];
  /** The state that is fading out. */
  readonly fading: string | null;
}

const useLive = create<{ layers: readonly LiveLayer[] }>(() => ({ layers: [] }));

usePlay.subscribe(({ report }) => {
  const layers = (report?.layers ?? []).map(({ name, state, machines, previous, fade }) => ({
    name,
    current: state === null ? [] : [...machines, state],
    fading: fade === null ? null : previous,
  }));
  useLive.setState((live) => share(live, { layers }));
});

export function useLiveness(layer: string, state: string): 'current' | 'fading' | undefined {
  return useLive(({ layers }) => {
    const live = layers.find((it) => it.name === layer);
    return live?.current.includes(state) ? 'current' : live?.fading === state ? 'fading' : undefined;
  });
}

/** Whether the layer is fading from one state to another. */
export function useCrossing(layer: string, from: string, to: string): boolean {
  return useLive(({ layers }) =>
    layers.some((it) => it.name === layer && it.fading === from && it.current.includes(to)),
  );
}

/** A number that changes with each frame. */
export function useGauge(layer: string, read: (report: LayerReport) => number): number {
  return usePlay(({ report }) => {
    const found = report?.layers.find((it) => it.name === layer);
    return found ? read(found) : 0;
  });
}
