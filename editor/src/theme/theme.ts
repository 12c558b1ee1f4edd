import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export type Theme = 'dark' | 'light';

const useChoice = create(persist<{ theme: Theme | null }>(() => ({ theme: null }), { name: 'kineo.theme' }));
const system: Theme = matchMedia('(prefers-color-scheme: light)').matches ? 'light' : 'dark';

function paint(): void {
  document.documentElement.dataset.theme = useChoice.getState().theme ?? system;
}
paint();
useChoice.subscribe(paint);

export function useTheme(): Theme {
  return useChoice((choice) => choice.theme ?? system);
}

export function setTheme(theme: Theme): void {
  useChoice.setState({ theme });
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
