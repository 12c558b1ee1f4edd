// The real editor, in a real browser, on a project that lasts for one test.

import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';

import type { BrowserContext, Locator, Page } from 'playwright-core';
import { parse } from 'smol-toml';
import { expect, onTestFinished } from 'vitest';

import { browser } from './browser';
import { repository, type Server, startServer } from './server';

export interface Setup {
  /** What `kineo edit` is given, from the project's folder: a file, or `.`. */
  readonly open: string;
  /** Files to write, by their paths from the project's folder. */
  readonly files?: Readonly<Record<string, string | Uint8Array>>;
  /** Files to copy in: names in `samples/assets`, or full paths. */
  readonly copy?: readonly string[];
  readonly env?: NodeJS.ProcessEnv;
}

/** One tab of the browser. */
export class Tab {
  constructor(readonly page: Page) {}

  /** Waits until the server has answered every edit. */
  async settled(): Promise<void> {
    await this.page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
    await this.page.locator('[aria-label=Saving][aria-busy=false]').waitFor();
  }

  /** Brings a panel to the front. */
  async panel(title: string): Promise<Locator> {
    const tab = this.page.locator(`[data-tab-id="${title}"][role=tab]`);
    if ((await tab.getAttribute('aria-selected')) !== 'true') await tab.click();
    return this.page.getByRole('region', { name: title, exact: true });
  }

  /** Chooses from the menu that is open, and from its submenus. */
  async choose(...labels: readonly string[]): Promise<void> {
    for (const name of labels) await this.page.getByRole('menuitem', { name, exact: true }).click();
    await this.page.getByRole('menu').waitFor({ state: 'detached' });
    await this.settled();
  }

  /** Opens a field that offers names, and picks one. */
  async pick(field: Locator, name: string): Promise<void> {
    await field.click();
    await this.page.getByRole('dialog').getByRole('option', { name, exact: true }).click();
  }

  /** Answers the dialog that asks for a name. */
  async answer(name: string): Promise<void> {
    await type(this.page.getByRole('dialog').getByLabel('Name'), name);
  }
}

/** Types over what a field holds, and presses Enter. */
export async function type(field: Locator, text: string): Promise<void> {
  await field.fill(text);
  await field.press('Enter');
}

export class Editor extends Tab {
  constructor(
    page: Page,
    readonly folder: string,
    private readonly setup: Setup,
    public server: Server,
    private readonly launch: () => Promise<Server>,
  ) {
    super(page);
  }

  read(file = this.setup.open): string {
    return readFileSync(join(this.folder, file), 'utf8');
  }

  write(file: string, content: string | Uint8Array): void {
    write(join(this.folder, file), content);
  }

  /** Saves, and reads the file. An edit may still be on its way, so use it in `expect.poll`. */
  readonly saved = async (file = this.setup.open): Promise<string> => {
    await this.page
      .getByRole('banner')
      .getByRole('button', { name: 'Save', exact: true })
      .dispatchEvent('click');
    await this.page.getByLabel('Saving').getByText('Saved', { exact: true }).waitFor();
    return this.read(file);
  };

  /** Saves a TOML document, and parses the file. */
  async document(file = this.setup.open): Promise<Record<string, unknown>> {
    await this.settled();
    return structuredClone(parse(await this.saved(file)));
  }

  async newTab(): Promise<Tab> {
    const page = await this.page.context().newPage();
    await page.goto(this.server.address);
    return new Tab(page);
  }

  /** Kills the server, starts another, and goes to its address. */
  async restart(): Promise<void> {
    await this.server.kill();
    this.server = await this.launch();
    await this.page.goto(this.server.address);
  }
}

function write(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** What no test may see: an exception, a panel that has failed, or a request to another host. */
function watchForFaults(context: BrowserContext): string[] {
  const faults: string[] = [];
  context.on('weberror', (error) => faults.push(error.error().stack ?? error.error().message));
  context.on('console', (message) => {
    if (/^\w*Error\b|Content Security Policy/.test(message.text())) faults.push(message.text());
  });
  context.on('request', (request) => {
    if (!/^(http:\/\/127\.0\.0\.1:|blob:|data:)/.test(request.url())) faults.push(request.url());
  });
  return faults;
}

/** A test that fails leaves a picture of the page in `$KINEO_SCREENSHOTS`, if that is set. */
export async function openEditor(setup: Setup): Promise<Editor> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'kineo-editor-')));
  const folder = join(scratch, 'project');
  mkdirSync(folder);
  for (const file of setup.copy ?? []) {
    copyFileSync(resolve(repository, 'samples/assets', file), join(folder, basename(file)));
  }
  for (const [file, content] of Object.entries(setup.files ?? {})) write(join(folder, file), content);

  const context = await (
    await browser()
  ).newContext({ viewport: { width: 1280, height: 720 }, colorScheme: 'dark', reducedMotion: 'reduce' });
  context.setDefaultTimeout(Number(process.env.KINEO_PATIENCE ?? 60_000));
  const faults = watchForFaults(context);
  const launch = (): Promise<Server> => startServer([join(folder, setup.open)], setup.env ?? {});
  const editor = new Editor(await context.newPage(), folder, setup, await launch(), launch);
  onTestFinished(async ({ task }) => {
    const pictures = process.env.KINEO_SCREENSHOTS;
    if (pictures && task.result?.state === 'fail' && !editor.page.isClosed()) {
      await editor.page.screenshot({ path: join(pictures, `${task.name.replace(/\W+/g, '-')}.png`) });
    }
    await context.close();
    await editor.server.kill();
    rmSync(scratch, { recursive: true });
    expect(faults).toEqual([]);
  });
  await editor.page.goto(editor.server.address);
  return editor;
}
