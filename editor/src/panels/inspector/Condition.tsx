import { Code, Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';

import * as conditions from '../../model/conditions';
import { textOf } from '../../model/json';
import { useView } from '../../store/editor';
import { edit, newGesture } from '../../store/session';
import { Button, IconButton } from '../../widgets/Button';
import { NumberInput, Segmented, Select, TextInput } from '../../widgets/inputs';
import { Picker } from '../../widgets/Picker';
import { askNewName } from '../document/additions';
import { Expression } from './Expression';
import { type FieldProps, Row } from './Row';

const signs = { '>': '>', '>=': '≥', '<': '<', '<=': '≤', '==': '=', '!=': '≠' };
const comparisons = Object.entries(signs).map(([value, label]) => ({ value, label }));
const truths = [
  { value: '', label: 'is true' },
  { value: '!', label: 'is false' },
];

const newParameters = conditions.parameterKinds.map(({ kind }) => ({
  value: `+${kind}`,
  label: `New ${kind}…`,
}));

type Change = (row: conditions.Row, gesture?: string) => void;

function Test({ row: { subject, test, value }, change }: { row: conditions.Row; change: Change }): ReactNode {
  const retest = (test: string): void => change({ subject, test, value });
  switch (subject.kind) {
    case 'trigger':
      return <span className="faint">is triggered</span>;
    case 'bool':
      return <Segmented label="Comparison" value={test} options={truths} onChange={retest} />;
    case 'string':
      return (
        <>
          <Select label="Comparison" value={test} options={comparisons.slice(-2)} onChange={retest} />
          <TextInput
            label="Value"
            value={value.slice(1, -1)}
            onCommit={(text) => change({ subject, test, value: conditions.quote(text) })}
          />
        </>
      );
    case 'number':
      return (
        <>
          <Select label="Comparison" value={test} options={comparisons} onChange={retest} />
          <NumberInput
            label="Value"
            value={Number(value)}
            onCommit={(number, gesture) => change({ subject, test, value: String(number ?? 0) }, gesture)}
          />
        </>
      );
  }
}

/** A `when`: rows of a parameter, a comparison and a value, or any expression as text. */
export function Condition(props: FieldProps): ReactNode {
  const { slot, site } = props;
  const [typed, setTyped] = useState(false);
  const subjects = conditions.subjectsOf(conditions.parametersOf(useView()));
  const offers = subjects.map(({ text, detail }) => ({ value: text, detail }));
  const text = slot.value === true ? '' : textOf(slot.value);
  const parsed = conditions.parseCondition(text, subjects);
  const shown = typed ? null : parsed;
  const { rows = [], joint = '' } = shown ?? {};
  // An entry must have its `when`.
  const write = (text: string, gesture?: string): void =>
    slot.set(text || (site === 'Entry.when' ? true : undefined), gesture);
  const rewrite = (rows: readonly conditions.Row[], gesture?: string): void =>
    write(conditions.printCondition({ rows, joint }), gesture);
  const pick = (index: number, name: string): void => {
    const [subject, old] = [subjects.find((it) => it.text === name), rows[index]];
    if (!subject) return;
    const row =
      old?.subject.kind === subject.kind
        ? { subject, test: old.test, value: old.value }
        : conditions.newRow(subject);
    rewrite(rows.toSpliced(index, 1, row));
  };
  const add = async (picked: string): Promise<void> => {
    const { kind, value } = conditions.parameterKinds.find((it) => picked === `+${it.kind}`) ?? {};
    if (kind === undefined || value === undefined) {
      pick(rows.length, picked);
      return;
    }
    const name = await askNewName('parameters', `Add a ${kind}`);
    const [subject] = name === null ? [] : conditions.subjectsOf([{ name, kind }]);
    if (name === null || !subject) return;
    const gesture = newGesture();
    const added = await edit(`Add a ${kind}`, [{ op: 'set', path: ['parameters', name], value }], gesture);
    if (added) rewrite([...rows, conditions.newRow(subject)], gesture);
  };
  const rejoin = (how: string): void => {
    const [any, all] = /[a-z]/.test(joint) ? [' or ', ' and '] : [' || ', ' && '];
    write(conditions.printCondition({ rows, joint: how === 'Any' ? any : all }));
  };
  const body = shown ? (
    <>
      {rows.map((row, index) => (
        <div key={index} className="condition row" role="group" aria-label={`Condition ${index + 1}`}>
          <Picker
            label="Parameter"
            value={row.subject.text}
            offers={offers}
            onPick={(name) => pick(index, name)}
          />
          <div className="test row">
            <Test row={row} change={(row, gesture) => rewrite(rows.with(index, row), gesture)} />
          </div>
          <IconButton
            icon={X}
            className="reset"
            label="Remove this condition"
            onClick={() => rewrite(rows.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Picker
        label="Add a condition"
        offers={[...offers, ...newParameters]}
        onPick={(picked) => void add(picked)}
      >
        <Button icon={Plus} look="quiet">
          Add a condition
        </Button>
      </Picker>
    </>
  ) : (
    <Expression label="Expression" value={text} usual="always" onCommit={write} />
  );
  return (
    <Row {...props} open body={body}>
      {rows.length > 1 && (
        <Segmented
          label="How many must hold"
          value={conditions.isAny(joint) ? 'Any' : 'All'}
          options={['All', 'Any']}
          onChange={rejoin}
        />
      )}
      <span className="grow faint">{text === '' && 'Always'}</span>
      <IconButton
        icon={Code}
        label="Type the condition"
        pressed={!shown}
        disabled={!parsed}
        onClick={() => setTyped(!typed)}
      />
    </Row>
  );
}
