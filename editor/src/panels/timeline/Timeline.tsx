import './timeline.css';

import { Copy, Film, Grid3x3, Plus, Timer, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';

import { editAndSelect } from '../../model/actions';
import { tableOf } from '../../model/json';
import { keysAt, valueAt } from '../../server/paths';
import type { DocumentView, JsonTable } from '../../server/protocol';
import { showPanel } from '../../shell/dock';
import { currentView, select, useView } from '../../store/editor';
import { Button, IconButton } from '../../widgets/Button';
import { askName } from '../../widgets/Dialog';
import { Empty } from '../../widgets/Empty';
import { Menu, type MenuItem } from '../../widgets/Menu';
import { Picker } from '../../widgets/Picker';
import { CellsDialog } from './CellsDialog';
import { useClip, useClipName } from './clip';
import { Tracks } from './Tracks';

function clipNames(view: DocumentView): string[] {
  return [...new Set([...view.names.clips.map((clip) => clip.name), ...keysAt(view, ['clips'])])];
}

function nameFault(name: string): string | null {
  return clipNames(currentView()).includes(name) ? 'There is a clip of that name.' : null;
}

async function addClip(title: string, value: JsonTable): Promise<void> {
  const name = await askName({ title, fault: nameFault });
  if (name === null) return;
  await editAndSelect('Add clip', [{ op: 'set', path: ['clips', name], value }], ['clips', name]);
}

function copyOf(name: string): JsonTable {
  const table = tableOf(valueAt(currentView().value, ['clips', name]));
  const isDefined = ['from', 'grid', 'regions', 'duration', 'blank'].some((key) => table[key] !== undefined);
  return isDefined ? table : { from: name, ...table };
}

function Shown({
  name,
  chooser,
  onPickCells,
}: {
  name: string;
  chooser: ReactNode;
  onPickCells: () => void;
}): ReactNode {
  const clip = useClip(name);
  if (clip) return <Tracks clip={clip} chooser={chooser} onPickCells={onPickCells} />;
  const action = <Button onClick={() => showPanel('Problems')}>Show the problems</Button>;
  return (
    <>
      <div className="toolbar">{chooser}</div>
      {clip === null && (
        <Empty icon={TriangleAlert} title="This clip cannot be made as it is written" action={action} />
      )}
    </>
  );
}

export function Timeline(): ReactNode {
  const [view, name] = [useView(), useClipName()];
  /** The clip whose cells are being picked, which for a new one has no name. */
  const [picking, setPicking] = useState<{ name?: string } | null>(null);
  const additions: MenuItem[] = [
    { label: 'From cells of a sheet…', icon: Grid3x3, run: () => setPicking({}) },
    {
      label: 'A copy of this clip…',
      icon: Copy,
      disabled: name === undefined,
      run: () => void (name !== undefined && addClip(`Copy ${name}`, copyOf(name))),
    },
    { label: 'With no frames…', icon: Timer, run: () => void addClip('Add a clip', { duration: 1 }) },
  ];
  const chooser = (
    <>
      <div className="timeline-clip">
        <Picker label="Clip" value={name} offers={clipNames(view)} onPick={(it) => select(['clips', it])} />
      </div>
      <Menu items={additions}>
        <IconButton icon={Plus} label="New clip" />
      </Menu>
    </>
  );
  return (
    <>
      {name === undefined ? (
        <>
          <div className="toolbar">{chooser}</div>
          <Empty
            icon={Film}
            title="No clips yet"
            action={<Button onClick={() => setPicking({})}>Pick cells…</Button>}
          >
            Add art to the document’s sources, or make a clip from the cells of a sheet.
          </Empty>
        </>
      ) : (
        <Shown key={name} name={name} chooser={chooser} onPickCells={() => setPicking({ name })} />
      )}
      {picking && <CellsDialog clip={picking.name} nameFault={nameFault} onClose={() => setPicking(null)} />}
    </>
  );
}
