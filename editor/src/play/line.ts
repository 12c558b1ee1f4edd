// The socket on which a run is steered. One request is under way at a time, and what is asked
// meanwhile goes with the next, so a slow server is never buried.

import type { Failure } from '../server/protocol';
import type { Command, Reply, Request } from './protocol';

export function addressOf(route: string, document?: string): URL {
  const address = new URL(`play/${route}`, location.href);
  if (document !== undefined) address.searchParams.set('document', document);
  return address;
}

export async function fetchJson<T>(address: URL, body?: object): Promise<T> {
  const post = {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
  const response = await fetch(address, body && post);
  if (!response.ok) throw new Error(((await response.json()) as Failure).message);
  return (await response.json()) as T;
}

interface Owner {
  readonly request: (commands: Command[]) => Request;
  /** `isLast` is whether it answers all that has been asked. */
  readonly replied: (reply: Reply, isLast: boolean) => void;
}

export class Line {
  private readonly socket: WebSocket;
  private commands: Command[] = [];
  /** Who waits for the next request's reply, and for that of the one under way. */
  private next: (() => void)[] = [];
  private underWay: (() => void)[] | null = [];

  constructor(
    document: string,
    private readonly owner: Owner,
  ) {
    this.socket = new WebSocket(addressOf('socket', document).href.replace(/^http/, 'ws'));
    this.socket.onopen = () => this.proceed();
    this.socket.onmessage = (event: MessageEvent<string>) => {
      owner.replied(JSON.parse(event.data) as Reply, this.commands.length === 0);
      this.proceed();
    };
  }

  get isBusy(): boolean {
    return this.underWay !== null;
  }

  /** Has a command go with the next request. */
  queue(command: Command): void {
    this.commands.push(command);
  }

  /** Resolves once the reply has been shown. */
  ask(...commands: Command[]): Promise<void> {
    this.commands.push(...commands);
    return new Promise((resolve) => {
      this.next.push(resolve);
      if (!this.isBusy) this.proceed();
    });
  }

  close(): void {
    this.socket.onmessage = null;
    this.socket.close();
  }

  private proceed(): void {
    for (const resolve of this.underWay ?? []) resolve();
    this.underWay = this.next.length > 0 ? this.next.splice(0) : null;
    if (this.underWay) this.socket.send(JSON.stringify(this.owner.request(this.commands.splice(0))));
  }
}
