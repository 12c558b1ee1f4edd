// The form for any value, by its shape in the schema.

import { ChevronDown, ChevronRight, Plus } from 'lucide-react';
import { Fragment, type ReactNode, useState } from 'react';

import { listOf, tableOf, textOf, titleOf } from '../../model/json';
import { admits, optionOf, type Shape, shapeOf, type ShapeOf } from '../../model/schema';
import { isTable } from '../../server/paths';
import type { JsonTable } from '../../server/protocol';
import { currentView, useView } from '../../store/editor';
import { Button, IconButton } from '../../widgets/Button';
import { askPick } from '../../widgets/Dialog';
import { Select } from '../../widgets/inputs';
import { useReorder } from '../../widgets/reorder';
import { Condition } from './Condition';
import { idleKeys, sectionsOf, shortKeys } from './hints';
import { Mask } from './Mask';
import { offersAt } from './offers';
import { type FieldProps, Row } from './Row';
import { isScalar, Scalar } from './scalars';
import { Series } from './Series';
import { append, asList, asTable, itemOf, keyOf, moveItem, type Slot } from './slot';
import { starterOf } from './starters';

interface KeysProps {
  readonly shape: ShapeOf<'table'>;
  readonly table: JsonTable;
  readonly slotOf: (key: string) => Slot;
  readonly omit?: (key: string) => boolean;
}

/** Every key of a table, and any that the schema does not know, so that they can be removed. */
export function Keys({ shape, table, slotOf, omit }: KeysProps): ReactNode {
  const [showsIdle, setShowsIdle] = useState(false);
  const keys = [...new Set([...Object.keys(shape.fields), ...Object.keys(table)])].filter(
    (key) => !omit?.(key),
  );
  const isIdle = (key: string): boolean => table[key] === undefined || key === 'format';
  const idle = idleKeys(useView(), shape.name, table).filter((key) => keys.includes(key) && isIdle(key));
  const field = (key: string): ReactNode => (
    <Field
      key={key}
      slot={slotOf(key)}
      shape={shapeOf(shape.fields[key])}
      label={titleOf(key)}
      site={`${shape.name}.${key}`}
    />
  );
  return (
    <>
      {sectionsOf(
        shape.name,
        keys.filter((key) => !idle.includes(key)),
      ).map((section, index) => (
        <Fragment key={section.title || index}>
          {section.title && <h3>{section.title}</h3>}
          {section.keys.map(field)}
        </Fragment>
      ))}
      {idle.length > 0 && (
        <Button
          icon={showsIdle ? ChevronDown : ChevronRight}
          look="quiet"
          className="more"
          onClick={() => setShowsIdle(!showsIdle)}
        >
          {idle.length} more
        </Button>
      )}
      {showsIdle && idle.map(field)}
    </>
  );
}

function keysIn(slot: Slot, shape: ShapeOf<'table'>, omit?: string): ReactNode {
  return (
    <Keys
      shape={shape}
      table={tableOf(slot.value)}
      slotOf={(key) => keyOf(slot, key)}
      omit={(key) => key === omit}
    />
  );
}

async function start({ slot, site }: FieldProps, shape: Shape): Promise<void> {
  const value = await starterOf(shape, site, slot.path);
  if (value !== null) slot.set(value);
}

function TableField(props: FieldProps & { shape: ShapeOf<'table'> }): ReactNode {
  const { slot, shape, label, open = true } = props;
  if (slot.value === undefined) {
    return (
      <Row {...props}>
        <IconButton icon={Plus} label={`Add ${label}`} onClick={() => void start(props, shape)} />
      </Row>
    );
  }
  return (
    <Row {...props} open={open} body={keysIn(slot, shape)}>
      <span className="summary faint truncate">{textOf(slot.value)}</span>
    </Row>
  );
}

/** A table whose main key is beside its label, and is all that is written until another is set. */
function ShortField(props: FieldProps & { table: ShapeOf<'table'>; short: string }): ReactNode {
  const { table, short } = props;
  const whole = asTable(props.slot, short);
  const main = { ...keyOf(whole, short), mixed: props.slot.mixed };
  return (
    <Row {...props} open={isTable(props.slot.value)} body={keysIn(whole, table, short)}>
      <Scalar
        slot={main}
        shape={shapeOf(table.fields[short])}
        label={props.label}
        site={`${table.name}.${short}`}
      />
    </Row>
  );
}

