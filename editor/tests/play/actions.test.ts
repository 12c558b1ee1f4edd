import { expect, test } from 'vitest';

import { dragBetween } from '../clips/pointer';
import { Author } from '../harness/author';
import { openEditor } from '../harness/editor';
import { button, dragBy, expectText, hero, openMannequin, Player, type Traced, traceRun } from './support';

test('sections and warp windows are added, dragged and linked on the timeline', async () => {
  const editor = await openMannequin(
    'states.jump = {}\nclips.jump.windows = [{ name = "air", times = [0, 0.1] }]',
  );
  const [timeline, author] = [await editor.panel('Timeline'), new Author(editor)];
  await editor.pick(timeline.getByRole('combobox', { name: 'Clip' }), 'jump');
  const mark = (lane: string, name: string) =>
    timeline.getByRole('group', { name: lane }).getByRole('button', { name: new RegExp(`^${name},`) });
  const clip = async () =>
    ((await editor.document()).clips as { jump: Record<string, { times: number[] }[]> }).jump;
  for (const [noun, name] of [
    ['warp', 'vault'],
    ['section', 'crouch'],
    ['section', 'leap'],
  ] as const) {
    await button(timeline, `Add ${noun}`).click();
    await author.offer(name, true);
  }
  await dragBetween([mark('Sections', 'leap')], [mark('Sections', 'leap'), 2.5]);
  await dragBetween([mark('Warps', 'vault').locator('.to')], [mark('Warps', 'vault'), 2]);
  await mark('Sections', 'crouch').click({ button: 'right' });
  await editor.choose('Then', 'leap');
  const { windows, sections } = await clip();
  expect(windows).toMatchObject([{ name: 'air' }, { name: 'vault', warp: true }]);
  expect(windows?.[1]?.times[1]).toBeCloseTo(0.4, 1);
  expect(sections).toMatchObject([{ name: 'crouch', times: [0, 0.2], next: 'leap' }, { name: 'leap' }]);
  expect(sections?.[1]?.times[0]).toBeCloseTo(0.4, 1);
  expect(await timeline.getByRole('group', { name: 'Windows' }).locator('.timeline-mark').count()).toBe(1);

  await author.choose('Next', 'crouch');
  await expectText(mark('Sections', 'crouch'), 'loops');
  await author.choose('Next', 'leap');
  await mark('Sections', 'leap').press('Delete');
  expect((await clip()).sections).toEqual([{ name: 'crouch', times: [0, 0.2] }]);
  await mark('Windows', 'air').click({ button: 'right' });
  await editor.choose('Warp to a target');
  await mark('Warps', 'air').waitFor();
});

test('an action plays through its sections to a dragged target, and a saved run holds all that', async () => {
  const editor = await openMannequin(`states.idle = {}
    [clips.jump]
    sections = [{ name = "crouch", times = [0, 0.1], next = "crouch" }, { name = "leap", times = [0.1, 0.3] }]
    windows = [{ name = "vault", times = [0.2, 0.4], warp = true }]`);
  const [viewport, player] = [await editor.panel('Viewport'), await Player.of(editor)];
  const target = button(viewport, 'Warp target vault');
  await dragBy(target, 60, 0);
  await expect.poll(() => target.getAttribute('aria-pressed')).toBe('true');
  for (const key of ['Shift+ArrowUp', 'Alt+ArrowRight']) {
    await target.press(key);
    await player.step(1);
  }
  await editor.pick(button(player.panel, 'Play an action'), 'jump');
  await player.step(30);
  expect(await button(player.layer('action'), 'crouch').getAttribute('data-live')).toBe('true');
  await button(player.layer('action'), 'leap').click();
  await player.step(25);
  await player.press('Stop action');
  await player.step(15);
  await expectText(player.layer('action'), 'nothing');

  const lines = await traceRun(editor, player);
  const script = editor.read('a.run1.jsonl').trim().split('\n');
  const warps = script.flatMap(
    (line) => (JSON.parse(line) as { warp?: { vault: Traced['transform'] } }).warp ?? [],
  );
  const [wanted, reached] = [warps.at(-1)?.vault, lines.at(-1)?.transform];
  expect(wanted?.position[0]).toBeGreaterThan(0.2);
  expect(wanted?.position[1]).toBeGreaterThan(0);
  expect(reached?.position).toEqual(wanted?.position.map((it) => expect.closeTo(it, 2) as number));
  expect(reached?.rotation[1]).toBeCloseTo(Math.sin(Math.PI / 90), 3);
  const events = lines.flatMap((line) => line.layers?.action?.events ?? []);
  expect(events.filter((it) => it.name === 'jump').at(-1)?.kind).toBe('interrupted');
});

test('a sprite’s action plays once, and ends', async () => {
  const editor = await openEditor(hero);
  const player = await Player.of(editor);
  await editor.pick(button(player.panel, 'Play an action'), 'attack');
  await player.step(5);
  await expectText(player.layer('action'), 'attack');
  await player.step(60);
  await expectText(player.events, 'finished attack');
  await expectText(player.layer('action'), 'nothing');
});
