// Reading a document that may be wrong in any way, and so may hold any type anywhere.

import { isList, isTable } from '../server/paths';
import type { Json, JsonTable, KeyPath } from '../server/protocol';

export function tableOf(value: Json | undefined): JsonTable {
  return isTable(value) ? value : {};
}

/** The items of a key that takes one or a list. */
export function listOf(value: Json | undefined): readonly Json[] {
  if (value === undefined || value === null) return [];
  return isList(value) ? value : [value];
}

export function namesOf(value: Json | undefined): string[] {
  return listOf(value).filter((item) => typeof item === 'string');
}

export function oneOrMany(items: readonly Json[]): Json {
  return items.length === 1 && items[0] !== undefined ? items[0] : items;
}

/** A value in a few words. */
export function textOf(value: Json | undefined): string {
  if (value === undefined || value === null) return '';
  if (isList(value)) return value.map(textOf).join(', ');
  if (!isTable(value)) return String(value);
  return Object.entries(value)
    .map(([key, item]) => (typeof item === 'string' ? item : item === true ? key : `${key} ${textOf(item)}`))
    .join(' · ');
}

export function without(table: JsonTable, ...keys: readonly string[]): JsonTable {
  return Object.fromEntries(Object.entries(table).filter(([key]) => !keys.includes(key)));
}

export function pathKey(path: KeyPath): string {
  return JSON.stringify(path);
}

/** `name`, or else `name_2` and so on. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let count = 2; isTaken(free); count++) free = `${name.replace(/_\d+$/, '')}_${count}`;
  return free;
}

/** `from_frame` as `From frame`. */
export function titleOf(key: string): string {
  const words = key.replaceAll('_', ' ').replace(/\b(ik|lod|fps)\b/, (word) => word.toUpperCase());
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}
