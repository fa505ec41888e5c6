import { brainsFor } from 'foekit';
import { expect, test } from 'vitest';

const { tree, guard } = brainsFor()({ name: 'rat' });
const bite = {
  sequence: { near: { condition: guard('near', ({ body }) => body.near) }, snap: { wait: 1, repeat: 2 } },
};
const rat = tree({ sequence: { pause: { wait: 1 }, bite } });

test("a node's trace has its path, and tells a further lap from the first", () => {
  const brain = rat.spawn({ near: true });
  const entries = [];
  brain.trace(({ event, path, again }) => entries.push([event, path, again].filter(Boolean).join(' ')));
  brain.tick(1);
  brain.tick(1);
  expect(entries).toEqual(['stop pause', 'start bite', 'start bite.snap', 'stop bite.snap', 'start bite.snap true']);
});

test.each([
  [true, ['pause done', 'near done']],
  [false, ['pause done', 'near condition', 'bite failed', 'rat failed']],
])('onInactive hears how each node ends, even a condition: near is %s', (near, expected) => {
  const brain = rat.spawn({ near });
  const reasons = [];
  brain.onInactive = ({ name }, reason) => reasons.push(`${name} ${reason}`);
  brain.tick(1);
  expect(reasons).toEqual(expected);
});
