import type { PointerEvent as ReactPointerEvent } from 'react';

import type { Pair } from './protocol';

/** Follows the pointer that has just been pressed. Places are in pixels within `frame`. */
export function drag(
  press: ReactPointerEvent,
  frame: Element,
  moved: (at: Pair, from: Pair) => void,
  ended?: (hasMoved: boolean) => void,
): void {
  const [from, over] = [placeIn(frame, press), new AbortController()];
  let hasMoved = false;
  const move = (event: PointerEvent): void => {
    hasMoved ||= event.clientX !== press.clientX || event.clientY !== press.clientY;
    moved(placeIn(frame, event), from);
  };
  const end = (): void => {
    over.abort();
    ended?.(hasMoved);
  };
  press.stopPropagation();
  addEventListener('pointermove', move, over);
  addEventListener('pointerup', end, over);
  addEventListener('pointercancel', end, over);
  moved(from, from);
}

export function placeIn(frame: Element, event: { clientX: number; clientY: number }): Pair {
  const { left, top } = frame.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** The way that an arrow key points, with y down. */
export function arrowOf(event: { key: string }): Pair | undefined {
  const arrows: Record<string, Pair> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
  };
  return arrows[event.key];
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

export function rounded(value: number, digits = 3): number {
  return Number(value.toFixed(digits));
}
