import { create } from 'zustand';

import { recall, remember } from '../store/preferences';

export type Theme = 'dark' | 'light';

const system = matchMedia('(prefers-color-scheme: light)').matches ? 'light' : 'dark';

export const useTheme = create<Theme>(() => ((recall('theme') ?? system) === 'light' ? 'light' : 'dark'));
document.documentElement.dataset.theme = useTheme.getState();

export function setTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  useTheme.setState(theme, true);
  remember('theme', theme);
}

/** A colour of theme.css, such as `--accent`, for a canvas. Read it again when `useTheme` changes. */
export function themeColor(name: `--${string}`): string {
  return getComputedStyle(document.documentElement).getPropertyValue(name);
}

/** One of the eight colours that tell names apart, always the same for one name. */
export function hueOf(name: string): `--hue-${number}` {
  let hash = 0;
  for (const letter of name) hash = (hash * 31 + letter.charCodeAt(0)) % 65521;
  return `--hue-${hash % 8}`;
}
