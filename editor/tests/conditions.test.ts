import { expect, test } from 'vitest';

import { parseCondition, printCondition, subjectsOf } from '../src/model/conditions';

const subjects = subjectsOf([
  { name: 'speed', kind: 'number' },
  { name: 'aim', kind: 'vec2' },
  { name: 'on ground', kind: 'bool' },
  { name: 'nothing', kind: 'bool' },
  { name: '跳', kind: 'trigger' },
  { name: 'weapon', kind: 'string' },
]);

test.each([
  ['', 0],
  ['speed>.50', 1],
  ['abs(aim.x) >= -1e-3 && length(aim) != 2', 2],
  ['not `on ground` or !nothing or nothing or finished', 4],
  ['跳 && weapon == "a && b"', 2],
])('%s is rows, and is printed as it was written', (text, count) => {
  const condition = parseCondition(text, subjects);
  expect(condition?.rows).toHaveLength(count);
  expect(condition && printCondition(condition)).toBe(text);
});

test.each([
  '跳 && nothing || finished',
  '(nothing)',
  'speed > 1 + 1',
  'not speed > 1',
  'speed',
  'nothing &&',
  'weapon < "a"',
  'unknown',
  'speed > aim.x',
])('%s stays text', (text) => expect(parseCondition(text, subjects)).toBeNull());
