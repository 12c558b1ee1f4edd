// The ways to lose work.

import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';

import { expect, test } from 'vitest';

import { Author } from './harness/author';
import { openText, walker } from './harness/documents';
import { type Editor, openEditor } from './harness/editor';

const mine = walker.replace('run = {}', 'run = { lock = true }');
const theirs = walker.replace('idle = {}', 'idle = {}\nfall = {}');

async function lockRun(author: Author): Promise<void> {
  await author.box('run').click();
  await author.toggle('Lock');
}

async function inConflict(): Promise<[Editor, Author]> {
  const [editor, author] = await openText(walker);
  await lockRun(author);
  editor.write('hero.toml', theirs);
  await editor.page.getByRole('dialog', { name: 'hero.toml has changed on disk' }).waitFor();
  return [editor, author];
}

test('unsaved edits outlast a closed tab and a killed server', async () => {
  const [editor, author] = await openText(walker);
  const first = await editor.newTab();
  await lockRun(new Author(first));
  await first.page.close();
  await editor.page.reload();
  await author.box('run').getByLabel('Locked').waitFor();

  await editor.server.kill();
  await editor.page.getByRole('alert').getByText('has stopped').waitFor();
  expect(editor.read()).toBe(walker);
  await editor.restart();
  await editor.page.getByRole('button', { name: 'Keep them' }).click();
  expect(await editor.saved()).toBe(mine);
});

test('a second tab builds on the first one’s edits', async () => {
  const [editor, author] = await openText(walker);
  const second = new Author(await editor.newTab());
  await second.box('idle').click();
  await lockRun(author);
  await second.box('run').getByLabel('Locked').waitFor();
  await second.toggle('Final');
  await author.box('idle').getByLabel('Final').waitFor();
  expect(await editor.saved()).toBe(mine.replace('idle = {}', 'idle = { final = true }'));
});

test('a change on disk shows by itself, and with unsaved edits the editor asks', async () => {
  const [editor, author] = await inConflict();
  const dialog = editor.page.getByRole('dialog');
  expect(await dialog.locator('.disk').textContent()).toContain('fall = {}');
  expect(await dialog.locator('.mine').textContent()).toContain('lock = true');
  await dialog.getByRole('button', { name: 'Decide later' }).click();
  await editor.page.keyboard.press('Control+s');
  await dialog.waitFor();
  expect(editor.read()).toBe(theirs);

  await dialog.getByRole('button', { name: 'Take the file’s' }).click();
  await author.box('fall').waitFor();
  await editor.page.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(editor.saved).toBe(mine);
  editor.write('hero.toml', theirs);
  await author.box('fall').waitFor();
  expect(await dialog.count()).toBe(0);
});

test('both versions can be kept', async () => {
  const [editor, author] = await inConflict();
  await editor.page.getByRole('button', { name: 'Save mine as…' }).click();
  await author.name('mine.toml');
  await editor.page.getByRole('heading', { name: 'mine.toml' }).first().waitFor();
  expect([editor.read('mine.toml'), editor.read()]).toEqual([mine, theirs]);
});

test('a file that was removed can be saved again', async () => {
  const [editor, author] = await openText(walker);
  await lockRun(author);
  rmSync(join(editor.folder, 'hero.toml'));
  await editor.page.getByRole('button', { name: 'Keep mine' }).click();
  await editor.settled();
  expect(await editor.saved()).toBe(mine);
});

test('saving takes what is still being typed, and so does selecting something else', async () => {
  const [editor, author] = await openText(walker);
  await author.box('run').click();
  await author.field('Priority').getByRole('textbox').fill('3');
  await author.box('idle').click();
  await author.field('Speed').getByRole('textbox').fill('2');
  await editor.page.keyboard.press('Control+s');
  await expect.poll(() => editor.read()).toContain('idle = { speed = 2 }\nrun = { priority = 3 }');
});

test('asks before it reads outside the folder', async () => {
  const [editor, author] = await openText('extend = "../base.toml"\nsource = "hero.aseprite"\n', {
    '../base.toml': walker.replace(/source.*/, ''),
  });
  const dialog = editor.page.getByRole('dialog', { name: 'Read files outside the project?' });
  expect(await dialog.locator('pre').textContent()).toContain('base.toml');
  await dialog.getByRole('button', { name: 'Not now' }).click();
  expect(await author.boxes()).toEqual([]);
  await editor.page.getByRole('button', { name: 'Review…' }).click();
  await dialog.getByRole('button', { name: 'Allow' }).click();
  await author.box('jump').waitFor();
});

test('a folder lists its controllers and art, and art starts a controller that is written only when saved', async () => {
  const editor = await openEditor({
    open: '.',
    copy: ['hero.aseprite', 'mannequin.glb'],
    files: { 'foes/bat.toml': 'format = 1\n' },
  });
  const names = (title: string) => () =>
    editor.page.getByRole('region', { name: title }).locator('b').allTextContents();
  await expect.poll(names('Controllers')).toEqual(['bat.toml']);
  await expect.poll(names('Art')).toEqual(['hero.aseprite', 'mannequin.glb']);
  await editor.page.getByRole('link', { name: 'hero.aseprite' }).click();
  await new Author(editor).box('idle').waitFor();
  expect(existsSync(join(editor.folder, 'hero.toml'))).toBe(false);
  expect(await editor.document('hero.toml')).toMatchObject({ source: 'hero.aseprite', states: { idle: {} } });
});
