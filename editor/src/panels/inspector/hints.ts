// What the schema does not say, and forms are better for. A key that is not here still appears.

import { tickRateOf } from '../../model/ticks';
import { isTable } from '../../server/paths';
import type { DocumentView, JsonTable } from '../../server/protocol';

const words = (text: string): string[] => text.split(' ');

/** The order of a table's keys, under headings. */
const sections: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  Document: {
    Art: 'source extend without',
    Machine: 'initial fade tick_rate name',
    Sprites: 'facing',
    Skeletons: 'root_motion feet footsteps max_error',
    Rig: 'planting stride springs rig',
  },
  State: {
    '': 'clip blend pick match initial entry speed duration loop then',
    Interruption: 'lock priority final',
    'For the game': 'tags host_only',
    Facing: 'directional turn',
  },
  Transition: {
    '': 'from to when fade start_time start_fraction',
    Gates: 'after after_plays from_frame during',
    Interruption: 'priority cancel restart',
  },
  Clip: {
    '': 'from grid image regions blank cut duration fps durations ticks direction repeat',
    Tracks: 'events windows sections markers properties',
    Sprites: 'boxes motion pivot pivots',
    Skeletons: 'root_motion feet footsteps max_error',
  },
  Layer: { '': 'initial weight enabled fade additive root_motion covers space mask' },
  Blend: { '': 'by kind match_speed points' },
  Point: { '': 'clip at weight speed sync flip_x flip_y' },
  Parameter: { '': 'default damp trigger buffer' },
  Grid: { '': 'size count columns start' },
  Effect: { 'Set off by': 'state event value window', Feel: 'flash squash hit_stop shake' },
  Ik: { '': 'two_bone chain look_at target weight' },
  Pick: { '': 'by keep points' },
  Match: { '': 'clips velocity facing mirror exclude narrow trajectory follow max_distance' },
  Spring: { '': 'joints roots stiffness drag gravity wind max_degrees radius colliders center' },
  Collider: { '': 'joint offset radius end end_joint inside normal' },
  Turning: { '': 'by ways' },
};
const leading = words(
  'name file to joint clip type frame frames time times fraction fractions value duration',
);

/** Keys that the other panels edit. */
const elsewhere = words('states transitions editor $schema');

export interface Section {
  readonly title: string;
  readonly keys: readonly string[];
}

export function sectionsOf(name: string, keys: readonly string[]): Section[] {
  const named = Object.entries(sections[name] ?? { '': leading.join(' ') }).map(([title, order]) => ({
    title,
    keys: words(order),
  }));
  const others = keys.filter((key) => !named.some((it) => it.keys.includes(key)) && !elsewhere.includes(key));
  return [...named, { title: named.length > 1 ? 'Other' : '', keys: others }]
    .map((section) => ({ ...section, keys: section.keys.filter((key) => keys.includes(key)) }))
    .filter((section) => section.keys.length > 0);
}

/** Keys that mean nothing here. They are folded away until they are set. */
export function idleKeys(view: DocumentView, name: string, table: JsonTable): string[] {
  const skeletal = view.names.joints.length > 0;
  const forSprites =
    'covers directional turn from_frame grid image regions fps durations ticks blank motion boxes pivot pivots flip_x flip_y import';
  const forModels =
    'root_motion feet footsteps max_error planting stride springs rig cut mask space additive match match_speed';
  const idle = [skeletal ? forSprites : forModels, 'format'];
  if (name === 'Document' && skeletal) idle.push('facing');
  if (name === 'Ik' && table.look_at === undefined) idle.push('aim axis offset');
  if (name === 'Ik' && table.chain === undefined) idle.push('limits');
  if (view.inherited === null) idle.push('without');
  if (name === 'State') idle.push(isTable(table.states) ? 'clip blend pick match' : 'initial entry');
  if (name === 'Clip' && tickRateOf(view) === null) idle.push('ticks');
  if (name === 'Parameter') idle.push(table.trigger === true ? 'default damp' : 'trigger buffer');
  if (name === 'Clip') idle.push('from grid regions duration', table.grid === undefined ? 'image' : '');
  if (name === 'Point') idle.push(table.at === undefined ? 'blend pick' : 'blend pick weight');
  return idle.flatMap(words);
}

/** Of each of these, a table has one key at most. */
const rivals = [
  'clip blend pick match',
  'fps durations ticks',
  'grid from duration regions',
  'frame time fraction',
  'frames times fractions',
  'speed duration',
  'keys frames',
  'pivot pivots',
  'two_bone look_at chain',
  'state event window',
  'start_time start_fraction',
  'velocity trajectory',
  'joints roots',
  'cone hinge',
  'end end_joint',
].map(words);

export function rivalsOf(key: string): string[] {
  return rivals.filter((group) => group.includes(key)).flatMap((group) => group.filter((it) => it !== key));
}

/** The key of a table that can be written in place of the whole, as `fade = 0.2` is. */
export const shortKeys: Readonly<Record<string, string>> = {
  Fade: 'duration',
  Then: 'to',
  Parameter: 'default',
  Property: 'default',
  Source: 'file',
  Equipment: 'file',
  Flash: 'duration',
  Squash: 'scale',
  Region: 'rect',
  Grip: 'joint',
  Exclusion: 'clip',
};

/** Switches whose default the schema leaves open, though it never varies. */
export const usualSwitches: Readonly<Record<string, boolean>> = {
  'State.lock': false,
  'State.final': false,
  'Blend.match_speed': false,
  'Pick.keep': false,
  'Match.mirror': false,
  'Document.footsteps': false,
  'Point.sync': true,
  'Layer.enabled': true,
  'Layer.root_motion': true,
  'SpriteLayer.visible': true,
};

/** What the numbers of a short list are. */
export function partsOf(key: string): string[] {
  if (['frames', 'times', 'fractions', 'cut', 'degrees'].includes(key)) return ['from', 'to'];
  return key === 'size' ? ['w', 'h'] : key === 'rect' ? ['x', 'y', 'w', 'h'] : ['x', 'y', 'z', 'w'];
}

/** The default that a key's help gives, as in "1 by default". */
export function usualInHelp(help: string): string | undefined {
  return /[;:] `?([\w.]+)`? by default/.exec(help)?.[1];
}
