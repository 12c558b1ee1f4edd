// The Humanoid panel shows each joint's role, corrects one, and plays a source beside the result.

import { readFileSync } from 'node:fs';

import type { Locator } from 'playwright-core';
import { expect, test } from 'vitest';

import { type Editor, openEditor } from './harness/editor';

const capture = readFileSync(new URL('../../tests/documents/figure.bvh', import.meta.url), 'utf8');

async function open(bvh: string): Promise<[Editor, Locator, Locator, Locator]> {
  const document = 'format = 1\nsource = ["mannequin.glb", { file = "wave.bvh", retarget = true }]\n';
  const files = { 'it.toml': document, 'wave.bvh': bvh };
  const editor = await openEditor({ open: 'it.toml', copy: ['mannequin.glb'], files });
  const panel = await editor.panel('Humanoid');
  const figure = (name: string): Locator => panel.getByRole('figure', { name });
  return [editor, panel, figure('wave.bvh'), figure('mannequin.glb')];
}

const joint = (rig: Locator, name: string): Locator => rig.getByRole('button', { name, exact: true });
const height = async (it: Locator): Promise<number> => -Number(await it.getAttribute('cy'));

async function pick(editor: Editor, name: string): Promise<void> {
  await editor.page.getByRole('option', { name, exact: true }).click();
}

test('a clip plays on both rigs, and a click corrects a role', async () => {
  const [editor, panel, source, model] = await open(capture);
  const hands = [joint(source, 'LeftHand: leftHand'), joint(model, 'left_hand: leftHand')];
  await panel.getByLabel('Time').fill('0');
  for (const hand of hands) await expect.poll(() => height(hand)).toBeLessThan(0.1);
  await panel.getByLabel('Time').fill('1');
  for (const hand of hands) await expect.poll(() => height(hand)).toBeGreaterThan(0.8);

  await joint(model, 'chest: chest').click();
  await pick(editor, 'upperChest');
  await joint(model, 'chest: upperChest').click();
  await pick(editor, 'No role');
  await joint(model, 'chest: no role').waitFor();
  expect(await editor.saved()).toContain('upperChest = false');
});

test('a role that is missing is given though the document does not compile', async () => {
  const [editor, panel, source] = await open(
    capture.replace('LeftHand', 'Claw').replace('OFFSET 26', 'OFFSET 90'),
  );
  await source.getByText('Click a joint for: leftHand').waitFor();
  await panel.getByText('is not known as a humanoid').waitFor();
  await joint(source, 'Claw: no role').click();
  await pick(editor, 'leftHand');
  await panel.getByText('is not known as a humanoid').waitFor({ state: 'detached' });
  expect(await editor.saved()).toContain('leftHand = "Claw"');
});
