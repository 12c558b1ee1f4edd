import { type ComponentProps, type PointerEvent, type ReactNode, useRef, useState } from 'react';

type Native = Omit<ComponentProps<'input'>, 'value' | 'onChange' | 'min' | 'max' | 'step'>;

interface TextProps extends Native {
  readonly label: string;
  readonly value: string;
  /** On Enter, or on leaving the field. Escape drops what was typed. */
  readonly onCommit: (text: string) => void;
  readonly accepts?: (text: string) => boolean;
}

export function TextInput({
  label,
  value,
  onCommit,
  accepts,
  className = '',
  ...rest
}: TextProps): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const valid = typed === null || (accepts?.(typed) ?? true);
  const commit = (): void => {
    if (typed !== null && typed !== value && valid) onCommit(typed);
    setTyped(null);
  };
  return (
    <input
      {...rest}
      className={`input ${className}`}
      aria-label={label}
      aria-invalid={!valid}
      spellCheck={false}
      autoComplete="off"
      value={typed ?? value}
      data-typing={typed !== null || undefined}
      onChange={(event) => setTyped(event.target.value)}
      onBlur={(event) => {
        commit();
        rest.onBlur?.(event);
      }}
      onKeyDown={(event) => {
        if (event.nativeEvent.isComposing || (event.key === 'Enter' && !valid)) return;
        if (event.key === 'Enter') commit();
        if (event.key === 'Escape') setTyped(null);
        rest.onKeyDown?.(event);
      }}
    />
  );
}

interface NumberProps extends Native {
  readonly label: string;
  readonly value: number | undefined;
  /** Undefined when it is emptied. The changes of one drag share a `gesture`. */
  readonly onCommit: (value: number | undefined, gesture?: string) => void;
  readonly integer?: boolean;
  readonly min?: number;
  readonly max?: number;
  readonly step?: number;
}

/** A number to type, to step with the arrow keys, or to drag sideways. */
export function NumberInput(props: NumberProps): ReactNode {
  const { value, onCommit, integer = false, min = -Infinity, max = Infinity, ...others } = props;
  const { step = integer ? 1 : 0.01, className = '', ...rest } = others;
  const drag = useRef<{ x: number; from: number; last: number | null; gesture: string }>(null);
  const start = value ?? (Number(rest.placeholder) || 0);
  const stepped = (from: number, steps: number): number =>
    Math.min(max, Math.max(min, Number((from + steps * step).toFixed(6))));
  const parse = (text: string): number => Number(text.replace(',', '.'));
  const accepts = (text: string): boolean => {
    const number = parse(text);
    const fits =
      (integer ? Number.isInteger(number) : Number.isFinite(number)) && number >= min && number <= max;
    return fits || text.trim() === '';
  };
  const press = (event: PointerEvent<HTMLInputElement>): void => {
    if (event.button !== 0 || document.activeElement === event.currentTarget) return;
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
    drag.current = { x: event.clientX, from: start, last: null, gesture: crypto.randomUUID() };
  };
  const move = (event: PointerEvent): void => {
    const held = drag.current;
    if (!held || (held.last === null && Math.abs(event.clientX - held.x) < 5)) return;
    const next = stepped(held.from, Math.round((event.clientX - held.x) / (integer ? 8 : 2)));
    if (next !== held.last) onCommit(next, held.gesture);
    held.last = next;
  };
  return (
    <TextInput
      {...rest}
      className={`number ${className}`}
      inputMode="decimal"
      value={value === undefined ? '' : String(value)}
      accepts={accepts}
      onCommit={(text) => onCommit(text.trim() === '' ? undefined : parse(text))}
      onKeyDown={(event) => {
        const steps = { ArrowUp: 1, ArrowDown: -1 }[event.key];
        if (steps === undefined || 'typing' in event.currentTarget.dataset) return;
        event.preventDefault();
        onCommit(stepped(start, steps * (event.shiftKey ? 10 : 1)));
      }}
      onPointerDown={press}
      onPointerMove={move}
      onLostPointerCapture={(event) => {
        if (drag.current?.last === null) {
          event.currentTarget.focus();
          event.currentTarget.select();
        }
        drag.current = null;
      }}
    />
  );
}

interface SwitchProps {
  readonly label: string;
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
}

export function Switch({ label, checked, onChange }: SwitchProps): ReactNode {
  return (
    <button
      type="button"
      role="switch"
      className="switch"
      aria-label={label}
      aria-checked={checked}
      onClick={() => onChange(!checked)}
    />
  );
}

interface ChoiceProps<T> {
  readonly label: string;
  readonly value: T;
  readonly options: readonly (T | { readonly value: T; readonly label: string })[];
  readonly onChange: (value: T) => void;
}

function labelled<T extends string>(options: ChoiceProps<T>['options']): { value: T; label: string }[] {
  return options.map((option) => (typeof option === 'string' ? { value: option, label: option } : option));
}

export function Select<T extends string>({ label, value, options, onChange }: ChoiceProps<T>): ReactNode {
  return (
    <select
      className="input"
      aria-label={label}
      value={value}
      onChange={(event) => onChange(event.target.value as T)}
    >
      {labelled(options).map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
}

export function Segmented<T extends string>({ label, value, options, onChange }: ChoiceProps<T>): ReactNode {
  return (
    <div className="segmented" role="group" aria-label={label}>
      {labelled(options).map((option) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
        >
          {option.label}
        </button>
      ))}
    </div>
  );
}
