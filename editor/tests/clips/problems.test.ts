import { expect, test } from 'vitest';

import { openEditor } from '../harness/editor';

const door = `format = 1
parameters = { force = 0.0, spare = false }
states = { shut = { clip = false }, open = { clip = false } }

[[transitions]]
from = "shut"
to = "open"
when = "force > 2"
`;

test('errors and warnings show as the document changes, and lead to their places', async () => {
  const editor = await openEditor({ open: 'door.toml', files: { 'door.toml': door } });
  const problems = await editor.panel('Problems');
  const rows = problems.getByRole('list', { name: 'Errors and warnings' }).getByRole('listitem');
  await expect.poll(() => rows.allTextContents()).toEqual([expect.stringMatching(/spare.*line 2$/)]);

  editor.write('door.toml', door.replace('to = "open"', 'to = "<b>opn</b>"'));
  await problems.getByRole('button', { name: /unknown state <b>opn<\/b>/ }).click();
  await problems.getByText('The preview plays the last version that had no errors.').waitFor();
  await (await editor.panel('Inspector')).getByText('unknown state').first().waitFor();

  await problems.getByRole('button', { name: 'line 7' }).click();
  const text = editor.page.getByRole('region', { name: 'Text', exact: true });
  await expect.poll(() => text.locator('.cm-activeLine').textContent()).toBe('to = "<b>opn</b>"');
});

test('a mistake in a base names its file, which opens from there', async () => {
  const files = { 'door.toml': door.replace('when', 'whem'), 'gate.toml': 'extend = "door.toml"\n' };
  const editor = await openEditor({ open: 'gate.toml', files });
  const problems = await editor.panel('Problems');
  await problems.getByText('door.toml:8').waitFor();
  await problems.getByRole('button', { name: 'Open door.toml' }).first().click();
  await (await editor.panel('Problems')).getByRole('button', { name: 'line 8' }).waitFor();
});

test('each way out of the current state says what holds it back, and leads to its transition', async () => {
  const editor = await openEditor({ open: 'door.toml', files: { 'door.toml': door } });
  const exits = (await editor.panel('Problems')).getByRole('list', { name: 'Ways out of shut' });
  await expect.poll(() => exits.textContent()).toMatch(/^open.*force > 2.*0/);
  await exits.getByRole('button').click();
  const inspector = await editor.panel('Inspector');
  await expect.poll(() => inspector.getByRole('combobox', { name: 'To' }).textContent()).toBe('open');
});
