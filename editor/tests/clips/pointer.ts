import type { Locator } from 'playwright-core';

/** An element, and a place in it as fractions of its size: by default its middle. */
export type Place = readonly [Locator, number?, number?];

export async function pointAt([locator, across = 0.5, down = 0.5]: Place): Promise<void> {
  await locator.scrollIntoViewIfNeeded();
  const box = await locator.boundingBox();
  if (!box) throw new Error('It is not on show.');
  await locator.page().mouse.move(box.x + box.width * across, box.y + box.height * down, { steps: 3 });
}

export async function dragBetween(from: Place, to: Place): Promise<void> {
  await pointAt(from);
  await from[0].page().mouse.down();
  await pointAt(to);
  await from[0].page().mouse.up();
}
