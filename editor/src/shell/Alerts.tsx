// What the author must know or decide before going on.

import { diffLines } from 'diff';
import { type ReactNode, useState } from 'react';

import { fileName } from '../model/json';
import { revealSpan } from '../panels/text/reveal';
import type { DocumentView } from '../server/protocol';
import { useEditor, useView } from '../store/editor';
import { allow, resolveConflict } from '../store/session';
import { Button } from '../widgets/Button';
import { Dialog } from '../widgets/Dialog';
import { Prose } from '../widgets/Prose';
import { askAndSaveAs, usePutOff } from './commands';

function Banner({ kind, children }: { kind: 'error' | 'warning' | 'muted'; children: ReactNode }): ReactNode {
  return (
    <div className={`banner row ${kind}`} role="alert">
      {children}
    </div>
  );
}

function Differences({ mine, disk }: { mine: string; disk: string }): ReactNode {
  const parts = diffLines(disk, mine, { maxEditLength: 2000 });
  if (!parts) return <p>They differ in thousands of lines.</p>;
  return (
    <div className="differences scroll" tabIndex={0} role="group" aria-label="Differences">
      {parts.map(({ added, removed, value, count }, index) => (
        <div key={index} className={added ? 'mine' : removed ? 'disk' : 'faint'}>
          <b>{added ? 'Yours' : removed ? 'On disk' : ''}</b>
          <pre>{added || removed || count < 3 ? value : `⋯ ${count} lines are the same`}</pre>
        </div>
      ))}
    </div>
  );
}

function Conflict({ view, disk }: { view: DocumentView; disk: string | null }): ReactNode {
  const later = usePutOff((putOff) => putOff === view.conflict);
  const setLater = (later: boolean): void => usePutOff.setState(later ? view.conflict : null, true);
  const title = `${fileName(view.path)} has ${disk === null ? 'been removed from disk' : 'changed on disk'}`;
  if (later) {
    return (
      <Banner kind="warning">
        <span className="grow">{title}. Your edits cannot be saved over it until you choose.</span>
        <Button onClick={() => setLater(false)}>Choose…</Button>
      </Banner>
    );
  }
  const description =
    disk === null
      ? 'Keep your version to save it again.'
      : 'You have unsaved edits too. If you take the file’s version, Undo brings yours back.';
  const copy = (): void => {
    setLater(true);
    void askAndSaveAs(view);
  };
  return (
    <Dialog title={title} description={description} wide={disk !== null} onClose={() => setLater(true)}>
      {disk !== null && <Differences mine={view.text} disk={disk} />}
      <footer>
        <Button onClick={() => setLater(true)}>Decide later</Button>
        <span className="grow" />
        <Button onClick={copy}>Save mine as…</Button>
        {disk !== null && <Button onClick={() => void resolveConflict('disk')}>Take the file’s</Button>}
        <Button look="primary" onClick={() => void resolveConflict('mine')}>
          Keep mine
        </Button>
      </footer>
    </Dialog>
  );
}

function Outside({ files }: { files: readonly string[] }): ReactNode {
  const folder = useEditor((state) => state.project?.folder);
  // A dialog would interrupt one who is typing the path.
  const [later, setLater] = useState(() => document.activeElement?.matches('.cm-content') ?? false);
  if (later) {
    return (
      <Banner kind="warning">
        <span className="grow">
          The document names files outside the project’s folder, which have not been read.
        </span>
        <Button onClick={() => setLater(false)}>Review…</Button>
      </Banner>
    );
  }
  return (
    <Dialog
      title="Read files outside the project?"
      description={`The document names these files, which are not in ${folder ?? ''}. They will be read until the editor ends, and never written.`}
      onClose={() => setLater(true)}
    >
      <pre className="files scroll">{files.join('\n')}</pre>
      <footer>
        <Button onClick={() => setLater(true)}>Not now</Button>
        <Button look="primary" onClick={() => void allow(files)}>
          Allow
        </Button>
      </footer>
    </Dialog>
  );
}

function Recovered(): ReactNode {
  const [seen, setSeen] = useState(false);
  return (
    !seen && (
      <Banner kind="muted">
        <span className="grow">Your unsaved edits from last time are back.</span>
        <Button onClick={() => void resolveConflict('disk')}>Discard them</Button>
        <Button onClick={() => setSeen(true)}>Keep them</Button>
      </Banner>
    )
  );
}

export function Disconnected(): ReactNode {
  const { connected, view } = useEditor();
  return (
    !connected && (
      <Banner kind="error">
        <span className="grow">
          <Prose
            text={`The editor’s server has stopped. Run \`kineo edit\` again to go on${view?.unsaved && !view.draftFailure ? ' with your unsaved edits' : ''}.`}
          />
        </span>
        <Button onClick={() => location.reload()}>Try again</Button>
      </Banner>
    )
  );
}

export function Alerts(): ReactNode {
  const view = useView();
  const span = view.problems.find((problem) => problem.file === view.path)?.span;
  return (
    <>
      {view.conflict && <Conflict view={view} disk={view.conflict.disk} />}
      {!view.conflict && view.outside.length > 0 && (
        <Outside key={view.outside.join()} files={view.outside} />
      )}
      {view.recovered && view.unsaved && !view.conflict && <Recovered />}
      {view.draftFailure !== null && (
        <Banner kind="warning">
          Unsaved edits will not outlast the server, so save often. {view.draftFailure}
        </Banner>
      )}
      {!view.parses && (
        <Banner kind="error">
          <span className="grow">
            The text has a mistake of syntax. Until it is mended, the other panels show the last version that
            could be read.
          </span>
          <Button onClick={() => revealSpan(span ?? { from: 0, to: 0 })}>Show it</Button>
        </Banner>
      )}
    </>
  );
}
