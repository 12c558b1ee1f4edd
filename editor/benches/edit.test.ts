// How long an edit takes to show in the preview, from the click to the viewport's drawing of it.

import { join } from 'node:path';

import { expect, test } from 'vitest';

import { Author } from '../tests/harness/author';
import { openEditor } from '../tests/harness/editor';
import { shared } from '../tests/harness/server';
import { Player } from '../tests/play/support';

/** Milliseconds from the click to the server's reply, to the new pose, and to its being drawn. */
type Lap = [replied: number, posed: number, drawn: number];

declare global {
  interface Window {
    laps: Lap[];
  }
}

/** Runs in the page before its own code, and so hears each message first. */
function keepTime(): void {
  let [clicked, times]: [number, number[]] = [0, []];
  const note = (step: number): void => {
    if (times.length === step) times.push(performance.now() - clicked);
    if (times.length === 3) window.laps.push(times.splice(0) as Lap);
  };
  window.laps = [];
  addEventListener('click', (event) => ([clicked, times] = [event.timeStamp, []]), true);
  window.WebSocket = class extends WebSocket {
    constructor(address: string | URL) {
      super(address);
      this.addEventListener('message', ({ data }: MessageEvent<string>) => {
        if (data.includes('"undo":"Set clip"')) note(0);
        if (data.startsWith('{"cast"')) note(1);
      });
    }
  };
  const context = WebGL2RenderingContext.prototype;
  const clear = Reflect.get(context, 'clear');
  context.clear = function (mask) {
    clear.call(this, mask);
    // By then the rest of the frame's draw calls have been made.
    if (times.length === 2) queueMicrotask(() => note(2));
  };
}

test('an edit of Knight.glb’s controller', { timeout: 900_000 }, async () => {
  const copy = [join(shared, 'corpus/skeletal/kaykit/Knight.glb')];
  const editor = await openEditor({ open: 'Knight.glb', copy });
  const [{ page }, author, edits] = [editor, new Author(editor), 11];
  await page.addInitScript(keepTime);
  await page.reload();
  await page.locator('.viewport[aria-busy=false]').waitFor();
  const player = await Player.of(editor);
  await player.step(300);
  await player.press('attack');
  await player.step(20);
  await (await author.row('States', 'attack')).click();
  for (let index = 0; index < edits; index++) {
    await author.choose('Clip', index % 2 === 0 ? 'Cheer' : 'Block');
    await page.waitForFunction((count) => window.laps.length > count, index);
  }
  const laps = await page.evaluate(() => window.laps);
  expect(laps).toHaveLength(edits);
  for (const [step, name] of ['replied', 'posed', 'drawn'].entries()) {
    const times = laps.map((lap) => Math.round(lap[step] ?? 0)).sort((a, b) => a - b);
    console.log(name, { median: times[edits >> 1], most: times.at(-1) });
  }
});
