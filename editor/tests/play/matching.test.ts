import { expect, test } from 'vitest';

import { Author } from '../harness/author';
import { ask, button, expectText, openMannequin, Player } from './support';

test('a state is made to match, shows what its clips lack, and is steered with the keys', async () => {
  const editor = await openMannequin('states.move.clip = "idle"');
  const [viewport, author, { keyboard }] = [await editor.panel('Viewport'), new Author(editor), editor.page];
  await author.box('move').click();
  const blends = await editor.panel('Blends');
  await button(blends, 'Match motion').click();
  await author.append('Match/Clips', 'run');
  await author.press('Match/Clips', 'Remove *');
  for (const clip of ['idle', 'walk']) await author.append('Match/Clips', clip);
  const match = { clips: ['run', 'idle', 'walk'], velocity: 'velocity' };
  expect((await editor.document()).states).toEqual({ move: { match } });

  // Three loops that go straight ahead.
  await expect.poll(() => blends.getByRole('cell', { name: / s$/ }).count()).toBe(3);
  expect(await blends.getByRole('cell', { name: 'None' }).count()).toBe(8 * 7 - 3);
  await expectText(blends.getByRole('status', { name: 'Chosen frame' }), 'idle at');

  const player = await Player.of(editor);
  const velocity = (): Promise<number[]> =>
    Promise.all(
      ['x', 'y'].map(async (axis) => Number(await player.panel.getByLabel(`velocity ${axis}`).inputValue())),
    );
  await expectText(viewport.getByRole('note', { name: 'Trajectories' }), 'Steer with W');
  await keyboard.down('Shift');
  await keyboard.down('KeyS');
  await expect.poll(async () => Math.hypot(...(await velocity()))).toBeGreaterThan(3.5);
  // Towards the camera, which is in front and to the left.
  const [x = 0, z = 0] = await velocity();
  expect(x / z).toBeCloseTo(0.55, 1);
  await player.step(60);
  await expectText(player.layer(), 'run');
  await keyboard.up('KeyS');
  await keyboard.up('Shift');
  await expect.poll(velocity).toEqual([0, 0]);
});

test('the wanted and the chosen trajectory lead from the character', async () => {
  const editor = await openMannequin(`parameters.velocity = [0, 1.4]
    states.move.match = { clips = ["idle", "walk"], velocity = "velocity" }`);
  const { picture } = await ask(editor, 'a.toml', [{ do: 'advance', seconds: 3, dt: 1 / 60 }]);
  expect(picture?.pose?.position[2]).toBeGreaterThan(3);
  for (const ends of [picture?.pose?.lines.wanted, picture?.pose?.lines.chosen]) {
    expect(ends?.[0]?.[2]).toBeCloseTo(0, 3);
    expect(Math.max(...(ends ?? []).map((end) => end[2]))).toBeCloseTo(1.4 + 0.18, 0);
  }
});
