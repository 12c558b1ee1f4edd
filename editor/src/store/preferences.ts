// What the browser remembers. It is kept in cookies, since other storage goes by the port, and
// each run of the editor has another.

const year = 365 * 24 * 60 * 60;

export function recall(name: string): unknown {
  const stored = new RegExp(`(?:^|; )kineo_${name}=([^;]*)`).exec(document.cookie)?.[1];
  try {
    return JSON.parse(atob(stored ?? ''));
  } catch {
    return null;
  }
}

export function remember(name: string, value: unknown): void {
  document.cookie = `kineo_${name}=${btoa(JSON.stringify(value))}; path=/; max-age=${year}; samesite=strict`;
}
