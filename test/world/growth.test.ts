import { execFileSync } from 'node:child_process';
import { beforeAll, expect, test } from 'vitest';
import { ACTIONS } from '../../bench/crowd-actions.mjs';
import { inRoot } from '../../scripts/tools.mjs';

let work;
beforeAll(() => {
  // Without the optimising compiler, what is allocated does not depend on how long the code has been running.
  const args = ['--no-opt', inRoot('test/world/count-work.mjs'), '200', '2000'];
  work = JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
}, 300_000);

test.each(Object.keys(ACTIONS))('an actor does about as much work in a crowd ten times as large: %s', (action) => {
  const [few, many] = work[action];
  expect(many.blocks / few.blocks, 'blocks of code').toBeLessThan(1.6);
  expect(many.bytes / few.bytes, 'bytes').toBeLessThan(1.6);
});
