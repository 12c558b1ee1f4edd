import type { Locator } from 'playwright-core';
import { expect } from 'vitest';

import type { Editor } from '../harness/editor';

export const hero = { open: 'hero.toml', copy: ['hero.toml', 'hero.aseprite'] };
export const mannequin = { open: 'mannequin.toml', copy: ['mannequin.toml', 'mannequin.glb'] };

export function button(within: Locator, name: string): Locator {
  return within.getByRole('button', { name, exact: true });
}

export async function expectText(locator: Locator, text: string): Promise<void> {
  await expect.poll(() => locator.textContent()).toContain(text);
}

/** The Play panel, whose preview waits at its start since the tests ask for reduced motion. */
export class Player {
  private constructor(readonly panel: Locator) {}

  static async of(editor: Editor): Promise<Player> {
    const player = new Player(await editor.panel('Play'));
    await player.layer().waitFor();
    return player;
  }

  layer(name = 'base'): Locator {
    return this.panel.getByRole('group', { name: `Layer ${name}` });
  }

  get history(): Locator {
    return this.panel.getByRole('slider', { name: 'History' });
  }

  get events(): Locator {
    return this.panel.getByRole('group', { name: 'Events' });
  }

  readonly now = async (): Promise<number> => Number(await this.history.getAttribute('aria-valuenow'));

  async expectState(state: string): Promise<void> {
    await expect.poll(() => this.layer().locator('strong').textContent()).toBe(state);
  }

  press(name: string): Promise<void> {
    return button(this.panel, name).click();
  }

  async step(ticks: number): Promise<void> {
    const end = (await this.now()) + ticks / 60;
    await button(this.panel, 'Step forward').evaluate((it: HTMLElement, count) => {
      for (let tick = 0; tick < count; tick++) it.click();
    }, ticks);
    await expect.poll(this.now).toBeCloseTo(end, 5);
  }
}

export async function middleOf(locator: Locator): Promise<[number, number]> {
  const box = await locator.boundingBox();
  if (box === null) throw new Error('It is not on show.');
  return [box.x + box.width / 2, box.y + box.height / 2];
}

export async function dragBy(locator: Locator, right: number, down: number): Promise<void> {
  const [[x, y], mouse] = [await middleOf(locator), locator.page().mouse];
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x + right, y + down, { steps: 2 });
  await mouse.up();
}