function ListField(props: FieldProps & { item: Shape }): ReactNode {
  const { slot, item, label, site } = props;
  const items = listOf(slot.value);
  const [added, setAdded] = useState<number>();
  const handle = useReorder(items.length, (from, to) => moveItem(slot, from, to));
  if (
    ['string', 'enum', 'number', 'formula'].includes(item.kind) ||
    (item.kind === 'either' && isScalar(item))
  ) {
    return (
      <Row {...props}>
        <Series {...props} />
      </Row>
    );
  }
  const add = async (): Promise<void> => {
    const value = await starterOf(item, site, [...slot.path, items.length]);
    if (value === null) return;
    setAdded(items.length);
    append(slot, value);
  };
  const body = items.map((_, index) => (
    <Field
      key={index}
      slot={itemOf(slot, index)}
      shape={item}
      label={String(index + 1)}
      site={site}
      handle={handle(index)}
      open={index === added}
    />
  ));
  return (
    <Row
      {...props}
      open={items.length <= 16 || added !== undefined}
      body={items.length > 0 && <div className="items">{body}</div>}
    >
      <IconButton icon={Plus} label={`Add to ${label}`} onClick={() => void add()} />
    </Row>
  );
}

function MapField(props: FieldProps & { item: Shape }): ReactNode {
  const { slot, item, label, site } = props;
  const names = Object.keys(tableOf(slot.value));
  const add = async (): Promise<void> => {
    const isOffered = ['Clip.properties', 'Ik.limits', 'Twist.shares'].includes(site);
    const offers = isOffered ? offersAt(currentView(), site, slot.path)?.names : undefined;
    const name = await askPick({
      label: `Add to ${label}`,
      offers: offers?.filter((it) => !names.includes(it)) ?? [],
      open: true,
    });
    if (name !== null && !names.includes(name))
      await start({ ...props, slot: keyOf(slot, name, true) }, item);
  };
  const body = names.map((name) => (
    <Field key={name} slot={keyOf(slot, name, true)} shape={item} label={name} site={site} />
  ));
  return (
    <Row {...props} open body={names.length > 0 && body}>
      <IconButton icon={Plus} label={`Add to ${label}`} onClick={() => void add()} />
    </Row>
  );
}

const formNames: Partial<Record<Shape['kind'], string>> = {
  string: 'A name',
  number: 'A number',
  list: 'A list',
  literal: 'A value',
  map: 'By name',
};

/** A key that can be written in unlike ways: which one, and then the form for it. */
function EitherField(props: FieldProps & { options: readonly Shape[] }): ReactNode {
  const { slot, label, site } = props;
  const forms = props.options.filter((option) => option.kind !== 'bool');
  const nameOf = (form: Shape): string =>
    isScalar(form) && form.kind === 'list' ? 'Numbers' : (formNames[form.kind] ?? 'Custom');
  const switches =
    forms.length === props.options.length ? [] : site.endsWith('.root_motion') ? ['Off'] : ['On', 'Off'];
  const form = forms.find((option) => slot.value !== undefined && admits(option, slot.value));
  const choose = (choice: string): void => {
    const chosen = forms.find((option) => nameOf(option) === choice);
    if (chosen) void start(props, chosen);
    else slot.set(choice === 'Default' ? undefined : choice === 'On');
  };
  const value = form ? nameOf(form) : slot.value === undefined ? 'Default' : slot.value ? 'On' : 'Off';
  const body =
    form &&
    (form.kind === 'table' ? (
      keysIn(slot, form)
    ) : (
      <Field slot={slot} shape={form} label="Value" site={site} />
    ));
  return (
    <Row {...props} open body={body}>
      <Select
        label={label}
        value={value}
        options={[...new Set(['Default', ...switches, ...forms.map(nameOf), value])]}
        onChange={choose}
      />
    </Row>
  );
}

export function Field(props: FieldProps): ReactNode {
  const { slot, shape, site } = props;
  if (site.endsWith('.when')) return <Condition {...props} />;
  if (site.endsWith('.mask')) return <Mask {...props} />;
  // One value, or values by name.
  const named = optionOf(shape, 'literal') && optionOf(shape, 'map');
  if (named && isTable(slot.value)) return <MapField {...props} item={shapeOf(named.item)} />;
  if (named || isScalar(shape)) {
    return (
      <Row {...props}>
        <Scalar {...props} />
      </Row>
    );
  }
  switch (shape.kind) {
    case 'table':
      return <TableField {...props} shape={shape} />;
    case 'list':
      return <ListField {...props} item={shapeOf(shape.item)} />;
    case 'map':
      return <MapField {...props} item={shapeOf(shape.item)} />;
    case 'either': {
      const [list, table] = [optionOf(shape, 'list'), optionOf(shape, 'table')];
      const item = list && list.length === undefined ? shapeOf(list.item) : undefined;
      const isOneOrMany =
        item && shape.options.length === (item.kind === 'either' ? item.options.length : 1) + 1;
      if (isOneOrMany) return <ListField {...props} slot={asList(slot)} item={item} />;
      const short = table && shortKeys[table.name];
      return short ? (
        <ShortField {...props} table={table} short={short} />
      ) : (
        <EitherField {...props} options={shape.options} />
      );
    }
    default:
      return null;
  }
}
