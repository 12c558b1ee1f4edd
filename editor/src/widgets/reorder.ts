import { type HTMLAttributes, useState } from 'react';

type Props = HTMLAttributes<HTMLElement> & { readonly 'data-drop'?: 'before' | 'after' };

/** Gives the props that let the rows of a list be dragged, or moved with Alt and an arrow key. */
export function useReorder(
  count: number,
  move: (from: number, to: number) => void,
): (index: number, movable?: boolean) => Props {
  const [drag, setDrag] = useState<{ from: number; to: number } | null>(null);
  return (index, movable = true) => ({
    draggable: movable,
    'data-drop':
      drag?.to !== index || drag.from === index ? undefined : index < drag.from ? 'before' : 'after',
    onDragStart: (event) => {
      event.stopPropagation();
      event.dataTransfer.setData('application/x-kineo-row', String(index));
      setDrag({ from: index, to: index });
    },
    onDragOver: (event) => {
      if (!drag) return;
      event.preventDefault();
      if (drag.to !== index) setDrag({ ...drag, to: index });
    },
    onDrop: (event) => {
      if (!drag) return;
      event.preventDefault();
      if (drag.from !== index) move(drag.from, index);
      setDrag(null);
    },
    onDragEnd: () => setDrag(null),
    onKeyDown: (event) => {
      const step = event.altKey ? { ArrowUp: -1, ArrowDown: 1 }[event.key] : undefined;
      if (step === undefined) return;
      event.preventDefault();
      event.stopPropagation();
      if (movable && index + step >= 0 && index + step < count) move(index, index + step);
    },
  });
}
