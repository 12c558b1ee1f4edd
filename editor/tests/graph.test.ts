import { expect, test } from 'vitest';

import { Author, middleOf } from './harness/author';
import { crowded, nested, openText, walker } from './harness/documents';
import { openEditor, type } from './harness/editor';
import { Player } from './play/support';

test('draws the machine, and looking at it writes nothing', async () => {
  const [editor, author] = await openText(walker);
  await expect.poll(author.boxes).toEqual(['idle', 'run', 'jump', 'Any state']);
  await expect
    .poll(author.links)
    .toEqual(['idle to jump', 'idle to run', 'jump then idle', 'run to idle', 'run to jump']);
  expect(await author.box('idle').getByLabel('Initial state').count()).toBe(1);
  await author.box('run').click();
  await author.graph.getByLabel('Zoom out').click();
  await author.drag(await author.spot(0.03, 0.1), await author.spot(0.1, 0.2));
  expect(await editor.saved()).toBe(walker);

  const before = await middleOf(author.box('run'));
  await author.drag(before, { x: before.x + 60, y: before.y + 40 });
  const after = await middleOf(author.box('run'));
  expect(after.x).toBeGreaterThan(before.x + 20);
  const placed = await editor.saved();
  expect(placed.startsWith(`${walker}\n[editor.nodes.base]\n`)).toBe(true);
  await author.drag(after, before);
  const changed = (await editor.saved()).split('\n').filter((line) => !placed.split('\n').includes(line));
  expect(changed).toEqual([expect.stringMatching(/^run = \[/)]);

  await author.graph.getByLabel('Lay out').click();
  await editor.settled();
  for (let step = 0; step < 3; step++) await editor.page.keyboard.press('Control+z');
  await expect.poll(editor.saved).toBe(walker);
});

test('adds, connects, renames and deletes', async () => {
  const [editor, author] = await openText(walker);
  await author.addState('hurt', 0.06, 0.1);
  await author.connect('Any state', 'hurt');
  await author.connect('hurt', 'hurt');
  await author.box('hurt').click({ button: 'right' });
  await editor.choose('Set as initial');
  await author.box('run').dblclick();
  await author.name('sprint');
  expect(await editor.document()).toMatchObject({
    initial: 'hurt',
    states: { hurt: {}, sprint: { clip: 'run' } },
    transitions: [
      { to: 'sprint' },
      { from: 'sprint' },
      { from: ['idle', 'sprint'] },
      { from: '*', to: 'hurt' },
      { from: 'hurt', to: 'hurt' },
    ],
  });

  await author.clickLink('sprint to jump', 'right');
  await editor.choose('Delete only from sprint');
  await expect.poll(author.links).not.toContain('sprint to jump');
  await author.clickLink('jump then idle');
  await editor.page.keyboard.press('Delete');
  await editor.settled();
  await author.box('hurt').click();
  await author.box('sprint').click({ modifiers: ['Control'] });
  await editor.page.keyboard.press('Delete');
  const left = await editor.document();
  expect(left.initial).toBeUndefined();
  expect(left.states).toEqual({ idle: {}, jump: {} });
  expect(left.transitions).toEqual([expect.objectContaining({ from: 'idle', to: 'jump' })]);
  expect(editor.read()).not.toMatch(/sprint|hurt/);
});

test('duplicates, and copies into another document with what the states need', async () => {
  const [editor, author] = await openText(walker, {
    'other.toml': 'format = 1\nsource = "hero.aseprite"\n\n[states]\nidle = {}\n',
  });
  await author.box('jump').click();
  await editor.page.keyboard.press('Control+d');
  expect(await editor.document()).toMatchObject({ states: { jump_2: { clip: 'jump', then: 'idle' } } });
  await editor.page.keyboard.press('Control+z');
  await editor.settled();

  await author.graph.getByLabel('Drag to select').click();
  await author.drag(await author.spot(0.01, 0.02), await author.spot(0.99, 0.9));
  await author.inspector.getByText('3 selected').waitFor();
  await editor.page.keyboard.press('Control+c');
  await editor.page.getByRole('link', { name: 'Kineo' }).click();
  await editor.page.getByRole('link', { name: 'other.toml' }).click();
  await expect.poll(author.boxes).toEqual(['idle', 'Any state']);
  await author.box('idle').click();
  await editor.page.keyboard.press('Control+v');
  await author.box('idle_2').waitFor();
  expect(await editor.document('other.toml')).toMatchObject({
    parameters: { speed: 0, grounded: true, weapon: 'sword', leap: { trigger: true } },
    states: { idle: {}, idle_2: { clip: 'idle' }, run: {}, jump: { then: 'idle_2' } },
    transitions: [{ from: 'idle_2', to: 'run' }, { from: 'run', to: 'idle_2' }, { from: ['idle_2', 'run'] }],
  });
});

test('goes into a nested machine, and groups states into one', async () => {
  const [editor, author] = await openText(nested);
  await expect.poll(author.links).toEqual(['air then idle', 'air to hurt', 'hurt then idle', 'idle to air']);
  await author.box('air').dblclick();
  await expect
    .poll(author.links)
    .toEqual([
      'Any state to land',
      'Entry then fall',
      'Entry to jump',
      'fall to hurt',
      'jump then fall',
      'land then Exit',
    ]);
  await author.connect('jump', 'Exit');
  await author.connect('Entry', 'land');
  expect(await editor.document()).toMatchObject({
    states: {
      air: { transitions: [{}, { from: 'jump', to: 'exit' }], entry: [{}, { to: 'land', when: true }] },
    },
  });

  await author.box('jump').click({ button: 'right' });
  await editor.choose('Move to', 'The top of base');
  await expect.poll(author.boxes).toEqual(['idle', 'hurt', 'air', 'jump', 'Any state']);
  await author.box('idle').click();
  await author.box('hurt').click({ modifiers: ['Control'] });
  await editor.page.keyboard.press('Control+g');
  await author.name('ground');
  expect(await editor.document()).toMatchObject({
    initial: 'idle',
    transitions: [{}, {}, { from: 'jump', to: 'idle' }],
    states: { ground: { states: { idle: {}, hurt: { then: 'idle' } } }, air: { entry: [{ to: 'land' }] } },
  });
});

test('shows the state that is playing, and a fade', async () => {
  // Sprites cut, so it takes a model to fade.
  const text = walker.replace('"hero.aseprite"', '"mannequin.glb"\nfade = 1');
  const editor = await openEditor({ open: 'a.toml', copy: ['mannequin.glb'], files: { 'a.toml': text } });
  const author = new Author(editor);
  await author.box('idle').locator('[data-live=current]').waitFor();
  const { inspector } = author;
  const player = await Player.of(editor);
  await player.step(1);
  await type(player.panel.getByRole('textbox', { name: 'speed' }), '2');
  await player.step(1);
  await author.box('run').locator('[data-live=current]').waitFor();
  await author.box('idle').locator('[data-live=fading]').waitFor();
  await author.graph.getByLabel('idle to run').locator('[data-live]').waitFor({ state: 'attached' });
  await author.box('jump').click();
  await inspector.getByLabel('Actions').click();
  await editor.choose('Play this state');
  await editor.settled();
  await player.step(1);
  await author.box('jump').locator('[data-live]').waitFor();
});

test('is all within reach of the keyboard', async () => {
  const [editor, author] = await openText(walker);
  const { keyboard } = editor.page;
  const answer = async (text: string): Promise<void> => {
    await editor.page.getByRole('dialog').waitFor();
    await keyboard.type(text);
    await keyboard.press('Enter');
    await editor.page.getByRole('dialog').waitFor({ state: 'detached' });
    await editor.settled();
    await author.graph.locator(':focus').waitFor();
  };
  await author.box('idle').waitFor();
  await keyboard.press('Alt+3');
  await author.graph.locator(':focus').waitFor();
  await keyboard.press('n');
  await answer('fall');
  await keyboard.press('t');
  await answer('idle');
  await keyboard.press('Control+f');
  await answer('fall');
  await keyboard.press('F2');
  await answer('drop');
  await keyboard.press('i');
  await keyboard.press('Tab');
  await keyboard.press('Enter');
  await expect.poll(() => author.inspector.getByLabel('Name').inputValue()).toBe('idle');
  await keyboard.press('Control+s');
  await expect.poll(() => editor.read()).toContain('initial = "drop"');
  expect(await editor.document()).toMatchObject({ transitions: [{}, {}, {}, { from: 'drop', to: 'idle' }] });
});

test('finds and edits one state among 300, with 1,000 transitions', async () => {
  const text = crowded(300, 1000);
  const [editor, author] = await openText(text);
  await author.graph.getByLabel('Find a state').click();
  await editor.page.getByRole('dialog').getByRole('combobox').fill('s271');
  await author.offer('s271');
  await expect.poll(async () => (await author.box('s271').boundingBox())?.width).toBeGreaterThan(80);
  await author.enter('Priority', 4);
  expect(await editor.saved()).toBe(
    text.replace('s271 = { clip = "idle" }', 's271 = { clip = "idle", priority = 4 }'),
  );
});

test('any arrow of a crowded graph can be clicked', async () => {
  const places = Array.from(
    { length: 80 },
    (_, at) => `s${at} = [${(at % 10) * 200}, ${Math.floor(at / 10) * 120}]`,
  );
  const text = `${crowded(80, 210)}\n[editor.nodes.base]\n${places.join('\n')}\n`;
  const [editor, author] = await openText(text);
  await author.box('s0').waitFor();
  const { x, y } = await author.graph
    .locator('.backdrop-links .line')
    .first()
    .evaluate((path: SVGPathElement) => {
      const point = path.getPointAtLength(30).matrixTransform(path.getScreenCTM() ?? undefined);
      return { x: point.x, y: point.y };
    });
  await editor.page.mouse.move(x, y);
  await author.graph.getByText('go == 1', { exact: true }).waitFor();
  await editor.page.mouse.click(x, y);
  await expect.poll(author.links).toEqual(['s0 to s1']);
  await author.box('s44').click();
  await editor.page.mouse.click(x, y, { button: 'right' });
  await editor.choose('Delete');
  expect(await editor.saved()).toBe(
    text.replace('[[transitions]]\nfrom = "s0"\nto = "s1"\nwhen = "go == 1"\n\n', ''),
  );
});

test('keeps odd names as text', async () => {
  const names = ['<img src=x onerror=alert(1)>', 'a "b" \\ c', 'constructor', '__proto__', '2', '1'];
  const states = names.map((name) => `${JSON.stringify(name)} = { clip = "idle" }\n`).join('');
  const [editor, author] = await openText(`format = 1\nsource = "hero.aseprite"\n\n[states]\n${states}`);
  await expect.poll(author.boxes).toEqual([...names, 'Any state']);
  await author.connect('a "b" \\ c', '__proto__');
  await author.connect('constructor', '<img src=x onerror=alert(1)>');
  await expect
    .poll(author.links)
    .toEqual(['a "b" \\ c to __proto__', 'constructor to <img src=x onerror=alert(1)>']);
  expect(await editor.page.getByRole('main').locator('img[src=x]').count()).toBe(0);
});
