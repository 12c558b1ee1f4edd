// Whole controllers, made from nothing with the mouse. Keys only type names and numbers.

import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { parse } from 'smol-toml';
import { expect, test } from 'vitest';

import { Author } from './harness/author';
import { type Editor, openEditor } from './harness/editor';
import { kineo, repository, shared } from './harness/server';

const platformer = join(shared, 'scenarios/platformer.toml');

function original(path: string): Record<string, unknown> {
  return structuredClone(parse(readFileSync(path, 'utf8')));
}

async function startNew(name: string, copy: readonly string[] = []): Promise<[Editor, Author]> {
  const editor = await openEditor({ open: '.', copy });
  const author = new Author(editor);
  await editor.page.getByRole('button', { name: 'New controller' }).click();
  await author.name(name);
  return [editor, author];
}

async function addTrigger(author: Author, name: string, buffer?: number): Promise<void> {
  await author.add(['Parameters', 'Trigger'], name);
  if (buffer) await author.enter('Buffer', buffer);
}

async function addPlatformerClips(author: Author): Promise<void> {
  const clip = async (
    name: string,
    count: number,
    start: number,
    timing: number | number[],
  ): Promise<void> => {
    await author.add(['Clips', 'Cells of a grid'], name);
    await author.enter('Grid/Count', count);
    await author.enter('Grid/Columns', 8);
    if (start > 0) await author.enter('Grid/Start', start);
    if (typeof timing === 'number') return author.enter('FPS', timing);
    await author.enter('Durations', ...timing.slice(0, 1));
    for (let more = 1; more < count; more++) await author.press('Durations', 'Add to Durations');
    if (new Set(timing).size > 1) await author.enter('Durations', ...timing);
  };
  const event = async (index: number, frame: number, name: string, value: string | number): Promise<void> => {
    await author.append('Events', name, true);
    await author.enter(`Events/${index}/Frame`, frame);
    await author.enter(`Events/${index}/Value`, value);
  };
  await clip('idle', 4, 0, [0.15]);
  await clip('run', 6, 8, 12.5);
  await event(1, 1, 'sound', 'step_left');
  await event(2, 1, 'effect', 'dust');
  await event(3, 4, 'sound', 'step_right');
  await clip('jump', 3, 16, 12.5);
  await event(1, 0, 'sound', 'jump');
  await clip('fall', 2, 19, [0.12]);
  await clip('land', 3, 21, [0.06]);
  await event(1, 0, 'shake', 0.2);
  await clip('attack', 7, 24, [0.1, 0.1, 0.05, 0.05, 0.05, 0.1, 0.1]);
  await event(1, 2, 'sound', 'swing');
  await author.append('Windows', 'hitbox', true);
  await author.enter('Windows/1/Frames', 2, 4);
  await author.append('Windows', 'recovery', true);
  await author.enter('Windows/2/Frames', 5, 6);
  await clip('hurt', 3, 32, 12.5);
  await clip('death', 6, 40, [0.12]);
}

async function addPlatformerStates(author: Author): Promise<void> {
  const places = {
    idle: [0.3, 0.4],
    run: [0.3, 0.12],
    jump: [0.57, 0.4],
    fall: [0.84, 0.4],
    land: [0.84, 0.12],
    attack: [0.57, 0.68],
    combo: [0.84, 0.68],
    hurt: [0.3, 0.68],
    death: [0.3, 0.9],
  } as const;
  for (const [name, [across, down]] of Object.entries(places))
    await author.addState(name, across, down, name === 'combo');
  const state = async (
    name: string,
    priority: number,
    then?: string,
    ...switches: string[]
  ): Promise<void> => {
    await author.box(name).click();
    await author.enter('Priority', priority);
    if (then) await author.choose('Then', then);
    await author.toggle(...switches);
  };
  await state('jump', 1, 'fall');
  await state('fall', 1);
  await state('land', 2, 'idle', 'Lock');
  await author.enter('Speed', 1.5);
  await state('attack', 3, 'idle', 'Lock');
  await state('combo', 3, 'idle', 'Lock');
  await author.choose('Clip', 'attack');
  await author.enter('Speed', 2);
  await state('hurt', 5, 'idle', 'Lock');
  await state('death', 10, undefined, 'Lock', 'Final');
}

async function addPlatformerTransitions(author: Author): Promise<void> {
  const transition = async (
    from: string,
    to: string,
    when: string,
    priority?: number,
    ...switches: string[]
  ): Promise<void> => {
    const [first = '', ...others] = from.split(', ');
    await author.connect(first, to);
    for (const other of others) await author.append('From', other);
    await author.when(...when.split(' && '));
    if (priority) await author.enter('Priority', priority);
    await author.toggle(...switches);
  };
  await author.graph.getByLabel('Fit to view').click();
  await transition('Any state', 'death', 'dead', 100);
  await transition('Any state', 'hurt', 'hurt', 50, 'Restart', 'Cancel');
  await transition('death', 'idle', 'respawn && !dead');
  await transition('idle, run, land', 'jump', 'jump', 10, 'Cancel');
  await transition('attack', 'jump', 'jump', 0, 'Cancel');
  await author.enter('From frame', 5);
  await transition('attack', 'combo', 'attack', 0, 'Cancel');
  await author.choose('During', 'recovery');
  await transition('idle, run', 'attack', 'attack && grounded', 3);
  await transition('idle, run', 'fall', '!grounded');
  await transition('idle', 'run', 'abs(vx) > 0.1');
  await transition('run', 'idle', 'abs(vx) <= 0.1');
  await transition('jump', 'fall', 'vy > 0');
  await transition('jump, fall', 'land', 'grounded && vy >= 0', 5);
}

