// What the panels would take too long to reach, asked of the server as the page asks it.

import { expect, test } from 'vitest';

import type { Command } from '../../src/play/protocol';
import { openEditor } from '../harness/editor';
import { ask, hero, mannequin } from './support';

test('a run that has reached its limit goes on from its state and its parameters', async () => {
  const minutes = Array.from({ length: 31 }, (): Command => ({ do: 'advance', seconds: 10, dt: 1 / 60 }));
  const input: Command = { do: 'input', input: { set: { vx: 3 }, force: 'jump' } };
  const airborne: Command = { do: 'input', input: { set: { grounded: false } } };
  const { report, history } = await ask(await openEditor(hero), 'hero.toml', [airborne, input, ...minutes]);
  expect([report?.layers[0]?.state, report?.parameters[0]?.value]).toEqual(['jump', 3]);
  expect(history?.end).toBeCloseTo(10, 1);
});

test('an input that the controller lacks is refused, and takes no other with it', async () => {
  const input: Command = { do: 'input', input: { set: { vz: 1, vx: 1 } } };
  const { report, refusal } = await ask(await openEditor(hero), 'hero.toml', [input]);
  expect(refusal).toContain('unknown parameter `vz`');
  expect(report?.layers[0]?.state).toBe('run');
});

test('a clip is shown on its own, with its boxes and its root motion', async () => {
  const editor = await openEditor(hero);
  const { picture } = await ask(editor, 'hero.toml', [], { clip: 'attack', frame: 3 });
  expect(picture?.canvas).toMatchObject({ clip: 'attack', frame: 3 });
  expect(picture?.canvas?.boxes.find((box) => box.name === 'hitbox')?.active).toBe(true);
  expect((await ask(editor, 'hero.toml', [], { clip: 'atack' })).blank).toContain('`attack`');

  const walk = await ask(await openEditor(mannequin), 'mannequin.toml', [], { clip: 'walk', time: 0.5 });
  expect(walk.picture?.pose?.position[2]).toBeCloseTo(0.7, 2);
});
