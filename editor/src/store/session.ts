// Everything that the page asks of the server about documents.

import { create } from 'zustand';

import { Client } from '../server/client';
import type { Calls, DocumentView, Json, KeyPath, Method, Operation } from '../server/protocol';
import { notify } from '../widgets/Notices';
import { currentView, useEditor } from './editor';
import { share } from './share';

const client = new Client({
  changed: (view) => show(view),
  closed: () => useEditor.setState({ connected: false }),
});

/** Rejects with a `Refusal`. */
export function call<M extends Method>(method: M, params: Calls[M]['params']): Promise<Calls[M]['result']> {
  return client.call(method, params);
}

function show(view: DocumentView): void {
  const shown = useEditor.getState().view;
  if (shown?.path === view.path) useEditor.setState({ view: share(shown, view) });
}

export function report(error: unknown): void {
  notify(error instanceof Error ? error.message : String(error), 'error');
}

/** How many changes the server has yet to answer. */
export const useUnanswered = create(() => 0);

/** Shows what a call gives, or why it was refused. */
async function apply(reply: Promise<DocumentView>, then = show): Promise<boolean> {
  useUnanswered.setState((count) => count + 1);
  try {
    then(await reply);
    return true;
  } catch (error) {
    report(error);
    return false;
  } finally {
    useUnanswered.setState((count) => count - 1);
  }
}

function about(): { document: string; revision: number } {
  const { path, revision } = currentView();
  return { document: path, revision };
}

/** One step of the history. It resolves, once the store has the result, to whether it was made. */
export function edit(label: string, operations: readonly Operation[], gesture?: string): Promise<boolean> {
  if (operations.length === 0) return Promise.resolve(true);
  return apply(call('edit', { ...about(), label, operations, gesture }));
}

/** Sets one key, or removes it. */
export function setValue(path: KeyPath, value: Json | undefined, gesture?: string): void {
  const key = path.findLast((step) => typeof step === 'string') ?? '';
  if (value === undefined) void edit(`Remove ${key}`, [{ op: 'remove', path }], gesture);
  else void edit(`Set ${key}`, [{ op: 'set', path, value }], gesture);
}

/** A name for a drag or a burst of typing, whose edits are undone together. */
export function newGesture(): string {
  return crypto.randomUUID();
}

export const undo = (): Promise<boolean> => apply(call('undo', about()));
export const redo = (): Promise<boolean> => apply(call('redo', about()));
export const saveAs = (name: string): Promise<boolean> => apply(call('saveAs', { ...about(), name }), enter);

export function save(): Promise<boolean> {
  return apply(call('save', about()), (view) => {
    show(view);
    if (view.followers.length > 0) notify(`Also renamed in ${view.followers.join(', ')}.`);
  });
}

export function resolveConflict(keep: 'mine' | 'disk'): Promise<boolean> {
  return apply(call('resolve', { ...about(), keep }));
}

export function allow(files: readonly string[]): Promise<boolean> {
  return apply(call('allow', { document: currentView().path, files }));
}

/** The address of a document's page, or with no path the folder's. */
export function addressOf(path: string | null): string {
  return `#/${encodeURIComponent(path ?? '')}`;
}

export function openDocument(path: string | null): void {
  location.hash = addressOf(path);
}

function enter(view: DocumentView, project = useEditor.getState().project): void {
  history.replaceState(null, '', addressOf(view.path));
  useEditor.setState({ project, view, selection: [], sought: null });
}

async function followAddress(): Promise<void> {
  const project = useEditor.getState().project ?? (await call('project', null));
  const path = location.hash === '' ? project.start : decodeURIComponent(location.hash.slice(2));
  const entered = path ? await apply(call('open', { path }), (view) => enter(view, project)) : false;
  if (!entered) useEditor.setState({ project, view: null, selection: [] });
}

export function start(): void {
  const follow = (): void => void followAddress().catch(report);
  addEventListener('hashchange', follow);
  follow();
}
