// The game is the C++ platformer, which runs on a copy of the assets that the editor never touches.

import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { expect, onTestFinished, test } from 'vitest';

import { openEditor } from '../harness/editor';
import { repository } from '../harness/server';
import { button, expectText, hero, Player } from './support';

const platformer = process.env.KINEO_PLATFORMER;

function startGame(program: string): { game: ChildProcess; env: NodeJS.ProcessEnv } {
  const scratch = mkdtempSync(join(tmpdir(), 'kineo-game-'));
  const env = { KINEO_GAMES: join(scratch, 'games') };
  cpSync(join(repository, 'samples/assets'), join(scratch, 'assets'), { recursive: true });
  const game = spawn(program, ['--assets', join(scratch, 'assets'), '--offer'], {
    env: { ...process.env, ...env, SDL_VIDEODRIVER: 'dummy' },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const ended = once(game, 'exit');
  onTestFinished(async () => {
    game.kill('SIGKILL');
    await ended;
    rmSync(scratch, { recursive: true });
  });
  return { game, env };
}

test('the editor watches a running game, and a save reloads it', async ({ skip }) => {
  if (platformer === undefined) return skip('`cargo xtask test editor` builds the game');
  const { game, env } = startGame(platformer);
  const editor = await openEditor({ ...hero, env });
  const player = await Player.of(editor);
  await expect
    .poll(async () => {
      await editor.page.keyboard.press('Escape');
      await player.press('Source');
      return editor.page
        .getByRole('menuitem', { name: 'Platformer' })
        .waitFor({ timeout: 2000 })
        .then(() => true);
    })
    .toBe(true);
  await editor.choose('Platformer');
  const animator = player.panel.getByRole('combobox', { name: 'Animator' });
  await expectText(animator, 'hero, user data 0');
  await expectText(player.layer(), '→ run: abs(vx) > 0.1 is false (vx = 0)');
  await editor.pick(animator, 'hero, user data 1');
  await expectText(animator, 'hero, user data 1');
  const picture = (await editor.panel('Viewport')).getByRole('img');
  await expect.poll(() => picture.getAttribute('aria-label')).toBe('idle, frame 1');

  const text = await editor.panel('Text');
  const edited = editor.read().replace('"abs(vx) <= 0.1"', '"hurt"').replaceAll('abs(vx) > 0.1', 'grounded');
  await text.getByRole('textbox').press('ControlOrMeta+a');
  await editor.page.keyboard.insertText(edited);
  const reloaded = editor.page.getByText('The game has reloaded.').waitFor();
  await Promise.all([reloaded, expect.poll(editor.saved).toBe(edited)]);
  await editor.panel('Play');
  await player.expectState('run');

  const bound = async (name: string): Promise<number> =>
    Number(await player.history.getAttribute(`aria-value${name}`));
  await player.press('Pause');
  await player.panel.getByText('held').waitFor();
  const held = await player.now();
  await player.press('Step back');
  await expect.poll(player.now).toBeCloseTo(held - 1 / 60, 5);
  await player.history.press('Home');
  await expect.poll(player.now).toBe(await bound('min'));
  const first = await bound('min');
  await player.press('Play');
  await expect.poll(() => bound('min'), { timeout: 120_000 }).toBeGreaterThan(first);
  await player.expectState('run');

  game.kill('SIGKILL');
  await player.panel.getByText('the game has ended').waitFor();
  expect((await bound('max')) - (await bound('min'))).toBeLessThanOrEqual(10);
  await button(player.panel, 'Source').click();
  await editor.choose('Preview');
  await expect.poll(player.now).toBe(0);
});

test('with `?attach` it attaches by itself, and goes back to the preview', async ({ skip }) => {
  if (platformer === undefined) return skip('`cargo xtask test editor` builds the game');
  const { game, env } = startGame(platformer);
  const editor = await openEditor({ ...hero, env });
  await editor.page.goto(`${editor.server.address}?attach`);
  const source = button(await editor.panel('Play'), 'Source');
  await expectText(source, 'Platformer');
  game.kill('SIGKILL');
  await expectText(source, 'Preview');
});
