import { execFileSync } from 'node:child_process';

import { expect, test } from 'vitest';

import { openEditor, type } from '../harness/editor';
import { kineo } from '../harness/server';
import { button, dragBy, expectText, hero, mannequin, Player } from './support';

test('parameters steer the preview, which says what holds a transition back', async () => {
  const editor = await openEditor(hero);
  const player = await Player.of(editor);
  await expectText(player.layer(), '→ run: abs(vx) > 0.1 is false (vx = 0)');
  await player.panel.getByRole('slider', { name: 'vx' }).fill('0.5');
  await player.expectState('run');
  await player.panel.getByRole('switch', { name: 'grounded' }).click();
  await player.expectState('fall');
  await player.press('attack');
  await player.step(12);
  await player.expectState('attack');
  await expectText(player.events, 'begin hitbox');
  await editor.pick(button(player.panel, 'Go to state…'), 'hurt');
  await player.expectState('hurt');
  await player.press('Restart');
  await player.expectState('idle');
});

test('it plays, in slow motion too, and pauses', async () => {
  const editor = await openEditor(hero);
  const player = await Player.of(editor);
  await player.panel.getByLabel('Speed').selectOption('0.1×');
  await player.press('Play');
  await expect.poll(player.now).toBeGreaterThan(0.02);
  await player.press('Pause');
  await player.history.press('Home');
  await expect.poll(player.now).toBe(0);
  await editor.page.keyboard.press('.');
  await expect.poll(player.now).toBeCloseTo(1 / 600, 7);
});

test('scrubbing back gives each moment as it was, and an input there forgets the rest', async () => {
  const editor = await openEditor(hero);
  const player = await Player.of(editor);
  const picture = (await editor.panel('Viewport')).getByRole('img');
  const seen = async (): Promise<unknown> => [
    await player.layer().textContent(),
    await picture.getAttribute('aria-label'),
  ];
  await player.step(110);
  await player.press('attack');
  await player.step(15);
  const then = await seen();
  await player.step(120);
  await player.expectState('idle');
  await player.history.press('Home');
  await expect.poll(player.now).toBe(0);
  // The trigger has a moment of its own, in which no time passes.
  await player.step(110);
  await player.press('Step forward');
  await player.expectState('attack');
  await player.step(16);
  await player.history.press('ArrowLeft');
  await expect.poll(seen).toEqual(then);

  await player.press('hurt');
  await player.expectState('hurt');
  expect(Number(await player.history.getAttribute('aria-valuemax'))).toBeCloseTo(125 / 60);
  await dragBy(player.history, -1000, 0);
  await player.expectState('idle');
});

test('an edit plays the run again, and a broken one leaves the last that was good', async () => {
  const editor = await openEditor(hero);
  const player = await Player.of(editor);
  await type(player.panel.getByLabel('vx value'), '0.5');
  await player.step(30);
  await player.expectState('run');
  const text = editor.read();
  editor.write('hero.toml', text.replaceAll(' 0.1"', ' 0.7"'));
  await player.expectState('idle');
  expect(await player.now()).toBeCloseTo(0.5);

  editor.write('hero.toml', text.replace('"idle"', '"nowhere"'));
  await expectText(await editor.panel('Text'), 'nowhere');
  await type((await editor.panel('Play')).getByLabel('vx value'), '0.8');
  await player.expectState('run');
});

test('a saved run is a script that kineo trace replays', async () => {
  const editor = await openEditor(hero);
  const player = await Player.of(editor);
  await type(player.panel.getByLabel('vx value'), '-1');
  await player.step(20);
  await player.press('attack');
  await player.step(14);
  await player.press('Save the run as a script');
  await editor.page.getByText('Saved hero.run1.jsonl').waitFor();
  const trace = execFileSync(kineo, ['trace', 'hero.toml', '--script', 'hero.run1.jsonl'], {
    cwd: editor.folder,
    encoding: 'utf8',
  });
  const lines = trace
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as { state: string; frame: number });
  expect([...new Set(lines.map((line) => line.state))]).toEqual(['idle', 'run', 'attack']);
  expect(lines).toHaveLength(37);
  await expectText(player.layer(), `frame ${lines.at(-1)?.frame ?? 'none'}`);

  await player.press('Save the run as a script');
  await editor.page.getByText('Saved hero.run2.jsonl').waitFor();
});

test('a pad and a string steer a pick, and names stay text', async () => {
  const document = `format = 1
    source = "topdown.aseprite"
    parameters = { aim = [0, 0], mood = "calm" }
    states."<b>idle" = { clip = "idle_down" }
    states.walk.pick.by = "aim"
    states.walk.pick.points = [{ clip = "walk_down", at = [0, 1] }, { clip = "walk_up", at = [0, -1] }]
    transitions = [{ from = "<b>idle", to = "walk", when = "mood == 'restless'" }]`;
  const editor = await openEditor({
    open: 'a.toml',
    copy: ['topdown.aseprite'],
    files: { 'a.toml': document },
  });
  const player = await Player.of(editor);
  await player.expectState('<b>idle');
  await editor.pick(player.panel.getByRole('combobox', { name: 'mood' }), 'restless');
  await expectText(player.layer(), 'walk_down');
  await dragBy(button(player.panel, 'aim'), 0, -60);
  await expectText(player.layer(), 'walk_up');
  expect(await player.panel.getByLabel('aim y').inputValue()).toBe('-1');
});

test('a blend shows its weights, and each layer its own state', async () => {
  const player = await Player.of(await openEditor(mannequin));
  await type(player.panel.getByLabel('velocity_z value'), '2.7');
  await player.step(120);
  await expectText(player.layer(), 'walk50 %run50 %');
  await player.press('wave');
  await expectText(player.layer('upper_body').locator('strong'), 'wave');
});
