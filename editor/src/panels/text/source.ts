// The document's text in CodeMirror, kept in step with the server's.

import { defaultKeymap } from '@codemirror/commands';
import { bracketMatching, StreamLanguage } from '@codemirror/language';
import { json } from '@codemirror/legacy-modes/mode/javascript';
import { toml } from '@codemirror/legacy-modes/mode/toml';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { search, searchKeymap } from '@codemirror/search';
import { Annotation, type ChangeSpec, EditorState, StateEffect, StateField } from '@codemirror/state';
import {
  Decoration,
  drawSelection,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from '@codemirror/view';

import type { Span } from '../../server/protocol';
import { currentView, ownerOf, select, useEditor } from '../../store/editor';
import { call, edit, newGesture, report } from '../../store/session';
import { look } from './look';

const fromServer = Annotation.define<true>();
const choose = StateEffect.define<Span | null>();
const chosenMark = Decoration.mark({ class: 'cm-chosen' });

/** Marks the text of what is selected in the other panels. */
const chosen = StateField.define({
  create: () => Decoration.none,
  update(marks, change) {
    const effect = change.effects.find((it) => it.is(choose));
    if (!effect) return marks.map(change.changes);
    const span = effect.value;
    return span && span.from < span.to
      ? Decoration.set(chosenMark.range(span.from, span.to))
      : Decoration.none;
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** The one stretch in which two texts differ, so that the cursor and the scroll stay put. */
function difference(old: string, next: string): ChangeSpec & Span {
  const most = Math.min(old.length, next.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === next[start]) start++;
  while (end < most - start && old.at(-1 - end) === next.at(-1 - end)) end++;
  return { from: start, to: old.length - end, insert: next.slice(start, next.length - end) };
}

/** Typing with no longer a pause than this is undone as one. */
const burst = 1000;

/** Where the cursor was in each document, when its panel was last hidden. */
const cursors = new Map<string, number>();

export class Source {
  private readonly path = currentView().path;
  private readonly editor: EditorView;
  private unanswered = 0;
  private typing = { gesture: '', at: -Infinity };

  constructor(parent: HTMLElement) {
    const view = currentView();
    const anchor = Math.min(cursors.get(view.path) ?? 0, view.text.length);
    this.editor = new EditorView({
      parent,
      selection: { anchor },
      scrollTo: EditorView.scrollIntoView(anchor, { y: 'center' }),
      doc: view.text,
      extensions: [
        EditorState.lineSeparator.of('\n'),
        EditorView.clipboardInputFilter.of((text) => text.replaceAll('\r\n', '\n')),
        // With no server, what is typed would be kept nowhere.
        EditorState.changeFilter.of(() => useEditor.getState().connected),
        StreamLanguage.define(view.format === 'json' ? json : toml),
        [
          look,
          lineNumbers(),
          lintGutter(),
          drawSelection(),
          highlightActiveLine(),
          bracketMatching(),
          chosen,
        ],
        search({ top: true }),
        keymap.of([...defaultKeymap, ...searchKeymap]),
        EditorView.contentAttributes.of({ 'aria-label': 'The document’s text' }),
        EditorView.updateListener.of((update) => this.hear(update)),
      ],
    });
  }

  destroy(): void {
    cursors.set(this.path, this.editor.state.selection.main.head);
    this.editor.destroy();
  }

  private hear({ docChanged, selectionSet, transactions, state }: ViewUpdate): void {
    if (transactions.some((it) => it.annotation(fromServer))) return;
    if (docChanged) void this.send(state.doc.toString());
    else if (selectionSet && transactions.some((it) => it.isUserEvent('select')))
      this.selectAt(state.selection.main.head).catch(report);
  }

  private async send(text: string): Promise<void> {
    const at = performance.now();
    this.typing = { gesture: at - this.typing.at < burst ? this.typing.gesture : newGesture(), at };
    this.unanswered++;
    await edit('Typing', [{ op: 'text', text }], this.typing.gesture);
    this.unanswered--;
    this.follow();
  }

  private async selectAt(offset: number): Promise<void> {
    const { path, parses } = currentView();
    if (!parses) return;
    const owner = ownerOf(await call('pathAt', { document: path, offset }));
    select(...(owner.length > 0 ? [owner] : []));
  }

  /** Shows the server's text and problems, unless what was typed since is still on its way there. */
  follow(): void {
    const { view, connected } = useEditor.getState();
    if (this.unanswered > 0 || !view || !connected) return;
    const shown = this.editor.state.doc.toString();
    if (shown !== view.text) {
      const changes = difference(shown, view.text);
      const cursor = this.editor.hasFocus
        ? { selection: { anchor: view.text.length - (shown.length - changes.to) }, scrollIntoView: true }
        : {};
      this.editor.dispatch({ changes, annotations: fromServer.of(true), ...cursor });
    }
    const problems = view.problems.flatMap(({ file, span, severity, message }) =>
      file === view.path && span ? [{ ...this.clamp(span), severity, message }] : [],
    );
    this.editor.dispatch(setDiagnostics(this.editor.state, problems));
  }

  private clamp({ from, to }: Span): Span {
    const { length } = this.editor.state.doc;
    return { from: Math.min(from, length), to: Math.min(to, length) };
  }

  /** Marks a span and scrolls to it, unless the user is at work in the text. */
  mark(span: Span | null): void {
    const shown = span && !this.editor.hasFocus ? this.clamp(span) : null;
    const scroll = shown ? [EditorView.scrollIntoView(shown.from, { y: 'center' })] : [];
    this.editor.dispatch({ effects: [choose.of(shown), ...scroll] });
  }

  goTo(span: Span): void {
    const { from, to } = this.clamp(span);
    this.editor.dispatch({
      selection: { anchor: from, head: to },
      effects: EditorView.scrollIntoView(from, { y: 'center' }),
    });
    this.editor.focus();
  }
}
