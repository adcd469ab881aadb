// Small helpers for lists.

/**
 * @template T, K
 * @param {Iterable<T>} items
 * @param {(item: T) => K} key
 */
export function grouped(items, key) {
  /** @type {Map<K, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const group = groups.get(key(item)) ?? [];
    group.push(item);
    groups.set(key(item), group);
  }
  return groups;
}

/**
 * @param {string[] | undefined} some
 * @param {string[] | undefined} others
 */
export function overlap(some, others) {
  return Boolean(some?.some((name) => others?.includes(name)));
}
