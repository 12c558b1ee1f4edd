import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

export const repository = join(import.meta.dirname, '../../..');
export const shared = process.env.KINEO_SHARED ?? join(repository, '../shared');
export const kineo = process.env.KINEO ?? join(repository, 'target/debug/kineo');

export interface Server {
  readonly address: string;
  /** Ends it with no warning, as a crash would. */
  readonly kill: () => Promise<void>;
}

/** Runs the real `kineo edit`, which serves the page that `npm run build` made. */
export async function startServer(args: readonly string[], env: NodeJS.ProcessEnv): Promise<Server> {
  const child = spawn(kineo, ['edit', ...args, '--port', '0', '--no-open'], {
    env: { ...process.env, KINEO_EDITOR: join(repository, 'editor/dist'), ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(child, 'exit');
  const [line] = (await Promise.race([once(createInterface(child.stdout), 'line'), ended])) as unknown[];
  const address = /http:\S+/.exec(String(line))?.[0];
  const kill = async (): Promise<void> => {
    child.kill('SIGKILL');
    await ended;
  };
  if (address !== undefined) return { address, kill };
  await kill();
  throw new Error(`kineo edit gave no address, but ${String(line)}`);
}
