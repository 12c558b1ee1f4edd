// What can be done with the frames that are selected.

import { ClipboardPaste, Copy, CopyPlus, Trash2 } from 'lucide-react';
import { create } from 'zustand';

import { currentView } from '../../store/editor';
import { edit } from '../../store/session';
import type { MenuItem } from '../../widgets/Menu';
import { type Clip, timing } from './clip';
import { asNew, type Field, fields, type Frame, framesOf, rewrite, withFields } from './frames';

/** The first frame and the last, in the order in which they were chosen. */
export type Range = readonly [number, number];

export const useCopied = create<{ frames: readonly Frame[] }>(() => ({ frames: [] }));

export function isIn([a, b]: Range, frame: number): boolean {
  return Math.min(a, b) <= frame && frame <= Math.max(a, b);
}

export function setSeconds(clip: Clip, range: Range, seconds: number, gesture?: string): void {
  const frames = framesOf(clip).map((frame, index) => (isIn(range, index) ? { ...frame, seconds } : frame));
  const [key, others, length] = timing(clip);
  void edit(
    'Time frames',
    [
      { op: 'set', path: [...clip.path, key], value: frames.map((frame) => length(frame.seconds)) },
      ...others.map((other) => ({ op: 'remove' as const, path: [...clip.path, other] })),
    ],
    gesture,
  );
}

export function frameMenu(clip: Clip, range: Range, copied: readonly Frame[]): MenuItem[] {
  const [first, end] = [Math.min(...range), Math.max(...range) + 1];
  const change = (label: string, changed: (frames: Frame[]) => Frame[]) => (): void =>
    void edit(label, rewrite(clip, changed(framesOf(clip)), currentView().inherited));
  // One frame's fields go to each that is selected, and a longer run goes on past the selection.
  const paste = (chosen: readonly Field[]): (() => void) =>
    change('Paste fields', (frames) =>
      frames.map((frame, index) => {
        const isReached = index >= first && index < Math.max(end, first + copied.length);
        const from = isReached && asNew(copied)[(index - first) % copied.length];
        return from ? withFields(frame, from, chosen) : frame;
      }),
    );
  const all = Object.keys(fields) as Field[];
  const isOfArt = clip.table.grid === undefined && clip.table.regions === undefined;
  const fixed = { disabled: isOfArt, help: isOfArt ? 'The art gives this clip its frames.' : undefined };
  const nothing = copied.length === 0;
  return [
    {
      label: 'Copy',
      icon: Copy,
      keys: '$mod+c',
      run: () => useCopied.setState({ frames: framesOf(clip).slice(first, end) }),
    },
    { label: 'Paste fields', icon: ClipboardPaste, keys: '$mod+v', disabled: nothing, run: paste(all) },
    { label: 'Paste only', disabled: nothing, items: all.map((label) => ({ label, run: paste([label]) })) },
    {
      label: 'Paste as new frames',
      keys: '$mod+Shift+v',
      ...fixed,
      disabled: isOfArt || nothing || copied.some((frame) => frame.art === null),
      run: change('Paste frames', (frames) => frames.toSpliced(end, 0, ...asNew(copied))),
    },
    'separator',
    {
      label: 'Duplicate',
      icon: CopyPlus,
      keys: '$mod+d',
      ...fixed,
      run: change('Duplicate frames', (frames) => frames.toSpliced(end, 0, ...frames.slice(first, end))),
    },
    {
      label: 'Delete',
      icon: Trash2,
      keys: 'Delete',
      ...fixed,
      disabled: isOfArt || end - first >= clip.frames.length,
      run: change('Delete frames', (frames) => frames.toSpliced(first, end - first)),
    },
  ];
}
