import { execFileSync } from 'node:child_process';

import type { Locator } from 'playwright-core';
import { expect, test } from 'vitest';

import { type Editor, openEditor, type } from '../harness/editor';
import { kineo } from '../harness/server';
import { dragBetween, pointAt } from './pointer';

function button(within: Locator, name: string): Locator {
  return within.getByRole('button', { name, exact: true });
}

function frame(timeline: Locator, index: number): Locator {
  return timeline.getByRole('option', { name: new RegExp(`^Frame ${index},`) });
}

async function show(editor: Editor, clip: string): Promise<Locator> {
  const timeline = await editor.panel('Timeline');
  await editor.pick(timeline.getByRole('combobox', { name: 'Clip' }), clip);
  return timeline;
}

async function addNamed(opener: Locator, name: string): Promise<void> {
  await opener.click();
  await type(opener.page().getByRole('dialog').getByRole('combobox'), name);
}

function pixelsOf(thumbnail: Locator): Promise<string> {
  return thumbnail.evaluate((canvas: HTMLCanvasElement) => {
    const data = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data;
    return data?.some((byte) => byte !== 0) ? canvas.toDataURL() : 'blank';
  });
}

test('frames show with their pictures, and marks are added, dragged and deleted on them', async () => {
  const editor = await openEditor({ open: 'hero.toml', copy: ['hero.toml', 'hero.aseprite'] });
  const [before, timeline] = [editor.read(), await show(editor, 'attack')];
  await expect.poll(() => timeline.getByRole('option').count()).toBe(7);
  const picture = (index: number): Promise<string> => pixelsOf(frame(timeline, index).locator('canvas'));
  await expect.poll(async () => new Set(['blank', await picture(0), await picture(3)]).size).toBe(3);

  await dragBetween([button(timeline, 'swing, frame 2'), 0.15], [frame(timeline, 5), 0.1]);
  await button(timeline, 'swing, frame 5').waitFor();
  await expect.poll(editor.saved).toBe(before.replace('"swing", frame = 2', '"swing", frame = 5'));
  // The whole drag is one step.
  await editor.page.keyboard.press('ControlOrMeta+z');
  await expect.poll(editor.saved).toBe(before);

  await dragBetween([button(timeline, 'hitbox, frames 2 to 4').locator('.to')], [frame(timeline, 3), 0.95]);
  await button(timeline, 'hitbox, frames 2 to 3').press('ArrowLeft');
  await button(timeline, 'hitbox, frames 1 to 2').waitFor();
  await button(timeline, 'cancel, frames 4 to 6').press('Delete');
  await expect.poll(editor.saved).toContain('windows = [{ name = "hitbox", frames = [1, 2] }]\n');

  await frame(timeline, 4).click();
  await addNamed(button(timeline, 'Add marker'), 'left');
  await button(timeline, 'left, frame 4').waitFor();
  await addNamed(button(timeline, 'Add a property key'), 'glow');
  await button(timeline, '0, frame 4').waitFor();
  await frame(timeline, 1).click();
  await button(timeline, 'Add a key of glow').click();
  // A key stops at its neighbour.
  await dragBetween([button(timeline, '0, frame 1'), 0.2], [frame(timeline, 6)]);
  await expect.poll(editor.saved).toContain('keys = [{ frame = 4, value = 0 }, { frame = 4, value = 0 }]');
  expect(editor.read()).toContain('markers = [{ name = "left", frame = 4 }]');

  await show(editor, 'run');
  expect(await timeline.getByRole('button', { name: /^step/ }).first().isDisabled()).toBe(true);
});

