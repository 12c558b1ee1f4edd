// Every panel. To add one, add a line.

import type { ComponentType } from 'react';

export type Place = 'left' | 'centre' | 'right' | 'preview' | 'bottom';

export interface PanelKind {
  /** What its tab says, and what `showPanel` knows it by. */
  readonly title: string;
  /** Where it is until it is dragged elsewhere. */
  readonly place: Place;
  /** It is mounted only while it is on show. */
  readonly Content: ComponentType;
  /** Shown after the title, such as a count. */
  readonly Badge?: ComponentType;
}

export const panels: readonly PanelKind[] = [];
