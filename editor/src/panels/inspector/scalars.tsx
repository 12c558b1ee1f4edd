// The controls for values that fit beside their label.

import { Shapes, Variable } from 'lucide-react';
import type { ReactNode } from 'react';

import { parametersOf, spell, subjectsOf } from '../../model/conditions';
import { listOf, textOf } from '../../model/json';
import { describeState, settingOf, stateAround } from '../../model/machine';
import { optionOf, type Shape, shapeOf } from '../../model/schema';
import { tickRateOf } from '../../model/ticks';
import { isList, valueAt } from '../../server/paths';
import type { DocumentView, Json, KeyPath } from '../../server/protocol';
import { currentView, useView } from '../../store/editor';
import { IconButton } from '../../widgets/Button';
import { NumberInput, Segmented, Select, Switch, TextInput } from '../../widgets/inputs';
import { Menu } from '../../widgets/Menu';
import { Picker } from '../../widgets/Picker';
import { Expression } from './Expression';
import { partsOf, usualInHelp, usualSwitches } from './hints';
import { offersAt, useFiles } from './offers';
import type { FieldProps } from './Row';

function usualOf({ slot, shape, site }: FieldProps): string | undefined {
  // A clip of the art has its own timing, whatever a grid's default is.
  if (site === 'Clip.fps') return '';
  return slot.mixed ? 'Mixed' : textOf(shape.usual) || usualInHelp(shape.help);
}

/** Typed text, as a number if it is one. */
function loosely(text: string): Json | undefined {
  return text.trim() === '' ? undefined : Number.isFinite(Number(text)) ? Number(text) : text;
}

/** Whether a time is typed as text, so that it can be ticks. */
export function takesTicks(shape: Shape, value: Json | undefined): boolean {
  const hasText = listOf(value).some((it) => typeof it === 'string');
  return shape.name === 'Time' && (hasText || tickRateOf(currentView()) !== null);
}

function Loose(props: FieldProps): ReactNode {
  const { slot, label, shape } = props;
  return (
    <TextInput
      label={label}
      value={textOf(slot.value)}
      placeholder={usualOf(props) ?? (shape.name === 'Time' ? 'seconds, or 5t' : undefined)}
      onCommit={(text) => slot.set(loosely(text))}
    />
  );
}

/** A start and an end, each in seconds or in ticks. */
function Times(props: FieldProps): ReactNode {
  const { slot, label } = props;
  const times = [0, 1].map((index) => listOf(slot.value)[index] ?? 0);
  return ['from', 'to'].map((part, index) => (
    <TextInput
      key={part}
      label={`${label} ${part}`}
      placeholder={part}
      value={slot.value === undefined ? '' : textOf(times[index])}
      onCommit={(text) => slot.set(times.with(index, loosely(text) ?? 0))}
    />
  ));
}

function Bool({ slot, shape, label, site }: FieldProps): ReactNode {
  const view = useView();
  const machine = site.startsWith('State.') ? (stateAround(view, slot.path)?.parent ?? null) : null;
  const usual = settingOf(machine, String(slot.path.at(-1))) ?? shape.usual ?? usualSwitches[site];
  if (typeof usual === 'boolean' && !slot.mixed) {
    const isInherited = valueAt(view.inherited ?? {}, slot.path) !== undefined;
    return (
      <Switch
        label={label}
        checked={(slot.value ?? usual) === true}
        onChange={(on) => slot.set(on === usual && !isInherited ? undefined : on)}
      />
    );
  }
  const value = slot.mixed ? '' : slot.value === undefined ? 'Auto' : slot.value ? 'On' : 'Off';
  return (
    <Segmented
      label={label}
      value={value}
      options={['Auto', 'On', 'Off']}
      onChange={(it) => slot.set(it === 'Auto' ? undefined : it === 'On')}
    />
  );
}

function usualClip(view: DocumentView, path: KeyPath): string {
  const state = stateAround(view, path);
  return state && describeState(state) === '' ? `${state.name}, by its name` : '';
}

/** A name, or where the shape allows it `false` for none. */
function Name(props: FieldProps): ReactNode {
  const { slot, shape, label, site } = props;
  const view = useView();
  const offers = offersAt(view, site, slot.path, useFiles().files);
  const usual = usualOf(props) ?? (site === 'State.clip' ? usualClip(view, slot.path) : undefined);
  if (!offers)
    return (
      <TextInput
        label={label}
        value={textOf(slot.value)}
        placeholder={usual}
        onCommit={(text) => slot.set(text || undefined)}
      />
    );
  const none = optionOf(shape, 'bool') ? [{ value: '', label: 'None' }] : [];
  const value = slot.value === false ? 'None' : textOf(slot.value);
  const pick = (name: string): void => slot.set(name === '' ? false : name);
  return (
    <Picker
      label={label}
      value={value}
      placeholder={usual ?? ''}
      offers={[...none, ...offers.names]}
      open={offers.open}
      onPick={pick}
    />
  );
}