test('a clip of a model is scrubbed in the viewport, and its marks keep their unit', async () => {
  const editor = await openEditor({ open: 'mannequin.toml', copy: ['mannequin.toml', 'mannequin.glb'] });
  const timeline = await show(editor, 'jump');
  const [ruler, viewport] = [timeline.getByRole('slider'), await editor.panel('Viewport')];
  await dragBetween([ruler, 0.1], [ruler, 0.5]);
  await viewport.getByText('jump').first().waitFor();
  const share =
    Number(await ruler.getAttribute('aria-valuenow')) / Number(await ruler.getAttribute('aria-valuemax'));
  expect(share).toBeCloseTo(0.53, 1);

  await dragBetween([timeline.getByRole('button', { name: /^airborne/ })], [ruler, 0]);
  await expect.poll(editor.saved).toContain('{ name = "airborne", fractions = [0.0, 0.42] }');
});

const swing = `format = 1

[clips.swing]
grid = { size = [8, 8], count = 4, columns = 4 }
fps = 10
events = [{ name = "whoosh", frame = 1 }, { name = "rest", frame = 3 }]
windows = [{ name = "hit", frames = [1, 2] }]
properties.lit.frames = [false, true, false, false]

[clips.stab]
grid = { size = [8, 8], count = 2, columns = 4, start = 4 }
`;

test('frames are timed, copied, pasted and deleted with their fields', async () => {
  const editor = await openEditor({ open: 'sword.toml', files: { 'sword.toml': swing } });
  const timeline = await show(editor, 'swing');
  await dragBetween([frame(timeline, 1).locator('.to')], [frame(timeline, 2), 0.5]);
  await timeline.getByRole('option', { name: 'Frame 1, 150 ms' }).waitFor();
  await dragBetween([frame(timeline, 2)], [frame(timeline, 3)]);
  await type(timeline.getByLabel('Duration of the selected frames'), '40');
  await expect.poll(editor.saved).toContain('durations = [0.1, 0.15, 0.04, 0.04]');
  expect(editor.read()).not.toContain('fps');

  await frame(timeline, 1).click();
  await editor.page.keyboard.press('ControlOrMeta+c');
  await show(editor, 'stab');
  await timeline.getByRole('option', { name: 'Frame 0, 83 ms' }).click({ button: 'right' });
  await editor.choose('Paste only', 'Events');
  await button(timeline, 'whoosh, frame 0').waitFor();
  await frame(timeline, 1).click();
  await editor.page.keyboard.press('ControlOrMeta+Shift+v');
  await button(timeline, 'hit, frame 2').waitFor();
  await expect.poll(editor.saved).toContain('regions = ["cell_0_8_8_8", "cell_8_8_8_8", "cell_8_0_8_8"]');
  expect(editor.read()).toContain('durations = [0.083333, 0.083333, 0.15]');

  await show(editor, 'swing');
  await timeline.getByRole('option', { name: 'Frame 0, 100 ms' }).click();
  await editor.page.keyboard.press('Delete');
  await expect.poll(editor.saved).toContain(`grid = { size = [8, 8], count = 3, columns = 4, start = 1 }
events = [{ name = "whoosh", frame = 0 }, { name = "rest", frame = 2 }]
windows = [{ name = "hit", frames = [0, 1] }]
properties.lit.frames = [true, false, false]
durations = [0.15, 0.04, 0.04]
`);
  expect(execFileSync(kineo, ['check', 'sword.toml'], { cwd: editor.folder }).toString()).toContain(
    '2 clips',
  );
});

