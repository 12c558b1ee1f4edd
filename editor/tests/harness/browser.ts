import { execFileSync } from 'node:child_process';

import { type Browser, chromium } from 'playwright-core';

let launched: Promise<Browser> | undefined;

/** One for all the tests of a file: `$CHROMIUM`, or the `chromium` on the path. */
export function browser(): Promise<Browser> {
  launched ??= chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    args: ['--disable-quic', '--disable-background-networking', '--enable-unsafe-swiftshader'],
  });
  return launched;
}

export async function closeBrowser(): Promise<void> {
  await (await launched)?.close();
  launched = undefined;
}