function Formula(props: FieldProps): ReactNode {
  const { slot, label, site } = props;
  const parameters = parametersOf(useView());
  const pairs = site.endsWith('.by')
    ? parameters.filter((it) => it.kind === 'vec2').map((it) => ({ value: spell(it.name), detail: 'vec2' }))
    : [];
  const numbers = subjectsOf(parameters)
    .filter((it) => it.kind === 'number')
    .map(({ text, detail }) => ({ value: text, detail }));
  return (
    <>
      <Expression
        label={label}
        value={textOf(slot.value)}
        usual={usualOf(props)}
        onCommit={(text) => slot.set(loosely(text))}
      />
      <Picker label="Parameters" offers={[...pairs, ...numbers]} onPick={(name) => slot.set(name)}>
        <IconButton icon={Variable} label="Use a parameter" />
      </Picker>
    </>
  );
}

function Numbers({
  slot,
  shape,
  label,
  length,
  integer,
}: FieldProps & { length: number; integer: boolean }): ReactNode {
  const parts = partsOf(slot.path.findLast((step) => typeof step === 'string') ?? '');
  const [given, usual] = [listOf(slot.value), listOf(shape.usual)];
  const numbers = Array.from({ length }, (_, index) => Number(given[index] ?? usual[index] ?? 0));
  return numbers.map((number, index) => (
    <NumberInput
      key={index}
      label={`${label} ${parts[index] ?? index + 1}`}
      title={parts[index]}
      placeholder={parts[index]}
      value={slot.value === undefined ? undefined : number}
      integer={integer}
      onCommit={(next, gesture) => slot.set(numbers.with(index, next ?? 0), gesture)}
    />
  ));
}

const literals = {
  Number: 0,
  Bool: false,
  Text: '',
  Colour: '#ffffff',
  'Two numbers': [0, 0],
  'Three numbers': [0, 0, 0],
  'Four numbers': [0, 0, 0, 0],
};

function Literal(props: FieldProps): ReactNode {
  const { slot, label, site } = props;
  const { value } = slot;
  const isColour =
    value === undefined
      ? /\.(color|tint)$/.test(site)
      : typeof value === 'string' && /^#[\da-f]{6}/i.test(value);
  const types = optionOf(props.shape, 'map') ? { ...literals, Table: {} } : literals;
  const recolour = (colour: string): void =>
    slot.set(colour + textOf(value).slice(7), `colour ${slot.path.join()}`);
  let control = (
    <TextInput
      label={label}
      value={textOf(value)}
      placeholder={usualOf(props)}
      onCommit={(text) => slot.set(value === undefined ? loosely(text) : text)}
    />
  );
  if (isList(value)) control = <Numbers {...props} length={value.length} integer={false} />;
  if (typeof value === 'boolean')
    control = <Switch label={label} checked={value} onChange={(on) => slot.set(on)} />;
  if (typeof value === 'number')
    control = (
      <NumberInput label={label} value={value} onCommit={(next, gesture) => slot.set(next ?? 0, gesture)} />
    );
  return (
    <>
      {isColour && (
        <input
          type="color"
          aria-label={`Colour of ${label}`}
          value={textOf(value).slice(0, 7) || '#ffffff'}
          onChange={(event) => recolour(event.target.value)}
        />
      )}
      <div className="row grow">{control}</div>
      <Menu items={Object.entries(types).map(([label, start]) => ({ label, run: () => slot.set(start) }))}>
        <IconButton icon={Shapes} label="Change the type" />
      </Menu>
    </>
  );
}

export function isScalar(shape: Shape): boolean {
  if (shape.kind === 'either')
    return (
      shape.options.every((option) => ['string', 'number', 'bool', 'formula'].includes(option.kind)) &&
      shape.options.some((it) => it.kind === 'string')
    );
  if (shape.kind === 'list') return shape.length !== undefined && shapeOf(shape.item).kind === 'number';
  return !['table', 'map'].includes(shape.kind);
}

export function Scalar(props: FieldProps): ReactNode {
  const { slot, shape, label } = props;
  switch (shape.kind) {
    case 'bool':
      return <Bool {...props} />;
    case 'number':
      if (takesTicks(shape, slot.value)) return <Loose {...props} />;
      return (
        <NumberInput
          label={label}
          value={typeof slot.value === 'number' ? slot.value : undefined}
          placeholder={usualOf(props) ?? (/\bseconds\b/i.test(shape.help) ? 'seconds' : '')}
          integer={shape.integer}
          min={shape.min}
          onCommit={slot.set}
        />
      );
    case 'enum': {
      const usual = usualOf(props);
      const options = [
        { value: '', label: usual ? `Default: ${usual}` : 'Default' },
        ...new Set([...shape.options.map((it) => it.value), ...(slot.value ? [textOf(slot.value)] : [])]),
      ];
      return (
        <Select
          label={label}
          value={textOf(slot.value)}
          options={options}
          onChange={(value) => slot.set(value || undefined)}
        />
      );
    }
    case 'formula':
      return <Formula {...props} />;
    case 'list': {
      const item = shapeOf(shape.item);
      if (takesTicks(item, slot.value)) return <Times {...props} />;
      return (
        <Numbers {...props} length={shape.length ?? 0} integer={item.kind === 'number' && item.integer} />
      );
    }
    case 'string':
      return <Name {...props} />;
    case 'either':
      if (optionOf(shape, 'literal')) return <Literal {...props} />;
      return optionOf(shape, 'number') ? <Loose {...props} /> : <Name {...props} />;
    default:
      return <Literal {...props} />;
  }
}
