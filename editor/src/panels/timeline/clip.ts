// The clip that the timeline shows: as it is written, and as it was last compiled.

import { useEffect, useState } from 'react';
import { create } from 'zustand';

import { listOf, tableOf } from '../../model/json';
import { stateAround } from '../../model/machine';
import { tickRateOf } from '../../model/ticks';
import { isTable, valueAt } from '../../server/paths';
import type { ClipView, DocumentView, JsonTable, KeyPath } from '../../server/protocol';
import { useEditor, useView } from '../../store/editor';
import { call, report } from '../../store/session';

export interface Clip {
  readonly name: string;
  /** What plays for it. A table for all the facings of `walk` is shown on `walk_down`. */
  readonly played: string;
  readonly path: KeyPath;
  readonly table: JsonTable;
  readonly frames: ClipView['frames'];
  /** When each frame starts, and then when the last ends. Empty for a clip with no frames. */
  readonly starts: readonly number[];
  readonly duration: number;
  readonly isSkeletal: boolean;
  /** The marks that its own table does not give, and that cannot be changed here. */
  readonly given: ClipView['marks'];
  /** The document's, if it counts in ticks. */
  readonly tickRate: number | null;
  readonly frameData: ClipView['played'];
}

function played({ names }: DocumentView, name: string): string | undefined {
  const all = names.clips.map((clip) => clip.name);
  return all.includes(name) ? name : all.find((it) => it.toLowerCase().includes(name.toLowerCase()));
}

function clipAt(view: DocumentView, path: KeyPath): string | undefined {
  if (path[0] === 'clips') return typeof path[1] === 'string' ? path[1] : undefined;
  const [selected, state] = [valueAt(view.value, path), stateAround(view, path)];
  const named = [tableOf(selected).clip, state?.table.clip, state?.name];
  return named.filter((it) => typeof it === 'string').find((it) => played(view, it) !== undefined);
}

/** It stays while what is selected has no clip. */
const useChoice = create<{ name: string | undefined }>(() => ({ name: undefined }));

useEditor.subscribe(({ view, selection }, before) => {
  const path = selection.at(-1);
  const name = view && path && selection !== before.selection ? clipAt(view, path) : undefined;
  if (name !== undefined) useChoice.setState({ name });
});

export function useClipName(): string | undefined {
  const [view, chosen] = [useView(), useChoice((choice) => choice.name)];
  const isKnown = (name: string): boolean =>
    isTable(valueAt(view.value, ['clips', name])) || played(view, name) !== undefined;
  return chosen !== undefined && isKnown(chosen) ? chosen : view.names.clips[0]?.name;
}

/** The table's own marks are the last of their kinds. Its sections compile to windows. */
function marksOfArt({ marks }: ClipView, table: JsonTable): ClipView['marks'] {
  return (['events', 'windows', 'markers'] as const).flatMap((kind) => {
    const all = marks.filter((mark) => mark.kind === kind);
    const own = listOf(table[kind]).length + (kind === 'windows' ? listOf(table.sections).length : 0);
    return all.slice(0, Math.max(0, all.length - own));
  });
}

/** Undefined while it is on its way, and null if it does not compile. */
export function useClip(name: string): Clip | null | undefined {
  const view = useView();
  const [path, shown] = [['clips', name], played(view, name) ?? name];
  const table = tableOf(valueAt(view.value, path));
  const [compiled, setCompiled] = useState<(ClipView & { given: ClipView['marks'] }) | null>();
  const written = valueAt(view.value, path);
  useEffect(() => {
    let isWanted = true;
    call('clip', { document: view.path, name: shown }).then((clip) => {
      if (isWanted) setCompiled(clip && { ...clip, given: marksOfArt(clip, tableOf(written)) });
    }, report);
    return () => void (isWanted = false);
  }, [view.path, view.compiled, view.problems, shown, written]);
  if (!compiled) return compiled;
  const { frames, given } = compiled;
  const starts = frames.length > 0 ? [0] : [];
  for (const frame of frames) starts.push((starts.at(-1) ?? 0) + frame.seconds);
  return {
    name,
    played: shown,
    path,
    table,
    frames,
    starts,
    duration: starts.at(-1) ?? compiled.duration,
    isSkeletal: view.names.clips.some((clip) => clip.name === shown && clip.skeletal),
    given,
    tickRate: tickRateOf(view),
    frameData: compiled.played,
  };
}

/** A clip with no frames snaps to ticks, or else to these. */
const stepsPerSecond = 60;

/** The key that gives each frame's length, the others that could, and its value for some seconds. */
export function timing({ tickRate }: Clip): [string, string[], (seconds: number) => number] {
  if (tickRate === null) return ['durations', ['fps'], (seconds) => seconds];
  return ['ticks', ['fps', 'durations'], (seconds) => Math.max(1, Math.round(seconds * tickRate))];
}

/** The frame that shows at a time. */
export function frameAt({ starts }: Clip, time: number): number {
  const found = starts.findLastIndex((start) => start <= time + 1e-6);
  return Math.max(0, Math.min(found, starts.length - 2));
}

/** The nearest border of a frame. */
export function snap({ starts, duration, tickRate }: Clip, time: number): number {
  const rate = tickRate ?? stepsPerSecond;
  const within = Math.max(0, Math.min(time, duration));
  if (starts.length === 0) return Math.min(duration, Math.round(within * rate) / rate);
  return starts.reduce((best, it) => (Math.abs(it - within) < Math.abs(best - within) ? it : best));
}

/** The time that is some frames on from another. */
export function stepped(clip: Clip, time: number, steps: number): number {
  if (clip.starts.length === 0) return snap(clip, time + steps / (clip.tickRate ?? stepsPerSecond));
  const index = clip.starts.indexOf(snap(clip, time)) + steps;
  return clip.starts[Math.max(0, index)] ?? clip.duration;
}
