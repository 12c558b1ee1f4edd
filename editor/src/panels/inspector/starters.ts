// The value that a key is given when it is added: one that compiles, wherever that can be known.

import { parametersOf, spell } from '../../model/conditions';
import { listOf, tableOf, textOf } from '../../model/json';
import { stateAround } from '../../model/machine';
import { type Shape, shapeOf } from '../../model/schema';
import { isList, valueAt } from '../../server/paths';
import type { DocumentView, Json, JsonTable, KeyPath } from '../../server/protocol';
import { currentView } from '../../store/editor';
import { askPick } from '../../widgets/Dialog';
import { shortKeys } from './hints';
import { clipNames, offersAt } from './offers';

function clipOf(view: DocumentView, state: KeyPath): Json {
  const { name = '', table = {} } = stateAround(view, state) ?? {};
  const clips = clipNames(view);
  return typeof table.clip === 'string' ? table.clip : clips.includes(name) ? name : (clips[0] ?? false);
}

function mixture(view: DocumentView, path: KeyPath): JsonTable {
  const by = parametersOf(view).find(({ kind }) => kind === 'number' || kind === 'vec2');
  return {
    by: by ? spell(by.name) : 0,
    points: [{ clip: clipOf(view, path), at: by?.kind === 'vec2' ? [0, 0] : 0 }],
  };
}

function matching(view: DocumentView): JsonTable {
  const pair = parametersOf(view).find(({ kind }) => kind === 'vec2');
  return { clips: '*', velocity: pair ? spell(pair.name) : [0, 0] };
}

/** One step on from the furthest point. */
function nextPlace(points: readonly Json[]): JsonTable {
  const places = points.map((point) => tableOf(point).at);
  if (places.length > 0 && places.every((at) => at === undefined)) return { weight: 1 };
  const next = Math.floor(Math.max(-1, ...places.map((at) => Number(listOf(at)[0] ?? 0)))) + 1;
  return { at: places.some(isList) ? [next, 0] : next };
}

function tableStarter(view: DocumentView, name: string, path: KeyPath): JsonTable {
  const framed = (view.names.clips.find((clip) => clip.name === path[1])?.frames ?? 0) > 0;
  const siblings = listOf(valueAt(view.value, path.slice(0, -1)));
  switch (name) {
    case 'Blend':
    case 'Pick':
      return mixture(view, path);
    case 'Point':
      return nextPlace(siblings);
    case 'Event':
    case 'Marker':
      return framed ? { frame: 0 } : { fraction: 0 };
    case 'Match':
      return matching(view);
    case 'Narrowing':
      return { when: false };
    case 'Collider':
      return { radius: 0.1 };
    case 'JointLimit':
      return { cone: 45 };
    case 'Window':
    case 'Section':
      return framed ? { frames: [0, 0] } : { fractions: [0, 0.5] };
    case 'Key':
      return { fraction: siblings.length > 0 ? 1 : 0, value: tableOf(siblings.at(-1)).value ?? 0 };
    case 'Track':
      return { keys: [{ fraction: 0, value: 0 }] };
    case 'Hitbox':
    case 'Region':
      return { rect: [0, 0, 16, 16] };
    case 'Grid':
      return { size: [32, 32], count: 1 };
    case 'Entry':
      return { when: true };
    case 'Effect':
      return { flash: 0.12 };
    case 'Property':
      return { default: 0 };
    case 'OrderRule':
      return { order: 0 };
    default:
      return {};
  }
}

/** The key that a new table cannot do without, and that only the author can choose. */
const asked: Readonly<Record<string, readonly [key: string, question: string]>> = {
  Point: ['clip', 'The clip of the new point'],
  Event: ['name', 'The event’s name'],
  Marker: ['name', 'The marker’s name'],
  Window: ['name', 'The window’s name'],
  Section: ['name', 'The section’s name'],
  Spring: ['roots', 'The joint that swings, with all below it'],
  Collider: ['joint', 'The joint that carries it'],
  Twist: ['from', 'The joint that twists'],
  Copying: ['joint', 'The joint that follows'],
  Grip: ['joint', 'The joint to keep to'],
  Exclusion: ['clip', 'The clip to leave out'],
  Narrowing: ['clips', 'A clip to match meanwhile'],
  Hitbox: ['name', 'The box’s name'],
  Entry: ['to', 'The state to enter'],
  Effect: ['state', 'The state that sets it off'],
  RootMotion: ['joint', 'The joint that carries the motion'],
  Source: ['file', 'A file of art'],
  Equipment: ['file', 'The equipment’s art'],
};

/** Null if the author was asked, and thought better of it. */
export async function starterOf(shape: Shape, site: string, path: KeyPath): Promise<Json | null> {
  const view = currentView();
  const ask = (site: string, label: string): Promise<string | null> => {
    const { names, open } = offersAt(view, site, path) ?? { names: [], open: true };
    return askPick({ label, offers: names, open });
  };
  switch (shape.kind) {
    case 'table': {
      const table = tableStarter(view, shape.name, path);
      const [key, question] = asked[shape.name] ?? [];
      if (key === undefined || question === undefined) return table;
      const answer = await ask(`${shape.name}.${key}`, question);
      return answer === null ? null : { [key]: answer, ...table };
    }
    case 'either': {
      const table = shape.options.find((option) => option.name in shortKeys);
      const value = await starterOf(table ?? shape.options[0] ?? shapeOf({}), site, path);
      return table && value !== null ? (tableOf(value)[shortKeys[table.name] ?? ''] ?? value) : value;
    }
    case 'string':
      return ask(site, `The ${textOf(path.findLast((step) => typeof step === 'string'))}`);
    case 'list':
      return Array.from({ length: shape.length ?? 0 }, () => 0);
    case 'map':
      return {};
    case 'enum':
      return shape.options[0]?.value ?? '';
    case 'bool':
      return true;
    default:
      return 0;
  }
}
