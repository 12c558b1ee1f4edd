import { expect, test } from 'vitest';

import type { Command, Reply } from '../../src/play/protocol';
import { Author } from '../harness/author';
import { ask, button, colours, dragBy, openMannequin, Player, toggle, traceRun } from './support';

const swinging = `states.idle = {}
  springs.arm = { joints = ["left_upper_arm", "left_forearm", "left_hand"], stiffness = 0.5 }`;

test('a collider is added and drawn, and the character is dragged about', async () => {
  const editor = await openMannequin(swinging);
  const [viewport, player, author] = [
    await editor.panel('Viewport'),
    await Player.of(editor),
    new Author(editor),
  ];
  const cyan = async (): Promise<number> => {
    const found = Object.entries(await colours(viewport)).filter(([colour]) =>
      /^[3-6][a-c][c-e]$/.test(colour),
    );
    return found.reduce((sum, [, pixels]) => sum + pixels, 0);
  };
  await viewport.locator('[aria-busy=false]').waitFor();
  const bare = await cyan();
  await author.add(['Colliders'], 'skull');
  await author.offer('head');
  await author.enter('Radius', 0.3);
  await expect.poll(cyan).toBeGreaterThan(bare + 20);
  await toggle(editor, viewport, 'Rig');
  await expect.poll(cyan).toBe(bare);
  await (await author.row('Document', 'arm')).click();
  await author.append('Colliders', 'skull');
  expect((await editor.document()).springs).toMatchObject({ arm: { colliders: 'skull' } });

  await dragBy(button(viewport, 'The character’s place'), 60, 0);
  await expect.poll(player.now).toBeGreaterThan(0);
  await player.press('Pause');
  const [x = 0, y] = (await traceRun(editor, player)).at(-1)?.transform.position ?? [];
  expect(x).toBeGreaterThan(0.2);
  expect(y).toBe(0);
});

test('the preview steps the springs, and a moment that is gone back to is as it was', async () => {
  const editor = await openMannequin(swinging);
  const pass = (seconds: number): Command => ({ do: 'advance', seconds, dt: 1 / 60 });
  const jolt: Command = { do: 'input', input: { transform: { position: [0, 0, 0.2] } } };
  const hand = ({ picture }: Reply): number => picture?.pose?.lines.spring?.at(-1)?.[2] ?? NaN;
  const still = hand(await ask(editor, 'a.toml', [pass(7.9), pass(0.15)]));
  const swung = hand(await ask(editor, 'a.toml', [pass(7.9), jolt, pass(0.15)]));
  expect(swung).toBeLessThan(still - 0.02);
  const back = await ask(editor, 'a.toml', [pass(7.9), jolt, pass(2), { do: 'seek', time: 8.055 }]);
  expect(hand(back)).toBeCloseTo(swung, 3);
});
