// Prints the work of each of the benchmark's crowd actions, for each actor, at the sizes that are given as arguments. The work
// is counted and not timed: it is the blocks of code that run, and the bytes that are allocated, which show any copying.
import { Session } from 'node:inspector/promises';
import { bytesAllocated } from '../../bench/harness.mjs';

const session = new Session();
session.connect();
await session.post('Profiler.enable');
await session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
// V8 counts blocks only in code that is loaded after this point.
const { ACTIONS, crowdThat } = await import('../../bench/crowd-actions.mjs');

async function blocksSinceLastCall() {
  const { result } = await session.post('Profiler.takePreciseCoverage');
  const ranges = result.flatMap(({ functions }) => functions.flatMap((each) => each.ranges));
  return ranges.reduce((sum, { count }) => sum + count, 0);
}

const work = {};
for (const action of Object.keys(ACTIONS)) {
  work[action] = [];
  for (const size of process.argv.slice(2).map(Number)) {
    const play = await crowdThat(action, size, 2);
    await blocksSinceLastCall();
    const bytes = bytesAllocated(play) / size;
    work[action].push({ bytes, blocks: (await blocksSinceLastCall()) / size });
  }
}
console.log(JSON.stringify(work));
