import { execFileSync } from 'node:child_process';

import type { Locator } from 'playwright-core';
import { expect } from 'vitest';

import type { Audition, Command, Quad, Reply, Triple } from '../../src/play/protocol';
import { type Editor, openEditor } from '../harness/editor';
import { kineo } from '../harness/server';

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

/** How many of the viewport's pixels have each colour, to 4 bits of red, green and blue. */
export async function colours(viewport: Locator): Promise<Record<string, number>> {
  const png = await viewport.getByRole('img').screenshot();
  return viewport.evaluate(async (_, bytes) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
    context?.drawImage(image, 0, 0);
    const pixels = context?.getImageData(0, 0, image.width, image.height).data ?? new Uint8ClampedArray();
    const counts: Record<string, number> = {};
    for (let at = 0; at < pixels.length; at += 4) {
      const colour = Array.from(pixels.subarray(at, at + 3), (part) => (part >> 4).toString(16)).join('');
      counts[colour] = (counts[colour] ?? 0) + 1;
    }
    return counts;
  }, Array.from(png));
}

export async function toggle(editor: Editor, viewport: Locator, label: string): Promise<void> {
  await button(viewport, 'Show').click();
  await editor.choose(label);
}

/** A line of what `kineo trace` prints. */
export interface Traced {
  readonly transform: { readonly position: Triple; readonly rotation: Quad };
  readonly layers?: Record<string, { readonly events: readonly { kind: string; name: string }[] }>;
}

/** Saves the run of `a.toml` as its first script, and has `kineo trace` play that. */
export async function traceRun(editor: Editor, player: Player): Promise<Traced[]> {
  await player.press('Save the run as a script');
  await editor.page.getByText('Saved a.run1.jsonl').waitFor();
  const options = { cwd: editor.folder, encoding: 'utf8' } as const;
  const lines = execFileSync(kineo, ['trace', 'a.toml', '--script', 'a.run1.jsonl'], options)
    .trim()
    .split('\n');
  return lines.map((line) => JSON.parse(line) as Traced);
}

/** Opens `a.toml`, which has the mannequin's art and these lines. */
export function openMannequin(lines: string): Promise<Editor> {
  const text = `format = 1\nsource = "mannequin.glb"\nroot_motion.joint = "root"\n${lines}\n`;
  return openEditor({ open: 'a.toml', copy: ['mannequin.glb'], files: { 'a.toml': text } });
}

/** The reply to one request, in a run of its own. */
export async function ask(
  editor: Editor,
  document: string,
  commands: Command[],
  audition?: Audition,
): Promise<Reply> {
  await Player.of(editor);
  const address = `${editor.server.address.replace('http', 'ws')}play/socket?document=${document}`;
  const reply = await editor.page.evaluate(
    ({ address, request }) =>
      new Promise<string>((resolve) => {
        const socket = new WebSocket(address);
        socket.onopen = () => socket.send(request);
        socket.onmessage = (event: MessageEvent<string>) => resolve(event.data);
      }),
    { address, request: JSON.stringify({ commands, audition }) },
  );
  return JSON.parse(reply) as Reply;
}
