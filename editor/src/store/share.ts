function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

/** `next`, with each part that equals one of `previous` replaced by it, so that React can skip it. */
export function share<T>(previous: unknown, next: T): T {
  if (!isObject(previous) || !isObject(next) || Array.isArray(previous) !== Array.isArray(next)) return next;
  const before = Object.entries(previous);
  const after = Object.entries(next).map(
    ([key, value]) => [key, Object.hasOwn(previous, key) ? share(previous[key], value) : value] as const,
  );
  const same =
    before.length === after.length &&
    after.every(([key, value], index) => before[index]?.[0] === key && before[index][1] === value);
  if (same) return previous as T;
  return (Array.isArray(next) ? after.map(([, value]) => value) : Object.fromEntries(after)) as T;
}
