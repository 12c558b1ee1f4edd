import { type ReactNode, useEffect, useState } from 'react';

import { listOf, namesOf, tableOf } from '../../model/json';
import { isList, isTable, valueAt } from '../../server/paths';
import type { DocumentView, Json, JsonTable, Operation, SourceImage } from '../../server/protocol';
import { select, useView } from '../../store/editor';
import { call, edit, report } from '../../store/session';
import { Button } from '../../widgets/Button';
import { Dialog } from '../../widgets/Dialog';
import { NumberInput } from '../../widgets/inputs';
import { Picker } from '../../widgets/Picker';
import { Cells, cellsAlong, type Grid } from './Cells';

interface Props {
  /** Undefined for a new one. */
  readonly clip: string | undefined;
  readonly nameFault: (name: string) => string | null;
  readonly onClose: () => void;
}

const numbers = [
  ['width', 'Cell width', 1],
  ['height', 'Cell height', 1],
  ['columns', 'Columns', 1],
  ['margin', 'Margin', 0],
  ['spacing', 'Spacing', 0],
  ['start', 'First cell', 0],
  ['count', 'Frames', 1],
] as const;

/** What a document calls a file of the project. */
function reference(document: string, file: string): string {
  const [from, to] = [document.split('/').slice(0, -1), file.split('/')];
  if (file.startsWith('/')) return file;
  const shared = [...from, null].findIndex((folder, index) => folder !== to[index]);
  return [...from.slice(shared).map(() => '..'), ...to.slice(shared)].join('/');
}

function gridOf({ grid }: JsonTable, isNew: boolean): Grid {
  const number = (value: Json | undefined, usual: number): number =>
    typeof value === 'number' ? Math.max(value, 0) || usual : usual;
  const { size, columns, margin, spacing, start, count } = tableOf(grid);
  const [width, height] = listOf(size);
  return {
    width: number(width, 32),
    height: number(height, 32),
    columns: number(columns, isTable(grid) ? 1 : 8),
    margin: number(margin, 0),
    spacing: number(spacing, 0),
    // A new clip is most often the next on the sheet.
    start: number(start, 0) + (isNew ? number(count, 0) : 0),
    count: isNew ? 1 : number(count, 1),
  };
}

function operations(view: DocumentView, name: string, grid: Grid, image: string | null): Operation[] {
  const { width, height, count, columns, start, margin, spacing } = grid;
  const path = ['clips', name];
  // 0 goes without saying, unless a base says otherwise.
  const base = tableOf(valueAt(view.inherited, [...path, 'grid']));
  const others = Object.entries({ start, margin, spacing });
  const given = Object.fromEntries(others.filter(([key, value]) => value !== 0 || key in base));
  const table = tableOf(valueAt(view.value, path));
  const tracks = Object.keys(tableOf(table.properties)).map((it) => ['properties', it, 'frames']);
  // A list with one item for each frame must go on having that.
  const refitted = [['durations'], ['ticks'], ['motion'], ['pivots'], ...tracks].flatMap(
    (keys): Operation[] => {
      const items = valueAt(table, keys);
      if (!isList(items)) return [];
      const value = Array.from({ length: count }, (_, index) => items[index] ?? items.at(-1) ?? 0);
      return [{ op: 'set', path: [...path, ...keys], value }];
    },
  );
  return [
    { op: 'set', path: [...path, 'grid'], value: { size: [width, height], count, columns, ...given } },
    { op: 'set', path: [...path, 'image'], value: image },
    ...refitted,
  ];
}

export function CellsDialog({ clip, nameFault, onClose }: Props): ReactNode {
  const view = useView();
  const clips = tableOf(view.value.clips);
  const like = tableOf(
    clip === undefined ? Object.values(clips).findLast((it) => tableOf(it).grid) : valueAt(clips, [clip]),
  );
  const [typed, setTyped] = useState(clip ?? '');
  const [written, setWritten] = useState(() => gridOf(like, clip === undefined));
  const [chosen, setChosen] = useState(namesOf(like.image)[0]);
  const [images, setImages] = useState<readonly SourceImage[]>([]);
  const [files, setFiles] = useState<readonly string[]>([]);
  useEffect(
    () => void call('images', { document: view.path }).then(setImages, report),
    [view.path, view.compiled, view.problems],
  );
  useEffect(() => {
    call('list', null).then(
      ({ entries }) => setFiles(entries.map((it) => it.path).filter((it) => /\.png$/i.test(it))),
      report,
    );
  }, []);

  const [name, nameOf] = [typed.trim(), (file: string): string => reference(view.path, file)];
  const image = images.find((it) => nameOf(it.path) === chosen) ?? images[0];
  /** The columns follow the image, once there is reason to count them. */
  const [isCounted, setCounted] = useState(like.grid === undefined);
  const grid =
    image && isCounted ? { ...written, columns: cellsAlong(image.size[0], written.width, written) } : written;
  const chooseImage = (file: string): void => {
    setChosen(file);
    setCounted(true);
    if (images.some((it) => nameOf(it.path) === file)) return;
    const isFirst = view.value.source === undefined;
    void edit('Add source', [{ op: isFirst ? 'set' : 'insert', path: ['source'], value: file }]);
  };
  const fault = clip === undefined && name !== '' ? nameFault(name) : null;
  const submit = async (): Promise<void> => {
    const file = image && image !== images[0] ? nameOf(image.path) : null;
    if (!(await edit(clip === undefined ? 'Add clip' : 'Pick cells', operations(view, name, grid, file))))
      return;
    select(['clips', name]);
    onClose();
  };
  return (
    <Dialog
      wide
      title={clip === undefined ? 'New clip from cells' : `Cells of ${clip}`}
      description="Drag from the first cell to the last."
      onClose={onClose}
    >
      <div className="cells-fields">
        <label className="wide">
          Name
          <input
            className="input"
            aria-invalid={fault !== null}
            disabled={clip !== undefined}
            spellCheck={false}
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
        </label>
        <label className="wide">
          Image
          <Picker
            label="Image"
            value={image && nameOf(image.path)}
            placeholder="The game’s own texture"
            offers={[...new Set([...images.map((it) => it.path), ...files])].map(nameOf)}
            onPick={chooseImage}
          />
        </label>
        {numbers.map(([key, label, min]) => (
          <label key={key}>
            {label}
            <NumberInput
              label={label}
              integer
              min={min}
              max={16384}
              value={grid[key]}
              onCommit={(value = min) => {
                setWritten({ ...grid, [key]: value });
                if (key !== 'start' && key !== 'count') setCounted(key !== 'columns');
              }}
            />
          </label>
        ))}
      </div>
      <Cells grid={grid} image={image} onPick={(start, count) => setWritten({ ...grid, start, count })} />
      <footer>
        <span className="error grow">{fault}</span>
        <Button onClick={onClose}>Cancel</Button>
        <Button look="primary" disabled={name === '' || fault !== null} onClick={() => void submit()}>
          {clip === undefined ? 'Add' : 'Apply'}
        </Button>
      </footer>
    </Dialog>
  );
}
