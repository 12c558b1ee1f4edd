import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import { history, historyKeymap, standardKeymap } from '@codemirror/commands';
import { EditorState } from '@codemirror/state';
import { EditorView, keymap, placeholder, tooltips } from '@codemirror/view';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';

import { parametersOf, spell } from '../../model/conditions';
import { currentView } from '../../store/editor';
import { look } from '../text/look';

function complete(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/[\p{L}_`][\p{L}\p{N}_.`]*/u);
  if (!word && !context.explicit) return null;
  const parameters = parametersOf(currentView()).flatMap(({ name, kind }): Completion[] => [
    { label: spell(name), detail: kind, boost: 1 },
    ...(kind === 'vec2'
      ? ['x', 'y'].map((axis) => ({ label: `${spell(name)}.${axis}`, detail: 'number' }))
      : []),
  ]);
  const functions = {
    abs: '(x)',
    min: '(a, b)',
    max: '(a, b)',
    clamp: '(x, least, most)',
    length: '(v)',
    playing: "('clip or layer')",
    tag: "('tag')",
    property: "('path')",
  };
  return {
    from: word?.from ?? context.pos,
    options: [
      ...parameters,
      ...Object.entries(functions).map(([label, detail]) => ({ label, detail, apply: `${label}(` })),
      ...['finished', 'true', 'false', 'and', 'or', 'not'].map((label) => ({ label, boost: -1 })),
    ],
  };
}

interface Props {
  readonly label: string;
  readonly value: string;
  readonly usual?: string;
  readonly onCommit: (text: string) => void;
}

/** One line of an expression, with completion. */
export function Expression({ label, value, usual = '', onCommit }: Props): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const commit = useEffectEvent((view: EditorView) => {
    if ('typing' in view.contentDOM.dataset) onCommit(view.state.doc.toString().trim());
    delete view.contentDOM.dataset.typing;
    return true;
  });
  const revert = useEffectEvent((view: EditorView) => {
    if (view.state.doc.toString() !== value)
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: value } });
    delete view.contentDOM.dataset.typing;
    return true;
  });
  useEffect(() => {
    const view: EditorView = new EditorView({
      parent: parent.current ?? undefined,
      extensions: [
        look,
        history(),
        placeholder(usual),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': label }),
        EditorState.transactionFilter.of((change) =>
          change.newDoc.lines > 1 && change.isUserEvent('input') ? [] : change,
        ),
        tooltips({ parent: document.body }),
        autocompletion({ override: [complete], icons: false }),
        keymap.of([
          { key: 'Enter', run: (view) => commit(view) },
          { key: 'Escape', run: (view) => revert(view) },
          { key: 'Tab', run: acceptCompletion },
          // Once it is committed, undoing is the document's.
          ...historyKeymap.map((binding) => ({
            ...binding,
            preventDefault: false,
            run: (view: EditorView) => 'typing' in view.contentDOM.dataset && (binding.run?.(view) ?? false),
          })),
          ...standardKeymap,
        ]),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) view.contentDOM.dataset.typing = '';
        }),
        EditorView.domEventObservers({ blur: () => void commit(view) }),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, [label, usual]);
  useEffect(() => {
    if (editor.current) revert(editor.current);
  }, [value, label, usual]);
  return <div ref={parent} className="input expression" />;
}
