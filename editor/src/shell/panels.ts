// Every panel. To add one, add a line.

import type { ComponentType } from 'react';

import { Blends } from '../panels/blends/Blends';
import { Outline } from '../panels/document/Outline';
import { Graph } from '../panels/graph/Graph';
import { Humanoid } from '../panels/humanoid/Humanoid';
import { Inspector } from '../panels/inspector/Inspector';
import { ProblemCount, Problems } from '../panels/problems/Problems';
import { States } from '../panels/states/States';
import { Text } from '../panels/text/Text';
import { Timeline } from '../panels/timeline/Timeline';
import { PlayPanel } from '../play/panel/PlayPanel';
import { Viewport } from '../play/viewport/Viewport';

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

export const panels: readonly PanelKind[] = [
  { title: 'States', place: 'left', Content: States },
  { title: 'Document', place: 'left', Content: Outline },
  { title: 'Graph', place: 'centre', Content: Graph },
  { title: 'Text', place: 'centre', Content: Text },
  { title: 'Inspector', place: 'right', Content: Inspector },
  { title: 'Viewport', place: 'preview', Content: Viewport },
  { title: 'Play', place: 'bottom', Content: PlayPanel },
  { title: 'Timeline', place: 'bottom', Content: Timeline },
  { title: 'Blends', place: 'bottom', Content: Blends },
  { title: 'Problems', place: 'bottom', Content: Problems, Badge: ProblemCount },
  { title: 'Humanoid', place: 'centre', Content: Humanoid },
];
