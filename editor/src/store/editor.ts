// What every panel shows: the open document, and what is selected in it.

import { create } from 'zustand';

import { samePath, valueAt } from '../server/paths';
import type { DocumentView, Json, KeyPath, Project } from '../server/protocol';

export interface EditorState {
  readonly connected: boolean;
  readonly project: Project | null;
  /** Null on the folder's page. What an edit leaves alone keeps its identity. */
  readonly view: DocumentView | null;
  /**
   * Such as `['states', 'idle']` or `['clips', 'run', 'events', 0]`. A path need not be written
   * yet: an imported clip is `['clips', NAME]`. With none, the Inspector shows the document.
   */
  readonly selection: readonly KeyPath[];
  /** The key that the Inspector is to scroll to and point out. */
  readonly sought: KeyPath | null;
}

export const useEditor = create<EditorState>(() => ({
  connected: true,
  project: null,
  view: null,
  selection: [],
  sought: null,
}));

function opened(state: EditorState): DocumentView {
  if (state.view === null) throw new Error('No document is open.');
  return state.view;
}

/** The open document, outside React. */
export function currentView(): DocumentView {
  return opened(useEditor.getState());
}

/** The open document. Panels are mounted only while there is one. */
export function useView(): DocumentView {
  return useEditor(opened);
}

/** One value of the document. The component is drawn again only when that changes. */
export function useValue(path: KeyPath): Json | undefined {
  return useEditor((state) => valueAt(state.view?.value, path));
}

/** What was selected last. */
export function useSelected(): KeyPath | undefined {
  return useEditor((state) => state.selection.at(-1));
}

export function select(...selection: readonly KeyPath[]): void {
  useEditor.setState({ selection, sought: null });
}

export function toggleSelected(path: KeyPath): void {
  const { selection } = useEditor.getState();
  const others = selection.filter((it) => !samePath(it, path));
  select(...(others.length < selection.length ? others : [...others, path]));
}

export function startsWith(path: KeyPath, prefix: KeyPath): boolean {
  return prefix.every((step, index) => step === path[index]);
}

const listed =
  'parameters clips properties regions equipment sprite_layers palettes effects ik twist copy springs colliders lod'.split(
    ' ',
  );

/** The state, transition, clip or other listed thing that a key belongs to. */
export function ownerOf(path: KeyPath): KeyPath {
  let end = path[0] === 'layers' ? 2 : 0;
  while (path[end] === 'states' && path.length > end + 1) end += 2;
  if (path[end] === 'transitions' && path.length > end + 1) end += 2;
  if (end > 0) return path.slice(0, end);
  return listed.includes(String(path[0])) && path.length > 1 ? path.slice(0, 2) : [];
}

/** Selects what a key belongs to, and has the panels bring it into view. */
export function reveal(path: KeyPath): void {
  const owner = ownerOf(path);
  useEditor.setState({ selection: owner.length > 0 ? [owner] : [], sought: [...path] });
}
