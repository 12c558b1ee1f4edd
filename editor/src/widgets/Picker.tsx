import * as Popover from '@radix-ui/react-popover';
import { Command } from 'cmdk';
import { ChevronDown } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';

export interface Offer {
  readonly value: string;
  readonly label?: string;
  readonly detail?: string;
}

export interface ListProps {
  readonly label: string;
  readonly offers: readonly (string | Offer)[];
  readonly onPick: (value: string) => void;
  /** Whether a name that is not offered can be typed. */
  readonly open?: boolean;
  readonly placeholder?: string;
}

const mostShown = 200;

/** Names to search and pick from. */
export function OfferList({ label, offers, onPick, open = false, placeholder }: ListProps): ReactNode {
  const [search, setSearch] = useState('');
  const sought = search.trim().toLowerCase();
  const all = offers.map((offer): Offer => (typeof offer === 'string' ? { value: offer } : offer));
  const text = (offer: Offer): string => (offer.label ?? offer.value).toLowerCase();
  const rank = (offer: Offer): number =>
    Number(text(offer) === sought) + Number(text(offer).startsWith(sought));
  const found = all.filter((offer) => text(offer).includes(sought)).sort((a, b) => rank(b) - rank(a));
  const shown = found.slice(0, mostShown);
  if (open && sought !== '' && !all.some((offer) => offer.value === search.trim())) {
    shown.unshift({ value: search.trim(), detail: 'as typed' });
  }
  return (
    <Command label={label} shouldFilter={false} loop>
      <Command.Input
        className="input"
        autoFocus
        placeholder={placeholder ?? (open ? 'Search, or type a new one' : 'Search')}
        value={search}
        onValueChange={setSearch}
      />
      <Command.List>
        <Command.Empty>{open ? 'Type one, and press Enter.' : 'Nothing matches.'}</Command.Empty>
        {shown.map((offer) => (
          <Command.Item
            key={offer.value}
            className="popup-item"
            value={JSON.stringify(offer.value)}
            aria-label={offer.label ?? offer.value}
            onSelect={() => onPick(offer.value)}
          >
            <span className="grow truncate">{offer.label ?? offer.value}</span>
            <span className="faint">{offer.detail}</span>
          </Command.Item>
        ))}
        {found.length > mostShown && (
          <p className="popup-item faint">Search to see {found.length - mostShown} more.</p>
        )}
      </Command.List>
    </Command>
  );
}

interface PickerProps extends ListProps {
  readonly value?: string;
  /** A button to stand in place of the field. */
  readonly children?: ReactElement;
}

/** A field whose value is picked from names. */
export function Picker({ value, placeholder = 'Choose…', children, ...list }: PickerProps): ReactNode {
  const [shown, setShown] = useState(false);
  const pick = (picked: string): void => {
    setShown(false);
    list.onPick(picked);
  };
  return (
    <Popover.Root open={shown} onOpenChange={setShown}>
      <Popover.Trigger asChild>
        {children ?? (
          <button type="button" role="combobox" className="input row" aria-label={list.label} title={value}>
            <span className={`grow truncate ${value ? '' : 'faint'}`}>{value || placeholder}</span>
            <ChevronDown className="faint" />
          </button>
        )}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="popup"
          style={{ minWidth: 210 }}
          align="start"
          sideOffset={2}
          collisionPadding={8}
        >
          <OfferList {...list} onPick={pick} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