test('a grid clip is made by picking cells on a sheet', async () => {
  const editor = await openEditor({
    open: 'new.toml',
    copy: ['hero.aseprite'],
    files: { 'new.toml': 'format = 1\n' },
  });
  const sheet = [
    'preview',
    'hero.aseprite',
    '--clip',
    'idle',
    '--plain',
    '--size',
    '64x64',
    '-o',
    'sheet.png',
  ];
  execFileSync(kineo, sheet, { cwd: editor.folder, stdio: 'ignore' });
  const [timeline, dialog] = [await editor.panel('Timeline'), editor.page.getByRole('dialog').first()];
  await button(timeline, 'Pick cells…').click();
  await dialog.getByLabel('Name').fill('wave');
  await editor.pick(dialog.getByRole('combobox', { name: 'Image' }), 'sheet.png');
  const cells = dialog.getByRole('img', { name: 'Sheet' });
  await expect.poll(() => pixelsOf(cells.locator('canvas'))).not.toBe('blank');
  const columns = Number(await dialog.getByLabel('Columns').inputValue());
  await dragBetween([cells, 1.5 / columns, 0.05], [cells, 3.5 / columns, 0.05]);
  await button(dialog, 'Add').click();
  await expect.poll(editor.saved).toBe(`format = 1
source = "sheet.png"

[clips.wave]
grid = { size = [32, 32], count = 3, columns = ${columns}, start = 1 }
`);
  await expect.poll(() => timeline.getByRole('option').count()).toBe(3);

  await button(timeline, 'Pick cells').click();
  await cells.locator('canvas').waitFor();
  await pointAt([cells, 0.5 / columns, 0.05]);
  await editor.page.mouse.down();
  await editor.page.mouse.up();
  await button(dialog, 'Apply').click();
  await expect.poll(editor.saved).toContain(`count = 1, columns = ${columns} }`);
});

test('pasting over the only event of an inherited clip leaves it with none', async () => {
  const base = swing.replace(', { name = "rest", frame = 3 }', '');
  const files = { 'sword.toml': base, 'axe.toml': 'extend = "sword.toml"\n' };
  const editor = await openEditor({ open: 'axe.toml', files });
  const timeline = await show(editor, 'swing');
  await frame(timeline, 0).click();
  await editor.page.keyboard.press('ControlOrMeta+c');
  await frame(timeline, 1).click({ button: 'right' });
  await editor.choose('Paste only', 'Events');
  await expect.poll(editor.saved).toBe('extend = "sword.toml"\n\n[clips.swing]\nevents = []\n');
});

test('with a tick rate it counts in ticks, and shows start-up, activity and recovery', async () => {
  const editor = await openEditor({
    open: 'duel.toml',
    copy: ['duel.toml', 'hero.aseprite', 'dust.aseprite'],
  });
  const [before, timeline] = [editor.read(), await show(editor, 'attack')];
  const phases = timeline.getByRole('group', { name: 'Frame data of hitbox' });
  await expect.poll(() => phases.textContent()).toBe('hitbox4 start-up4 active9 recovery');
  await timeline.getByRole('option', { name: 'Frame 0, 2t' }).click();
  await type(timeline.getByLabel('Duration of the selected frames'), '5');
  await expect.poll(() => phases.textContent()).toBe('hitbox7 start-up4 active9 recovery');
  await expect.poll(editor.saved).toBe(before.replace('ticks = [2, 2, 2,', 'ticks = [5, 2, 2,'));

  const inspector = await editor.panel('Inspector');
  await button(timeline, 'hitbox, frames 2 to 4').click();
  await type(inspector.getByRole('textbox', { name: 'damage' }), '7');
  await expect.poll(editor.saved).toContain('value = { damage = 7, stun = 18 }');
});

test('sections keep to their frames as others come and go', async () => {
  const text = `format = 1
[clips.bow]
grid = { size = [8, 8], count = 4, columns = 4 }
sections = [{ name = "draw", frames = [0, 1] }, { name = "hold", frames = [2, 3], next = "hold" }]
`;
  const editor = await openEditor({ open: 'a.toml', files: { 'a.toml': text } });
  const timeline = await show(editor, 'bow');
  await frame(timeline, 0).click();
  await editor.page.keyboard.press('Delete');
  await button(timeline, 'hold, frames 1 to 2').waitFor();
  await frame(timeline, 1).click();
  for (const keys of ['ControlOrMeta+c', 'ControlOrMeta+Shift+v']) await editor.page.keyboard.press(keys);
  await expect
    .poll(editor.saved)
    .toContain('[{ name = "draw", frames = [0, 0] }, { name = "hold", frames = [1, 3], next = "hold" }]');
});
