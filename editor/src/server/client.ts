// The page's end of the socket.

import type { Calls, DocumentView, Failure, Method, ServerMessage } from './protocol';

export class Refusal extends Error {
  readonly kind: Failure['kind'];

  constructor(failure: Failure) {
    super(failure.message);
    this.kind = failure.kind;
  }
}

interface Listener {
  readonly changed: (view: DocumentView) => void;
  readonly closed: () => void;
}

const gone: Failure = { kind: 'refused', message: 'The editor’s server has stopped.' };

export class Client {
  private readonly socket: WebSocket;
  private readonly ready: Promise<void>;
  private readonly waiting = new Map<number, PromiseWithResolvers<unknown>>();
  private nextId = 0;

  constructor(listener: Listener) {
    const address = new URL('socket', location.href);
    address.protocol = 'ws:';
    this.socket = new WebSocket(address);
    this.ready = new Promise((resolve) => {
      this.socket.addEventListener('open', () => resolve());
      this.socket.addEventListener('close', () => resolve());
    });
    this.socket.addEventListener('message', (event: MessageEvent<string>) => {
      const message = JSON.parse(event.data) as ServerMessage;
      if ('changed' in message) {
        listener.changed(message.changed);
        return;
      }
      const caller = this.waiting.get(message.id);
      this.waiting.delete(message.id);
      if ('error' in message) caller?.reject(new Refusal(message.error));
      else caller?.resolve(message.result);
    });
    this.socket.addEventListener('close', () => {
      listener.closed();
      for (const caller of this.waiting.values()) caller.reject(new Refusal(gone));
      this.waiting.clear();
    });
  }

  async call<M extends Method>(method: M, params: Calls[M]['params']): Promise<Calls[M]['result']> {
    await this.ready;
    if (this.socket.readyState !== WebSocket.OPEN) throw new Refusal(gone);
    const id = this.nextId++;
    const reply = Promise.withResolvers<unknown>();
    this.waiting.set(id, reply);
    this.socket.send(JSON.stringify({ id, method, params }));
    return (await reply.promise) as Calls[M]['result'];
  }
}
