// What a gesture in the graph costs the page's main thread, with 10 states and with 300.

import type { CDPSession } from 'playwright-core';
import { test } from 'vitest';

import { middleOf } from '../tests/harness/author';
import { crowded, openText } from '../tests/harness/documents';

/** Milliseconds of processor time, which other programs disturb less than the clock. */
async function busy(session: CDPSession): Promise<number> {
  const { metrics } = await session.send('Performance.getMetrics');
  return 1000 * (metrics.find((metric) => metric.name === 'TaskDuration')?.value ?? 0);
}

test.for([
  [10, 30],
  [300, 1000],
] as const)('%i states and %i transitions', { timeout: 900_000 }, async ([states, transitions]) => {
  const [editor, author] = await openText(crowded(states, transitions));
  const { page } = editor;
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const costs: Record<string, string> = {};
  const measure = async (
    name: string,
    count: number,
    step: (index: number) => Promise<void>,
  ): Promise<void> => {
    const before = await busy(session);
    for (let index = 1; index <= count; index++) {
      await step(index);
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
    costs[name] = `${(((await busy(session)) - before) / count).toFixed(1)} ms`;
  };
  const drag = async (
    name: string,
    { x, y }: { x: number; y: number },
    button: 'left' | 'middle',
  ): Promise<void> => {
    await page.mouse.move(x, y);
    await page.mouse.down({ button });
    await page.mouse.move(x + 5, y + 5);
    await measure(name, 30, (index) => page.mouse.move(x + 5 + 3 * index, y + 5 + index));
    await page.mouse.up({ button });
    await editor.settled();
  };

  await author.box('s5').waitFor();
  await drag('pan, all in view', await author.spot(0.02, 0.05), 'middle');
  await (await author.row('States', 's5')).click();
  await drag('pan, close up', await author.spot(0.02, 0.05), 'middle');
  await drag('drag a state', await middleOf(author.box('s5')), 'left');
  await measure('zoom', 20, (index) => page.mouse.wheel(0, index <= 10 ? 30 : -30));
  await (await author.row('States', 's9')).click();
  await measure('select', 8, () => page.keyboard.press('ArrowUp'));
  await (await author.row('States', 's5')).click();
  await author.field('Priority').getByRole('textbox').focus();
  await measure('edit', 6, () => page.keyboard.press('ArrowUp').then(() => editor.settled()));
  console.log(states, costs);
});
