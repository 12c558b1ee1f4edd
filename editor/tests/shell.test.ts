import { expect, test } from 'vitest';

import { openText, walker } from './harness/documents';

test('fits 1280 x 720, and remembers its theme and its panels until they are reset', async () => {
  const [editor, author] = await openText(walker);
  const { page } = editor;
  const width = async (): Promise<number> => Math.round((await author.inspector.boundingBox())?.width ?? 0);
  await author.box('idle').waitFor();
  const overflowing = await page
    .locator('.panels, section.panel, .toolbar')
    .evaluateAll(
      (all) =>
        all.filter(
          (it) => it.scrollWidth > it.clientWidth + 1 || it.getBoundingClientRect().bottom > innerHeight,
        ).length,
    );
  expect(overflowing).toBe(0);

  const standard = await width();
  const left = ((await author.inspector.boundingBox())?.x ?? 0) - 2;
  await author.drag({ x: left, y: 300 }, { x: left - 100, y: 300 });
  await page.getByLabel('Use the light theme').click();
  await editor.restart();
  await expect.poll(width).toBeGreaterThan(standard + 90);
  expect(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme)).toBe('light');
  await page.getByRole('button', { name: 'View', exact: true }).click();
  await editor.choose('Reset the panels');
  await expect.poll(width).toBe(standard);
});
