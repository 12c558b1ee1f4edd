import { type RefObject, useEffect, useState } from 'react';

import type { Pair } from '../protocol';

export function useSize(element: RefObject<HTMLElement | null>): Pair {
  const [size, setSize] = useState<Pair>([0, 0]);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry) setSize([entry.contentRect.width, entry.contentRect.height]);
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return size;
}
