import { type ReactNode, useEffect, useRef } from 'react';

import { useEditor, useView } from '../../store/editor';
import { call, report } from '../../store/session';
import { useWanted } from './reveal';
import { Source } from './source';

export function Text(): ReactNode {
  const view = useView();
  const parent = useRef<HTMLDivElement>(null);
  const source = useRef<Source>(null);
  const path = useEditor((state) => state.sought ?? state.selection.at(-1));
  const wanted = useWanted((state) => state.span);
  useEffect(() => {
    source.current = parent.current && new Source(parent.current);
    return () => source.current?.destroy();
  }, []);
  useEffect(() => source.current?.follow(), [view.text, view.problems]);
  useEffect(() => {
    if (!path) source.current?.mark(null);
    else call('locate', { document: view.path, path }).then((span) => source.current?.mark(span), report);
  }, [view.path, path]);
  useEffect(() => {
    if (!wanted) return;
    source.current?.goTo(wanted);
    useWanted.setState({ span: null });
  }, [wanted]);
  return <div ref={parent} className="scroll" style={{ userSelect: 'text' }} />;
}
