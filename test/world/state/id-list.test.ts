import { expect, test } from 'vitest';
import { hasId, withId } from '../../../src/world/state/id-list.js';

test('a list is copied once for all the ids that it gains in a tick, and read once for all the questions about it', () => {
  const [shared, newLists] = [Object.freeze([1]), new Set()];
  let list = shared;
  for (let id = 2; id <= 1000; id++) list = withId(list, id, newLists);
  expect([shared.length, list.length, newLists.size]).toEqual([1, 1000, 1]);

  let reads = 0;
  const count = (ids, key) => {
    reads++;
    return ids[key];
  };
  const counted = new Proxy(list, { get: count });
  for (let id = 500; id < 1500; id++) expect(hasId(counted, id)).toBe(id <= 1000);
  expect(reads).toBeLessThan(5000);
});
