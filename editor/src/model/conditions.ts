// A condition as rows, where it is simple enough. The compiler alone says what it means.

import { isList, isTable, keysAt, valueAt } from '../server/paths';
import type { DocumentView, Json, ParameterKind } from '../server/protocol';

export interface Parameter {
  readonly name: string;
  readonly kind: ParameterKind;
}

/** Each kind, with what a new one is. */
export const parameterKinds: readonly { kind: ParameterKind; help: string; value: Json }[] = [
  { kind: 'number', help: 'Such as a speed', value: 0 },
  { kind: 'bool', help: 'On or off, such as being on the ground', value: false },
  { kind: 'trigger', help: 'A moment, such as a button’s press', value: { trigger: true } },
  { kind: 'vec2', help: 'Two numbers, such as a velocity', value: [0, 0] },
  { kind: 'string', help: 'A word, such as the weapon in hand', value: '' },
];

export function kindOfParameter(value: Json | undefined): ParameterKind {
  if (isTable(value)) return value.trigger === true ? 'trigger' : kindOfParameter(value.default);
  if (isList(value)) return 'vec2';
  return typeof value === 'boolean' ? 'bool' : typeof value === 'string' ? 'string' : 'number';
}

/** As they are written now, even while the document has errors. */
export function parametersOf(view: DocumentView): Parameter[] {
  return keysAt(view, ['parameters']).map((name) => ({
    name,
    kind: kindOfParameter(valueAt(view.value, ['parameters', name])),
  }));
}

const letter = String.raw`(?:\w|[^\s\x00-\x7f])`;
const word = `(?:(?!\\d)${letter}+|\`[^\`]*\`)`;
const quoted = `'[^']*'|"[^"]*"`;
const number = String.raw`-?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?`;
const subject = String.raw`(?:abs|length)\(${word}(?:\.[xy])?\)|${word}(?:\.[xy])?`;
const term = String.raw`(!\s*|not\s+)?(${subject})(?:\s*(==|!=|<=|>=|<|>)\s*(${number}|${quoted}))?`;
const joint = String.raw`\s*(?:&&|\|\|)\s*|\s+(?:and|or)\s+`;

/** A parameter's name as an expression has it. */
export function spell(name: string): string {
  return new RegExp(`^(?!\\d)${letter}+$`).test(name) ? name : `\`${name}\``;
}

export function wordsOf(expression: string): string[] {
  const found = expression.match(new RegExp(`${quoted}|${word}`, 'g')) ?? [];
  return found.filter((it) => !/^['"]/.test(it)).map((it) => it.replaceAll('`', ''));
}

/** What a row can test. */
export interface Subject {
  readonly text: string;
  readonly kind: Exclude<ParameterKind, 'vec2'>;
  readonly detail: string;
}

export function subjectsOf(parameters: readonly Parameter[]): Subject[] {
  const numeric = (text: string, detail: string): Subject => ({ text, kind: 'number', detail });
  const plain = parameters.flatMap(({ name, kind }) =>
    kind === 'vec2'
      ? [
          numeric(`${spell(name)}.x`, 'number'),
          numeric(`${spell(name)}.y`, 'number'),
          numeric(`length(${spell(name)})`, 'its length'),
        ]
      : [{ text: spell(name), kind, detail: kind }],
  );
  const signed = plain.filter((it) => it.detail === 'number');
  return [
    ...plain,
    ...signed.map(({ text }) => numeric(`abs(${text})`, 'without its sign')),
    { text: 'finished', kind: 'bool', detail: 'the clip has ended' },
  ];
}

export interface Row {
  readonly subject: Subject;
  /** Such as `>=`. For a bool it is `!`, or empty. */
  readonly test: string;
  /** As it is written, with any quotes. */
  readonly value: string;
  /** The whole row as it is written, until it is changed. */
  readonly text?: string;
}

export interface Condition {
  readonly rows: readonly Row[];
  /** What stands between rows, such as ` && ` or ` or `. */
  readonly joint: string;
}

export function isAny(joint: string): boolean {
  return /\||or/.test(joint);
}

function fits({ subject, test, value }: Row): boolean {
  if (subject.kind === 'number') return /^[-.\d]/.test(value);
  if (subject.kind === 'string') return /^['"]/.test(value) && ['==', '!='].includes(test);
  return value === '' && (subject.kind === 'bool' || test === '');
}

/** Null if rows cannot say it. */
export function parseCondition(text: string, subjects: readonly Subject[]): Condition | null {
  const source = text.trim();
  const pattern = new RegExp(`(${term})(${joint}|$)`, 'y');
  const rows: Row[] = [];
  const joints: string[] = [];
  while (pattern.lastIndex < source.length) {
    const [, whole, not, name, comparison, value = '', next] = pattern.exec(source) ?? [];
    const subject = subjects.find((it) => it.text === name);
    if (!subject || (not && comparison)) return null;
    rows.push({ subject, test: not ? '!' : (comparison ?? ''), value, text: whole });
    if (next) joints.push(next);
  }
  const [first = ' && '] = joints;
  const isFlat =
    joints.every((it) => isAny(it) === isAny(first)) && joints.length === Math.max(0, rows.length - 1);
  return isFlat && rows.every(fits) ? { rows, joint: first } : null;
}

export function printCondition({ rows, joint }: Condition): string {
  const print = ({ subject, test, value }: Row): string =>
    value === '' ? test + subject.text : `${subject.text} ${test} ${value}`;
  return rows.map((row) => row.text ?? print(row)).join(joint);
}

export function newRow(subject: Subject): Row {
  if (subject.kind === 'number') return { subject, test: '>', value: '0' };
  return subject.kind === 'string' ? { subject, test: '==', value: "''" } : { subject, test: '', value: '' };
}

export function quote(text: string): string {
  return text.includes("'") ? `"${text}"` : `'${text}'`;
}
