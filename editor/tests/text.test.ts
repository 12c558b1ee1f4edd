import { expect, test } from 'vitest';

import { Author } from './harness/author';
import { openText, walker } from './harness/documents';
import { openEditor } from './harness/editor';

test('keeps the text and the other panels in step, both ways', async () => {
  const [editor, author] = await openText(walker);
  const { keyboard } = editor.page;
  await author.box('run').click();
  const text = await editor.panel('Text');
  await expect.poll(() => text.locator('.cm-chosen').first().textContent()).toContain('run');
  await author.toggle('Lock');
  await text.getByText('run = { lock = true }').waitFor();

  await text.getByText('jump = {').click();
  await expect.poll(() => author.inspector.getByLabel('Name').inputValue()).toBe('jump');
  await keyboard.press('End');
  await keyboard.type('\nfall = { then = "idel" ');
  await editor.page.getByRole('alert').getByText('mistake of syntax').waitFor();
  await (await author.row('States', 'jump')).waitFor();
  await keyboard.type('}');
  await (await author.row('States', 'fall')).getByRole('img', { name: 'error' }).waitFor();
  await expect
    .poll(() => text.locator('.cm-lintRange-error').allTextContents())
    .toEqual([expect.stringContaining('idel')]);
  expect(await editor.saved()).toContain('jump = { then = "idle" }\nfall = { then = "idel" }\n');

  const undo = editor.page.getByRole('button', { name: 'Undo' });
  while (await undo.isEnabled()) {
    await keyboard.press('Control+z');
    await editor.settled();
  }
  expect(await editor.saved()).toBe(walker);
  await text.getByText('run = {}').waitFor();
});

test('edits a JSON document, and keeps its comments and line ends', async () => {
  const json =
    '{\r\n  // Ours.\r\n  "format": 1,\r\n  "source": "hero.aseprite",\r\n  "states": { "idle": { "priority": 1 } }\r\n}\r\n';
  const editor = await openEditor({
    open: 'hero.json',
    copy: ['hero.aseprite'],
    files: { 'hero.json': json },
  });
  const author = new Author(editor);
  await author.box('idle').click();
  await author.enter('Priority', 2);
  await (await editor.panel('Text')).getByText('// Ours.').click();
  await editor.page.keyboard.press('End');
  await editor.page.keyboard.type(' All ours.');
  await expect
    .poll(editor.saved)
    .toBe(json.replace('"priority": 1', '"priority": 2').replace('Ours.', 'Ours. All ours.'));
});
