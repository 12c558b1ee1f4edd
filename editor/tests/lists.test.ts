import type { Locator } from 'playwright-core';
import { expect, test } from 'vitest';

import { nested, openText, walker } from './harness/documents';

function rowsOf(panel: Locator): () => Promise<string[]> {
  return () => panel.getByRole('treeitem').evaluateAll((rows) => rows.map((row) => row.ariaLabel ?? ''));
}

test('lists a state’s transitions as they are tried, and dragging reorders them with their comments', async () => {
  const [editor, author] = await openText(walker);
  const rows = rowsOf(await editor.panel('States'));
  await (await author.row('States', 'idle')).click();
  await expect.poll(rows).toEqual(['idle', 'idle → run', 'idle, run → jump', 'run', 'jump']);
  await (await author.row('States', 'idle → run')).dragTo(await author.row('States', 'idle, run → jump'));
  await expect.poll(rows).toEqual(['idle', 'idle, run → jump', 'idle → run', 'run', 'jump']);
  expect(await editor.saved()).toMatch(/'sword'"\n\n# Setting off.\n\[\[transitions]]\nfrom = "idle"/);

  await (await author.row('States', 'idle → run')).click();
  await editor.page.keyboard.press('Alt+ArrowUp');
  await expect.poll(rows).toEqual(['idle', 'idle → run', 'idle, run → jump', 'run', 'jump']);
  await expect.poll(() => author.inspector.getByRole('heading').first().textContent()).toBe('idle → run');
  await editor.page.keyboard.press('ArrowDown');
  await editor.page.keyboard.press('Delete');
  expect(await editor.document()).toMatchObject({ transitions: [{ to: 'idle' }, { to: 'run' }] });
});

test('orders transitions that are written apart by their priorities', async () => {
  const [editor, author] = await openText(nested);
  const rows = rowsOf(author.inspector);
  await (await author.row('States', 'fall')).click();
  // The layer's list starts before the machine's, but this one of its transitions is written after.
  await expect.poll(rows).toEqual(['Any → land', 'fall → hurt']);
  await author.box('Entry').waitFor();
  await (await author.row('States', 'fall → hurt')).dragTo(await author.row('States', 'Any → land'));
  await expect.poll(rows).toEqual(['fall → hurt', 'Any → land']);
  expect(await editor.document()).toMatchObject({ transitions: [{}, { to: 'hurt', priority: 1 }] });

  const panel = await editor.panel('States');
  await panel.getByRole('button', { name: 'Transitions' }).click();
  await expect.poll(rowsOf(panel)).toEqual(['fall → hurt', 'idle → air', 'Any → land']);
  await panel.getByRole('treeitem').first().click();
  await panel
    .getByRole('treeitem')
    .last()
    .click({ modifiers: ['Shift'] });
  await author.inspector.getByText('3 selected').waitFor();
  await panel.getByLabel('Filter').fill('grounded');
  await expect.poll(rowsOf(panel)).toEqual(['idle → air', 'Any → land']);
});

test('adds to every table of the document, renames and deletes', async () => {
  const [editor, author] = await openText(walker);
  await author.add(['Parameters', 'Vec2'], 'aim');
  await author.enter('Default', 0, 1);
  await author.add(['Clips', 'Copy of a clip'], 'dash');
  await author.offer('run');
  await author.add(['Properties'], 'light.energy');
  await author.add(['Sprite layers'], 'base');
  await (await editor.panel('Document')).getByRole('button', { name: 'Add', exact: true }).click();
  await editor.choose('Effects');
  await author.offer('jump');
  await (
    await author.row('Document', 'dash')
  ).dragTo(author.graph.locator('.graph'), { targetPosition: { x: 80, y: 30 } });
  await author.box('dash').waitFor();
  await (await author.row('Document', 'speed')).dblclick();
  await author.name('pace');
  expect(await editor.document()).toMatchObject({
    parameters: { aim: [0, 1], pace: 0 },
    clips: { dash: { from: 'run' } },
    properties: { 'light.energy': 0 },
    sprite_layers: { base: {} },
    effects: [{ state: 'jump', flash: 0.12 }],
    states: { dash: {} },
    transitions: [{ when: 'pace > 0.10' }, { when: 'pace <= 0.1' }, {}],
  });
  expect(await editor.page.getByRole('img', { name: 'error' }).count()).toBe(0);

  await (await author.row('Document', 'aim')).click({ button: 'right' });
  await editor.choose('Delete');
  await editor.settled();
  await editor.page.keyboard.press('Control+k');
  await editor.page.getByRole('dialog').getByRole('combobox').fill('jum');
  await editor.page.keyboard.press('Enter');
  await author.inspector.getByLabel('Actions').click();
  await editor.choose('Delete');
  await editor.settled();
  expect(await editor.saved()).not.toMatch(/aim|jump\b|effects/);
});
