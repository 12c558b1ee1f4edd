import { Box, FolderOpen, Image, Plus, Workflow } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';

import { fileName } from '../model/json';
import type { Calls, FolderEntry } from '../server/protocol';
import { addressOf, call, openDocument, report } from '../store/session';
import { Button } from '../widgets/Button';
import { askName } from '../widgets/Dialog';
import { Empty } from '../widgets/Empty';
import { ThemeButton } from './Header';

const icons = { controller: Workflow, sprites: Image, model: Box };

function Files({
  title,
  about,
  entries,
}: {
  title: string;
  about: string;
  entries: readonly FolderEntry[];
}): ReactNode {
  if (entries.length === 0) return null;
  return (
    <section aria-label={title}>
      <h2>
        {title} <span className="faint">{about}</span>
      </h2>
      <div className="cards">
        {entries.map(({ path, kind, unsaved }) => {
          const Icon = icons[kind];
          return (
            <a key={path} className={`card row ${kind}`} href={addressOf(path)} title={path}>
              <Icon />
              <span className="grow">
                <b className="truncate">{fileName(path)}</b>
                <span className="faint truncate">{path.slice(0, -fileName(path).length)}</span>
              </span>
              {unsaved && <span className="badge warning">Unsaved</span>}
            </a>
          );
        })}
      </div>
    </section>
  );
}

/** The page of the project's folder. */
export function Start({ folder }: { folder: string }): ReactNode {
  const [listing, setListing] = useState<Calls['list']['result']>();
  const [filter, setFilter] = useState('');
  useEffect(() => {
    const list = (): void => void call('list', null).then(setListing, report);
    list();
    addEventListener('focus', list);
    return () => removeEventListener('focus', list);
  }, []);
  const entries =
    listing?.entries.filter((entry) => entry.path.toLowerCase().includes(filter.trim().toLowerCase())) ?? [];
  const create = async (): Promise<void> => {
    const fileOf = (name: string): string => (/\.(toml|json)$/.test(name) ? name : `${name}.toml`);
    const fault = (name: string): string | null =>
      listing?.entries.some((it) => it.path === fileOf(name)) ? `${fileOf(name)} exists.` : null;
    const name = await askName({
      title: 'New controller',
      description: 'Its file is written when you first save.',
      confirm: 'Create',
      fault,
    });
    if (name !== null) openDocument(fileOf(name));
  };
  return (
    <main className="start scroll">
      <header className="row">
        <img src="icon.svg" alt="" />
        <div className="grow">
          <h1>Kineo</h1>
          <p className="faint truncate">{folder}</p>
        </div>
        <input
          type="search"
          className="input"
          aria-label="Filter"
          placeholder="Filter"
          autoFocus
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
        <Button icon={Plus} look="primary" onClick={() => void create()}>
          New controller
        </Button>
        <ThemeButton />
      </header>
      <Files
        title="Controllers"
        about="Open one to edit it"
        entries={entries.filter((it) => it.kind === 'controller')}
      />
      <Files
        title="Art"
        about="Open one to start a controller from its clips"
        entries={entries.filter((it) => it.kind !== 'controller')}
      />
      {listing?.more && (
        <p className="faint">
          The folder has more files than can be listed. Start the editor on one of its subfolders.
        </p>
      )}
      {listing && entries.length === 0 && (
        <Empty icon={FolderOpen} title={filter ? 'Nothing matches' : 'No controllers or art here yet'}>
          {!filter &&
            'Put an Aseprite file, a sprite sheet, or a glTF or FBX model in this folder, or start a new controller.'}
        </Empty>
      )}
    </main>
  );
}
