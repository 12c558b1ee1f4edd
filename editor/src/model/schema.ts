// The document's JSON Schema, as the few shapes that the Inspector can edit.

import { isList, isTable, valueAt } from '../server/paths';
import type { Json, JsonTable, KeyPath } from '../server/protocol';
import { useEditor } from '../store/editor';
import { listOf, namesOf, tableOf, textOf } from './json';

interface Described {
  /** Of its definition, such as `Transition`, or empty. */
  readonly name: string;
  readonly help: string;
  /** What it is when it is left out, if the schema says. */
  readonly usual?: Json;
}

type Form =
  | { readonly kind: 'bool' | 'string' | 'formula' | 'literal' | 'any' }
  | { readonly kind: 'number'; readonly integer: boolean; readonly min?: number }
  | { readonly kind: 'enum'; readonly options: readonly { value: string; help: string }[] }
  /** What they hold is left unread, since a state holds states. */
  | { readonly kind: 'list'; readonly item: JsonTable; readonly length?: number }
  | { readonly kind: 'map'; readonly item: JsonTable }
  | { readonly kind: 'table'; readonly fields: JsonTable }
  | { readonly kind: 'either'; readonly options: readonly Shape[] };

export type Shape = Described & Form;
export type ShapeOf<Kind> = Shape & { readonly kind: Kind };

function schema(): JsonTable {
  return useEditor.getState().project?.schema ?? {};
}

function either(options: readonly Shape[]): Shape {
  const [first] = options;
  if (first && options.length === 1) return first;
  const values = options.flatMap((option) => (option.kind === 'enum' ? option.options : []));
  const form: Form = options.every((it) => it.kind === 'enum')
    ? { kind: 'enum', options: values }
    : { kind: 'either', options };
  return { ...form, name: '', help: '' };
}

function formOf(node: JsonTable, type: string | undefined): Form {
  const constants = namesOf(node.enum ?? node.const);
  if (constants.length > 0) {
    return {
      kind: 'enum',
      options: constants.map((value) => ({ value, help: node.const ? textOf(node.description) : '' })),
    };
  }
  switch (type) {
    case 'boolean':
      return { kind: 'bool' };
    case 'string':
      return { kind: 'string' };
    case 'number':
    case 'integer':
      return {
        kind: 'number',
        integer: type === 'integer',
        min: typeof node.minimum === 'number' ? node.minimum : undefined,
      };
    case 'array': {
      const length =
        typeof node.maxItems === 'number' && node.maxItems === node.minItems ? node.maxItems : undefined;
      return { kind: 'list', item: tableOf(node.items), length };
    }
    case 'object':
      return isTable(node.properties)
        ? { kind: 'table', fields: node.properties }
        : { kind: 'map', item: tableOf(node.additionalProperties) };
    default:
      return { kind: 'any' };
  }
}

function read(node: JsonTable): Shape {
  if (typeof node.$ref === 'string') {
    const name = node.$ref.slice(node.$ref.lastIndexOf('/') + 1);
    const defined = { ...shapeOf(valueAt(schema(), ['definitions', name])), name };
    if (name === 'Time') return { ...defined, kind: 'number', integer: false };
    return name === 'Formula'
      ? { ...defined, kind: 'formula' }
      : name === 'Literal'
        ? { ...defined, kind: 'literal' }
        : defined;
  }
  const choices = listOf(node.anyOf ?? node.oneOf ?? node.allOf).filter((it) => tableOf(it).type !== 'null');
  if (choices.length === 1) return shapeOf(choices[0]);
  if (choices.length > 1) return either(choices.map(shapeOf).flatMap(optionsOf));
  const types = namesOf(node.type).filter((type) => type !== 'null');
  return either(
    (types.length > 0 ? types : [undefined]).map((type) => ({ ...formOf(node, type), name: '', help: '' })),
  );
}

const known = new WeakMap<JsonTable, Shape>();

export function shapeOf(value: Json | undefined): Shape {
  const node = tableOf(value);
  let shape = known.get(node);
  if (!shape) {
    const bare = read(node);
    shape = {
      ...bare,
      help: (textOf(node.description) || bare.help).replaceAll('\n', ' '),
      usual: node.default ?? undefined,
    };
    known.set(node, shape);
  }
  return shape;
}

export function optionsOf(shape: Shape): readonly Shape[] {
  return shape.kind === 'either' ? shape.options : [shape];
}

export function optionOf<Kind extends Shape['kind']>(shape: Shape, kind: Kind): ShapeOf<Kind> | undefined {
  return optionsOf(shape).find((option): option is ShapeOf<Kind> => option.kind === kind);
}

export function rootShape(): Shape {
  return { ...shapeOf(schema()), name: 'Document' };
}

/** The shape of a key or an item within a shape. */
export function shapeIn(shape: Shape, step: string | number): Shape | undefined {
  const holder = optionOf(shape, typeof step === 'number' ? 'list' : 'map');
  const node = holder?.item ?? valueAt(optionOf(shape, 'table')?.fields, [step]);
  return node === undefined ? undefined : shapeOf(node);
}

export function shapeAt(path: KeyPath): Shape | undefined {
  return path.reduce<Shape | undefined>((shape, step) => shape && shapeIn(shape, step), rootShape());
}

export function admits(shape: Shape, value: Json): boolean {
  switch (shape.kind) {
    case 'bool':
      return typeof value === 'boolean';
    case 'number':
      return typeof value === 'number' || (shape.name === 'Time' && typeof value === 'string');
    case 'string':
    case 'enum':
      return typeof value === 'string';
    case 'formula':
      return typeof value !== 'object';
    case 'literal':
      return !isTable(value);
    case 'list':
      return isList(value);
    case 'map':
    case 'table':
      return isTable(value);
    case 'either':
      return shape.options.some((option) => admits(option, value));
    case 'any':
      return true;
  }
}