test.skipIf(!existsSync(platformer) && !process.env.CI)(
  'the platformer of the shared scenarios',
  { timeout: 900_000 },
  async () => {
    const [editor, author] = await startNew('platformer');
    for (const name of ['vx', 'vy']) await author.add(['Parameters', 'Number'], name);
    await author.add(['Parameters', 'Bool'], 'grounded');
    await author.toggle('Default');
    await author.add(['Parameters', 'Bool'], 'dead');
    await addTrigger(author, 'jump', 0.1);
    await addTrigger(author, 'attack', 0.15);
    await addTrigger(author, 'hurt');
    await addTrigger(author, 'respawn');
    await addPlatformerClips(author);
    await addPlatformerStates(author);
    await addPlatformerTransitions(author);
    await (await author.row('Document', 'Art and settings')).click();
    await author.choose('Initial', 'idle');

    const rebuilt = await editor.document('platformer.toml');
    expect({ ...rebuilt, editor: undefined }).toEqual(original(platformer));
    const script = join(shared, 'scenarios/platformer.buffered-combo.script.jsonl');
    const trace = (file: string): string =>
      execFileSync(kineo, ['trace', file, '--script', script], { encoding: 'utf8' });
    expect(trace(join(editor.folder, 'platformer.toml'))).toBe(trace(platformer));
  },
);

async function addLocomotion(editor: Editor, author: Author): Promise<void> {
  await author.addState('idle', 0.3, 0.3);
  await author.box('idle').dblclick();
  await author.name('move');
  await author.press('Blend', 'Add Blend');
  await author.press('Blend/By', 'Add to By');
  await author.field('Blend/By').getByLabel('Use a parameter').last().click();
  await author.offer('velocity_z');
  await author.field('Blend/Kind').getByRole('combobox').selectOption('directional');
  await author.toggle('Blend/Match speed', 'Blend/Points/1', 'Blend/Points/1/Sync');
  const points = {
    walk: [0, 1.4],
    run: [0, 4],
    walk_backwards: [0, -1],
    strafe_left: [1.2, 0],
    strafe_right: [-1.2, 0],
  };
  for (const [index, [clip, at]] of Object.entries(points).entries()) {
    await author.append('Blend/Points', clip);
    await author.enter(`Blend/Points/${index + 2}/At`, ...at);
  }
  await author.connect('move', await author.spot(0.7, 0.3));
  await author.offer('jump');
  await author.toggle('Lock');
  await author.choose('Then', 'move');
  await author.clickLink('move to jump');
  await author.when('jump');

  await author.graph.getByLabel('Layers').click();
  await editor.choose('Add a layer…');
  await author.name('upper_body');
  await author.field('Mask').getByRole('checkbox', { name: 'chest' }).click();
  await author.enter('Fade', 0.25);
  await author.addState('free', 0.3, 0.2, true);
  await author.addState('wave', 0.7, 0.2);
  await author.choose('Then', 'free');
  await author.connect('free', 'wave');
  await author.when('wave');
  await (await author.row('Document', 'upper_body')).click();
  await author.choose('Initial', 'free');
}

test('the locomotion of the sample mannequin', { timeout: 900_000 }, async () => {
  const [editor, author] = await startNew('walker', ['mannequin.glb']);
  await author.graph.getByRole('button', { name: 'Add art' }).click();
  await author.offer('mannequin.glb');
  await author.enter('Fade', 0.15);
  await author.field('Root motion').getByRole('combobox').selectOption('Custom');
  await author.offer('root');
  for (const axis of ['x', 'z']) await author.append('Root motion/Axes', axis);
  await author.press('Planting', 'Add Planting');
  for (const side of ['left', 'right']) {
    await author.append('Planting/Legs', side, true);
    for (const joint of ['thigh', 'shin', 'foot']) await author.append(`Legs/${side}`, `${side}_${joint}`);
  }
  for (const name of ['velocity_x', 'velocity_z']) {
    await author.add(['Parameters', 'Number'], name);
    await author.enter('Damp', 0.12);
  }
  await addTrigger(author, 'jump', 0.15);
  await addTrigger(author, 'wave');
  await addLocomotion(editor, author);
  await author.add(['IK'], 'look');
  for (const joint of ['neck', 'head']) await author.append('Look at', joint);
  await author.enter('Max degrees', 30);
  await author.press('Max degrees', 'Add to Max degrees');
  await author.enter('Max degrees', 30, 45);
  await (await author.row('Document', 'Art and settings')).click();
  await author.choose('Initial', 'move');

  // The sample also has footsteps and two more chains, which take no other gestures than those above.
  const sample = original(join(repository, 'samples/assets/mannequin.toml'));
  const ik = { look: (sample.ik as Record<string, unknown>).look };
  expect({ ...(await editor.document('walker.toml')), editor: undefined }).toEqual({
    ...sample,
    clips: undefined,
    ik,
  });
  expect(execFileSync(kineo, ['check', join(editor.folder, 'walker.toml')], { encoding: 'utf8' })).toContain(
    ' 0 warnings',
  );
});
