import { CircleAlert, Info, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';

import { IconButton } from './Button';
import { Prose } from './Prose';

interface Notice {
  readonly text: string;
  readonly kind: 'info' | 'error';
}

const useNotices = create<{ notices: readonly Notice[] }>(() => ({ notices: [] }));

function dismiss(notice: Notice): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((it) => it !== notice) }));
}

/** Shows a sentence for a few seconds. */
export function notify(text: string, kind: Notice['kind'] = 'info'): void {
  const notice = { text, kind };
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter((it) => it.text !== text).slice(-2), notice],
  }));
  setTimeout(() => dismiss(notice), kind === 'error' ? 12_000 : 4000);
}

export function Notices(): ReactNode {
  const { notices } = useNotices();
  return (
    <div className="notices" aria-live="polite">
      {notices.map((notice) => (
        <div key={notice.text} className="row" role={notice.kind === 'error' ? 'alert' : 'status'}>
          {notice.kind === 'error' ? <CircleAlert className="error" /> : <Info className="muted" />}
          <span className="grow">
            <Prose text={notice.text} />
          </span>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
