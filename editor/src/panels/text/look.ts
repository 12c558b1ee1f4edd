import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const colours = HighlightStyle.define([
  { tag: tags.comment, color: 'var(--faint)', fontStyle: 'italic' },
  { tag: tags.string, color: 'var(--hue-1)' },
  { tag: [tags.number, tags.bool], color: 'var(--hue-6)' },
  { tag: tags.atom, color: 'var(--hue-4)' },
  { tag: tags.propertyName, color: 'var(--hue-0)' },
]);

const selection =
  '.cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground';
const theme = EditorView.theme({
  '&': { height: '100%', color: 'var(--text)' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mono)', fontSize: '11.5px', lineHeight: '18px' },
  '.cm-content': { caretColor: 'var(--text)' },
  '.cm-cursor': { borderColor: 'var(--text)' },
  '.cm-placeholder': { color: 'var(--faint)' },
  [selection]: { background: 'color-mix(in srgb, var(--accent) 30%, transparent)' },
  '.cm-gutters': { border: 'none', background: 'var(--panel)', color: 'var(--faint)' },
  '.cm-activeLine': { background: 'var(--hover)' },
  '.cm-chosen': { borderRadius: '2px', background: 'var(--selected)' },
  '.cm-searchMatch': { background: 'color-mix(in srgb, var(--warning) 35%, transparent)' },
  '.cm-panels': { borderColor: 'var(--line)', background: 'var(--panel)', color: 'inherit' },
  '.cm-textfield, .cm-button': {
    border: '1px solid var(--line-strong)',
    borderRadius: 'var(--radius)',
    background: 'var(--field)',
    fontSize: '11px',
  },
  '.cm-tooltip': {
    overflow: 'hidden',
    border: '1px solid var(--line-strong)',
    borderRadius: 'var(--radius)',
    background: 'var(--raised)',
    boxShadow: 'var(--shadow)',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '3px 8px', fontFamily: 'var(--mono)' },
  '.cm-tooltip-autocomplete ul li[aria-selected]': { background: 'var(--accent-fill)' },
  '.cm-completionDetail': { fontStyle: 'normal', opacity: 0.65 },
});

/** CodeMirror in the page's colours. */
export const look = [theme, syntaxHighlighting(colours)];
