import type { Locator } from 'playwright-core';
import { expect, test } from 'vitest';

import { openEditor } from '../harness/editor';
import { dragBetween, pointAt } from './pointer';

function point(blends: Locator, clip: string): Locator {
  return blends.getByRole('button', { name: new RegExp(`^${clip} at `) });
}

/** The clips that have any weight. */
async function weights(blends: Locator): Promise<string[]> {
  const rows = await blends.getByRole('listitem').allTextContents();
  return rows.filter((row) => !/\D0 %$/.test(row));
}

test('the weights follow the cursor, and a point is dragged on its plane', async () => {
  const editor = await openEditor({ open: 'mannequin.toml', copy: ['mannequin.toml', 'mannequin.glb'] });
  const [before, blends] = [editor.read(), await editor.panel('Blends')];
  await expect.poll(() => weights(blends)).toEqual(['idle100 %']);
  await pointAt([point(blends, 'run')]);
  await expect.poll(() => weights(blends)).toEqual(['run100 %']);

  // A drag on the plane itself steers the preview, whose weights show once the cursor has left.
  await dragBetween([blends.getByRole('group', { name: 'Space' }), 0.8, 0.2], [point(blends, 'run')]);
  await editor.page.mouse.move(0, 0);
  await expect.poll(() => blends.getByRole('status').textContent()).toBe('0, 4');

  await dragBetween([point(blends, 'run')], [blends.getByRole('group', { name: 'Space' }), 0.75, 0.3]);
  await expect.poll(editor.saved).not.toBe(before);
  const changed = editor
    .read()
    .split('\n')
    .filter((line) => !before.includes(line));
  expect(changed).toEqual([expect.stringMatching(/^ {4}\{ clip = "run", at = \[0\.\d+, [23]\.\d\] \},$/)]);
  await editor.page.keyboard.press('ControlOrMeta+z');
  await expect.poll(editor.saved).toBe(before);
});

test('a state becomes a blend on a line, and then on a plane', async () => {
  const text =
    'format = 1\nsource = "mannequin.glb"\nparameters = { pace = 0.0, turn = 0.0 }\n\n[states.idle]\n';
  const editor = await openEditor({ open: 'a.toml', copy: ['mannequin.glb'], files: { 'a.toml': text } });
  await (await editor.panel('States')).getByText('idle').first().click();
  const blends = await editor.panel('Blends');
  await blends.getByRole('button', { name: 'Blend on a line' }).click();
  for (const clip of ['walk', 'run']) {
    await editor.pick(blends.getByRole('button', { name: 'Add point' }), clip);
    await point(blends, clip).waitFor();
  }
  await blends.getByRole('button', { name: 'Delete walk' }).click();
  await point(blends, 'walk').waitFor({ state: 'detached' });
  await expect.poll(editor.saved).toContain(`[states.idle.blend]
by = "pace"
points = [{ clip = "idle", at = 0 }, { clip = "run", at = 2 }]
`);
  await pointAt([blends.getByRole('group', { name: 'Space' })]);
  await expect.poll(() => weights(blends)).toEqual(['idle50 %', 'run50 %']);

  await editor.pick(blends.getByRole('combobox', { name: 'Y axis' }), 'turn');
  await blends.getByRole('button', { name: 'run at 2, 0' }).press('ArrowUp');
  await blends.getByLabel('Kind').selectOption('cartesian');
  await expect.poll(editor.saved).toMatch(/by = \["pace", "turn"\].*at = \[2, 0\.\d+\].*kind = "cartesian"/s);
});

test('a pick of sprites has y down, and gives all to the nearest', async () => {
  const text = `format = 1
source = "topdown.aseprite"
parameters.aim = [0, 1]
states.walk.pick = { by = "aim", points = [{ clip = "walk_down", at = [0, 1] }, { clip = "walk_up", at = [0, -1] }] }
`;
  const editor = await openEditor({ open: 'a.toml', copy: ['topdown.aseprite'], files: { 'a.toml': text } });
  const blends = await editor.panel('Blends');
  await expect.poll(() => weights(blends)).toEqual(['walk_down100 %']);
  await pointAt([blends.getByRole('group', { name: 'Space' }), 0.7, 0.4]);
  await expect.poll(() => weights(blends)).toEqual(['walk_up100 %']);
});
