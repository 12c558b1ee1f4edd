import * as Radix from '@radix-ui/react-dialog';
import { Fragment, type ReactNode, useState } from 'react';
import { create } from 'zustand';

import { Button } from './Button';
import { type ListProps, OfferList } from './Picker';

interface Props {
  readonly title: string;
  readonly description?: ReactNode;
  readonly wide?: boolean;
  /** Escape, or a click outside. */
  readonly onClose: () => void;
  /** Buttons go in a `<footer>`. */
  readonly children: ReactNode;
}

export function Dialog({ title, description, wide, onClose, children }: Props): ReactNode {
  const [opener] = useState(() => document.activeElement);
  const giveFocusBack = (event: Event): void => {
    event.preventDefault();
    if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
  };
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="backdrop" />
        <Radix.Content className={wide ? 'dialog wide' : 'dialog'} onCloseAutoFocus={giveFocusBack}>
          <Radix.Title>{title}</Radix.Title>
          <Radix.Description className="muted" hidden={!description}>
            {description}
          </Radix.Description>
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface Question {
  readonly title: string;
  readonly description?: string;
  readonly value?: string;
  readonly confirm?: string;
  /** Why a name will not do, or null. */
  readonly fault?: (name: string) => string | null;
}

type Answer = (answer: string | null) => void;
type Asked = Question & { readonly answer: Answer };

const useAsked = create<{ dialog: ReactNode }>(() => ({ dialog: null }));

function ask(render: (answer: Answer) => ReactNode): Promise<string | null> {
  return new Promise((resolve) => {
    const answer: Answer = (given) => {
      useAsked.setState({ dialog: null });
      resolve(given);
    };
    useAsked.setState({ dialog: <Fragment key={crypto.randomUUID()}>{render(answer)}</Fragment> });
  });
}

/** Asks for a name. Null if the user thinks better of it. */
export function askName(question: Question): Promise<string | null> {
  return ask((answer) => <NameForm {...question} answer={answer} />);
}

/** Asks for one of some names. */
export function askPick(list: Omit<ListProps, 'onPick'>): Promise<string | null> {
  return ask((answer) => (
    <Dialog title={list.label} onClose={() => answer(null)}>
      <OfferList {...list} onPick={answer} />
    </Dialog>
  ));
}

function NameForm({ title, description, value = '', confirm = 'Add', fault, answer }: Asked): ReactNode {
  const [typed, setTyped] = useState(value);
  const name = typed.trim();
  const wrong = name === '' ? null : (fault?.(name) ?? null);
  return (
    <Dialog title={title} description={description} onClose={() => answer(null)}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          answer(name);
        }}
      >
        <input
          className="input"
          aria-label="Name"
          aria-invalid={wrong !== null}
          spellCheck={false}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        {wrong && <p className="error">{wrong}</p>}
        <footer>
          <Button onClick={() => answer(null)}>Cancel</Button>
          <Button type="submit" look="primary" disabled={name === '' || wrong !== null}>
            {confirm}
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}

export function Questions(): ReactNode {
  return useAsked((asked) => asked.dialog);
}
