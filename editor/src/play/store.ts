// The running animator, which is the preview's or an attached game's, and all that steers it.

import { create } from 'zustand';

import { share } from '../store/share';
import { notify } from '../widgets/Notices';
import { addressOf, fetchJson, Line } from './line';
import type {
  Attachment,
  Audition,
  Cast,
  Command,
  History,
  Input,
  Picture,
  Reply,
  Report,
  Value,
  Weighing,
} from './protocol';

export interface PlayState {
  readonly cast: Cast | null;
  /** It changes up to 60 times a second. What is as it was keeps its identity. */
  readonly report: Report | null;
  readonly picture: Picture | null;
  readonly history: History | null;
  readonly attachment: Attachment | null;
  readonly blank: string | null;
  readonly playing: boolean;
  readonly speed: number;
  readonly audition: Audition | null;
  /** Parameters that have been set, and that the report has yet to show. */
  readonly asked: ReadonlyMap<string, Value>;
}

const initial: PlayState = {
  cast: null,
  report: null,
  picture: null,
  history: null,
  attachment: null,
  blank: null,
  playing: !matchMedia('(prefers-reduced-motion: reduce)').matches,
  speed: 1,
  audition: null,
  asked: new Map(),
};

export const usePlay = create<PlayState>(() => initial);

const tick = 1 / 60;
/** After a stall the preview goes on from where it was, and does not rush to catch up. */
const mostOwed = 0.25;

let line: Line | null = null;

function ask(...commands: Command[]): Promise<void> {
  return line?.ask(...commands) ?? Promise.resolve();
}

function show(reply: Reply, isLast: boolean): void {
  const before = usePlay.getState();
  const { picture, history, blank, refusal, saved } = reply;
  const reload = reply.attachment?.reload;
  if (refusal !== null) notify(refusal, 'error');
  if (saved !== null) notify(`Saved ${saved}. Give it to kineo trace as --script.`);
  if (reload && reload.count !== before.attachment?.reload?.count) {
    if (reload.error === null) notify('The game has reloaded.');
    else notify(`The game has not reloaded: ${reload.error}`, 'error');
  }
  usePlay.setState({
    cast: reply.cast ?? before.cast,
    report: share(before.report, reply.report),
    attachment: share(before.attachment, reply.attachment),
    picture,
    history,
    blank,
    asked: isLast ? initial.asked : before.asked,
  });
}

/** Runs a document's preview, until what it gives is called. */
export function start(document: string): () => void {
  const own = new Line(document, {
    request(commands) {
      const { audition, cast } = usePlay.getState();
      return { commands, audition, cast: cast?.revision ?? null };
    },
    replied: show,
  });
  line = own;
  let [last, owed] = [performance.now(), 0];
  let frame = requestAnimationFrame(function pass(now) {
    frame = requestAnimationFrame(pass);
    const { playing, speed, attachment } = usePlay.getState();
    owed = Math.min(owed + (now - last) / 1000, mostOwed);
    last = now;
    // Rounding keeps a screen of about 60 Hz at one update to a frame.
    const updates = Math.round(owed / tick);
    if (own.isBusy || updates < 1) return;
    owed -= updates * tick;
    if (attachment?.connected) void own.ask();
    else if (playing) void own.ask({ do: 'advance', seconds: updates * tick * speed, dt: tick * speed });
  });
  void own.ask();
  return () => {
    cancelAnimationFrame(frame);
    own.close();
    line = null;
    usePlay.setState(initial);
  };
}

function stopAt(command: Command): void {
  usePlay.setState({ playing: false, audition: null });
  void ask(command);
}

export const play = {
  /** Resolves once what is on show is of the document as it is now. */
  refresh: (): Promise<void> => ask(),

  /** Does to the preview what a game would. The run after the moment on show is forgotten. */
  input(input: Input): void {
    const { playing, asked, attachment } = usePlay.getState();
    if (attachment) return;
    usePlay.setState({ asked: new Map([...asked, ...Object.entries(input.set ?? {})]) });
    line?.queue({ do: 'input', input });
    if (!playing) void ask();
  },

  setPlaying(playing: boolean): void {
    usePlay.setState(playing ? { playing, audition: null } : { playing });
    if (usePlay.getState().attachment) void ask({ do: playing ? 'follow' : 'hold' });
    else void ask();
  },

  toggle: (): void => play.setPlaying(!usePlay.getState().playing),
  setSpeed: (speed: number): void => usePlay.setState({ speed }),
  step: (): void => stopAt({ do: 'step' }),
  back: (): void => stopAt({ do: 'back' }),
  seek: (time: number): void => stopAt({ do: 'seek', time }),
  restart: (): void => void ask({ do: 'restart' }),
  saveScript: (): void => void ask({ do: 'save' }),

  /** Shows a clip on its own in the viewport, or with null the run again. */
  audition(audition: Audition | null): void {
    usePlay.setState({ audition });
    void ask();
  },

  /** Follows a game, or with null goes back to the preview. */
  attach(game: string | null): void {
    usePlay.setState({ playing: game !== null || initial.playing });
    void ask(game === null ? { do: 'detach' } : { do: 'attach', game });
  },

  watch(animator: string): void {
    usePlay.setState({ playing: true });
    void ask({ do: 'watch', animator });
  },

  /** The weight that the runtime gives each point. It rejects points that a blend cannot have. */
  weigh: (weighing: Weighing): Promise<number[]> => fetchJson(addressOf('weights'), weighing),
};
