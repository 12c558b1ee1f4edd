import type { Locator } from 'playwright-core';
import { expect, test } from 'vitest';

import { openEditor, type } from '../harness/editor';
import { button, colours, dragBy, hero, mannequin, middleOf, Player, toggle } from './support';

/** Pixels of the screen for each of the art's, given the width of the frame's canvas. */
async function zoomOf(viewport: Locator, width: number): Promise<number> {
  return ((await viewport.locator('.viewport-canvas').boundingBox())?.width ?? 0) / width;
}

const blocks = `format = 1
parameters = { vx = 0.0 }
facing.by = "vx"
states.idle = {}

[clips.idle]
grid = { size = [32, 32], count = 2 }
boxes = [{ name = "body", rect = [4, 8, 12, 20] }]
`;

test('sprites are drawn with their layers and their tints', async () => {
  const document = `format = 1
    source = "topdown.aseprite"
    equipment.sword = "sword.aseprite"
    sprite_layers.base = { tint = "#000000" }
    sprite_layers.weapon = { equipment = "sword", order = 1 }
    states.idle_down = {}`;
  const copy = ['topdown.aseprite', 'sword.aseprite'];
  const editor = await openEditor({ open: 'a.toml', copy, files: { 'a.toml': document } });
  const viewport = await editor.panel('Viewport');
  await toggle(editor, viewport, 'Hitboxes');
  const black = async (): Promise<number> => (await colours(viewport))['000'] ?? 0;
  await expect.poll(black).toBeGreaterThan(1000);
  const armed = await black();
  await toggle(editor, viewport, 'Layer weapon');
  await expect.poll(black).toBeGreaterThan(armed);
  await toggle(editor, viewport, 'Layer base');
  await expect.poll(black).toBe(0);
});

test('a box is moved, resized and deleted, also where the sprite is mirrored', async () => {
  const editor = await openEditor({ open: 'a.toml', files: { 'a.toml': blocks } });
  const viewport = await editor.panel('Viewport');
  const box = button(viewport, 'Box body');
  const zoom = await zoomOf(viewport, 32);
  await dragBy(box, 3 * zoom, -2 * zoom);
  await expect.poll(editor.saved).toBe(blocks.replace('4, 8', '7, 6'));

  const [unmirrored] = await middleOf(box);
  await type((await editor.panel('Play')).getByLabel('vx value'), '-1');
  await expect.poll(async () => (await middleOf(box))[0]).toBe(unmirrored + 6 * zoom);
  await dragBy(box.locator('i').last(), -2 * zoom, zoom);
  await expect.poll(editor.saved).toContain('[7, 6, 14, 21]');
  for (const key of ['ArrowLeft', 'ArrowLeft', 'Shift+ArrowUp']) await box.press(key);
  await expect.poll(editor.saved).toContain('[9, 6, 14, 20]');
  await box.press('Delete');
  await expect.poll(editor.saved).not.toContain('body');
});

test('a box is drawn on the frame on show, and the pivot is moved', async () => {
  const editor = await openEditor({ open: 'a.toml', files: { 'a.toml': blocks } });
  const viewport = await editor.panel('Viewport');
  await (await Player.of(editor)).step(6);
  const zoom = await zoomOf(viewport, 32);
  await button(viewport, 'Draw a box').click();
  await dragBy(viewport.locator('.viewport-canvas'), 10 * zoom, -4 * zoom);
  await editor.answer('fist');
  await expect.poll(editor.saved).toContain('{ name = "fist", rect = [16, 12, 10, 4], frames = [1, 1] }');
  await button(viewport, 'Box fist').click({ button: 'right' });
  await editor.choose('Put on every frame');
  await expect.poll(editor.saved).toContain('{ name = "fist", rect = [16, 12, 10, 4] }');
  await dragBy(button(viewport, 'Pivot'), -6 * zoom, -2 * zoom);
  await expect.poll(editor.saved).toContain('pivot = [10, 30]');
});

test('moving a slice of the art overrides it on that frame', async () => {
  const editor = await openEditor(hero);
  const box = button(await editor.panel('Viewport'), 'Box hurtbox');
  for (const key of ['ArrowRight', 'ArrowRight']) await box.press(key);
  await expect.poll(editor.saved).toMatch(/name = "hurtbox"[^}]*frames = \[0, 0\]/);
  expect(editor.read().match(/"hurtbox"/g)).toHaveLength(1);
  expect(await box.count()).toBe(1);
});

test('a model is skinned, orbited and reached for, and leaves a path', async () => {
  const editor = await openEditor(mannequin);
  const [viewport, player] = [await editor.panel('Viewport'), await Player.of(editor)];
  const hand = button(viewport, 'IK target left_hand');
  const count = async (is: (red: number, green: number, blue: number) => boolean): Promise<number> => {
    const found = Object.entries(await colours(viewport)).filter(([colour]) => {
      const [red = 0, green = 0, blue = 0] = Array.from(colour, (digit) => parseInt(digit, 16));
      return is(red, green, blue);
    });
    return found.reduce((sum, [, pixels]) => sum + pixels, 0);
  };
  const lit = (): Promise<number> => count((red, green, blue) => red + green + blue > 18);
  await expect.poll(lit).toBeGreaterThan(1500);

  const before = await viewport.getByRole('img').screenshot({ mask: [hand], maskColor: 'transparent' });
  const [x, y] = await middleOf(hand);
  await dragBy(hand, 20, -50);
  await expect
    .poll(async () => (await middleOf(hand)).map(Math.round))
    .toEqual([x + 20, y - 50].map(Math.round));
  expect((await viewport.getByRole('img').screenshot()).equals(before)).toBe(false);
  await hand.press('Delete');
  await expect.poll(() => middleOf(hand)).toEqual([x, y]);

  await dragBy(viewport.getByRole('img'), 90, 0);
  await expect.poll(() => middleOf(hand)).not.toEqual([x, y]);
  await toggle(editor, viewport, 'Meshes');
  await expect.poll(lit).toBeLessThan(1500);
  const path = (): Promise<number> => count((red, green, blue) => green > red + 3 && green > blue);
  expect(await path()).toBe(0);
  await type(player.panel.getByLabel('velocity_z value'), '1.4');
  await player.step(60);
  await expect.poll(path).toBeGreaterThan(20);
});
