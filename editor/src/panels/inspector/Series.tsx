// Lists of plain values, which fit beside their label.

import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';

import { listOf, tableOf, textOf } from '../../model/json';
import type { Shape } from '../../model/schema';
import { valueAt } from '../../server/paths';
import type { Operation } from '../../server/protocol';
import { currentView, useView } from '../../store/editor';
import { edit } from '../../store/session';
import { IconButton } from '../../widgets/Button';
import { NumberInput } from '../../widgets/inputs';
import { Picker } from '../../widgets/Picker';
import { useReorder } from '../../widgets/reorder';
import { usualInHelp } from './hints';
import { offersAt, useFiles } from './offers';
import type { FieldProps } from './Row';
import { Scalar, takesTicks } from './scalars';
import { append, itemOf, moveItem } from './slot';

type Props = FieldProps & { readonly item: Shape };

function Chips({ slot, item, label, site }: Props): ReactNode {
  const offered = offersAt(useView(), site, slot.path, useFiles().files);
  const names = listOf(slot.value).map(textOf);
  const handle = useReorder(names.length, (from, to) => moveItem(slot, from, to));
  const all = item.kind === 'enum' ? item.options.map((it) => it.value) : (offered?.names ?? []);
  const titleOf = (name: string): string => (name === '*' && site === 'Transition.from' ? 'Any state' : name);
  // A clip may show a region twice.
  const offers = all
    .filter((name) => site === 'Clip.regions' || !names.includes(name))
    .map((value) => ({ value, label: titleOf(value) }));
  return (
    <div className="chips">
      {names.map((name, index) => (
        <span key={index} className="chip row" {...handle(index)}>
          <span className="truncate">{titleOf(name)}</span>
          <IconButton
            icon={X}
            label={`Remove ${titleOf(name)}`}
            onClick={() => itemOf(slot, index).set(undefined)}
          />
        </span>
      ))}
      <Picker
        label={label}
        offers={offers}
        open={item.kind !== 'enum' && (offered?.open ?? !offered)}
        onPick={(name) => append(slot, name)}
      >
        <IconButton icon={Plus} label={`Add to ${label}`} />
      </Picker>
    </div>
  );
}

/** Numbers, of which an emptied one goes; or expressions, one below the other. */
function Values(props: Props): ReactNode {
  const { slot, item, label } = props;
  const items = listOf(slot.value);
  const nameOf = (index: number): string => (index === 0 ? label : `${label} ${index + 1}`);
  const fields = (items.length > 0 ? items : [undefined]).map((value, index) => {
    const one = itemOf(slot, index);
    const set: typeof one.set =
      value === undefined
        ? (next, gesture) => slot.set(next === undefined ? next : [next], gesture)
        : one.set;
    return item.kind === 'number' && !takesTicks(item, slot.value) ? (
      <NumberInput
        key={index}
        label={nameOf(index)}
        value={value === undefined ? value : Number(value)}
        placeholder={usualInHelp(props.shape.help)}
        integer={item.integer}
        onCommit={set}
      />
    ) : (
      <div key={index} className="row">
        <Scalar {...props} slot={{ ...one, set }} shape={item} label={nameOf(index)} />
      </div>
    );
  });
  const grow = (): void => {
    const blend = slot.path.slice(0, -1);
    const points = props.site.endsWith('.by')
      ? listOf(valueAt(currentView().value, [...blend, 'points']))
      : [];
    const last = items.at(-1) ?? 0;
    if (points.length === 0) {
      append(slot, last);
      return;
    }
    // A second axis gives every point a second coordinate.
    const lifted = points.flatMap((point, index): Operation[] => {
      const { at } = tableOf(point);
      return typeof at === 'number'
        ? [{ op: 'set', path: [...blend, 'points', index, 'at'], value: [at, 0] }]
        : [];
    });
    void edit('Add an axis', [{ op: 'set', path: slot.path, value: [...items, last] }, ...lifted]);
  };
  const isFull = /\.(by|at|velocity|facing|follow)$/.test(props.site) && items.length >= 2;
  return (
    <>
      <div className={item.kind === 'number' ? 'numbers grow' : 'stack grow'}>{fields}</div>
      {items.length > 0 && !isFull && <IconButton icon={Plus} label={`Add to ${label}`} onClick={grow} />}
    </>
  );
}

export function Series(props: Props): ReactNode {
  return props.item.kind === 'string' || props.item.kind === 'enum' ? (
    <Chips {...props} />
  ) : (
    <Values {...props} />
  );
}
