import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

import { describeKeys } from './shortcuts';

interface ButtonProps extends ComponentProps<'button'> {
  readonly icon?: LucideIcon;
  readonly look?: 'primary' | 'quiet';
}

export function Button({ icon: Icon, look, className = '', children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className={`button ${look ?? ''} ${className}`} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ComponentProps<'button'> {
  readonly icon: LucideIcon;
  readonly label: string;
  /** Shown in the tip. `useShortcuts` binds it. */
  readonly keys?: string;
  readonly pressed?: boolean;
}

export function IconButton({ label, keys, pressed, className = '', ...rest }: IconButtonProps): ReactNode {
  const title = keys ? `${label} (${describeKeys(keys)})` : label;
  return (
    <Button
      className={`icon ${className}`}
      aria-label={label}
      aria-pressed={pressed}
      title={title}
      {...rest}
    />
  );
}
