import { useCallback, useLayoutEffect, useRef } from 'react';

/** A handler that keeps its identity. A new one would have React Flow draw every node and edge again. */
export function useEvent<Args extends unknown[]>(handler: (...args: Args) => void): (...args: Args) => void {
  const latest = useRef(handler);
  useLayoutEffect(() => {
    latest.current = handler;
  });
  return useCallback((...args) => latest.current(...args), []);
}
