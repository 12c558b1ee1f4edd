// What an author does in the Graph, the lists and the Inspector: with the mouse, but for names and numbers.

import type { Locator, Page } from 'playwright-core';

import type { Tab } from './editor';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export async function middleOf(locator: Locator): Promise<Point> {
  await locator.waitFor();
  const box = await locator.boundingBox();
  if (!box) throw new Error('It is not on show.');
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

export class Author {
  readonly page: Page;
  readonly graph: Locator;
  readonly inspector: Locator;

  constructor(private readonly tab: Tab) {
    this.page = tab.page;
    this.graph = tab.page.getByRole('region', { name: 'Graph', exact: true });
    this.inspector = tab.page.getByRole('region', { name: 'Inspector', exact: true });
  }

  box(name: string): Locator {
    return this.graph.locator('.react-flow__node').and(this.page.getByLabel(name, { exact: true }));
  }

  /** The titles of the graph's boxes. */
  readonly boxes = (): Promise<string[]> => this.graph.locator('.box b').allTextContents();

  /** The graph's arrows, such as `idle to run` and `land then idle`. */
  readonly links = (): Promise<string[]> =>
    this.graph
      .locator('.react-flow__edge')
      .evaluateAll((edges) => edges.map((it) => it.ariaLabel ?? '').sort());

  async clickLink(name: string, button: 'left' | 'right' = 'left'): Promise<void> {
    const line = this.graph.getByLabel(name, { exact: true }).locator('.line');
    const { x, y } = await line.evaluate((path: SVGPathElement) => {
      const point = path
        .getPointAtLength(path.getTotalLength() / 2)
        .matrixTransform(path.getScreenCTM() ?? undefined);
      return { x: point.x, y: point.y };
    });
    await this.page.mouse.click(x, y, { button });
  }

  /** A point of the graph's background, as fractions of its width and height. */
  async spot(across: number, down: number): Promise<Point> {
    const { x = 0, y = 0, width = 0, height = 0 } = (await this.graph.locator('.graph').boundingBox()) ?? {};
    return { x: x + width * across, y: y + height * down };
  }

  async drag(from: Point, to: Point): Promise<void> {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y, { steps: 4 });
    await this.page.mouse.up();
    await this.tab.settled();
  }

  async connect(from: string, to: string | Point): Promise<void> {
    const dot = await middleOf(this.box(from).locator('.source'));
    await this.drag(dot, typeof to === 'string' ? await middleOf(this.box(to)) : to);
  }

  /** Clicks a name among those on offer, after typing it if it is a new one. */
  async offer(name: string, isNew = false): Promise<void> {
    const dialog = this.page.getByRole('dialog');
    if (isNew) await dialog.getByRole('combobox').fill(name);
    await dialog.getByRole('option', { name, exact: true }).click();
    await this.tab.settled();
  }

  async name(name: string): Promise<void> {
    const dialog = this.page.getByRole('dialog');
    await dialog.getByLabel('Name').fill(name);
    await dialog.locator('[type=submit]').click();
    await this.tab.settled();
  }

  async addState(name: string, across: number, down: number, isNew = false): Promise<void> {
    const { x, y } = await this.spot(across, down);
    await this.page.mouse.dblclick(x, y);
    await this.offer(name, isNew);
  }

  async row(panel: 'States' | 'Document', name: string): Promise<Locator> {
    return (await this.tab.panel(panel)).getByRole('treeitem', { name, exact: true });
  }

  /** Adds a parameter, a clip or a layer, by the Document panel's menu. */
  async add(menu: readonly string[], name: string): Promise<void> {
    await (await this.tab.panel('Document')).getByRole('button', { name: 'Add', exact: true }).click();
    await this.tab.choose(...menu);
    await this.name(name);
  }

  /** A field of the Inspector, by the labels that lead to it: `Blend/Points/2/At`. */
  field(labels: string): Locator {
    const steps = labels
      .split('/')
      .map((label) => `[role=group]:is(.field, .condition)[aria-label="${label}"]`);
    const outermost = labels.includes('/') || labels.startsWith('Condition') ? '' : 'fieldset > ';
    return this.inspector.locator(outermost + steps.join(' '));
  }

  /** Clicks a button or a switch of a field. */
  async press(labels: string, name: string): Promise<void> {
    const field = this.field(labels);
    const options = { name, exact: true };
    await field.getByRole('button', options).or(field.getByRole('switch', options)).first().click();
    await this.tab.settled();
  }

  async toggle(...fields: readonly string[]): Promise<void> {
    for (const labels of fields) await this.press(labels, labels.split('/').at(-1) ?? '');
  }

  /** Types into the boxes of a field, from the first on. */
  async enter(labels: string, ...values: readonly (string | number)[]): Promise<void> {
    for (const [index, value] of values.entries()) {
      const box = this.field(labels).getByRole('textbox').nth(index);
      await box.fill(String(value));
      await box.blur();
    }
    await this.tab.settled();
  }

  async choose(labels: string, name: string): Promise<void> {
    await this.field(labels).getByRole('combobox').first().click();
    await this.offer(name);
  }

  /** Adds to a list, and answers with a name. */
  async append(labels: string, name: string, isNew = false): Promise<void> {
    await this.press(labels, `Add to ${labels.split('/').at(-1) ?? ''}`);
    await this.offer(name, isNew);
  }

  /** Adds rows to the selected transition's condition: `grounded`, `!dead` or `vy >= 0`. */
  async when(...rows: readonly string[]): Promise<void> {
    for (const [index, row] of rows.entries()) {
      const [subject = '', comparison, value] = row.replace(/^!/, '').split(' ');
      const labels = `Condition ${index + 1}`;
      await this.press('When', 'Add a condition');
      await this.offer(subject);
      if (row.startsWith('!')) await this.press(labels, 'is false');
      if (comparison) await this.field(labels).locator('select').selectOption(comparison);
      if (value) await this.enter(labels, value);
    }
  }
}
