// The long soak: npm run test:soak -- [scene…] [--seeds 1,2,3] [--minutes 60] [--horde 100]
import assert from 'node:assert/strict';
import { parseArgs } from 'node:util';
import { scenes } from 'foekit/scenes';
import { soak } from './soak.mjs';

const TICKS_A_MINUTE = 3600;
const MB = 1e6;
/** What the heap and Rapier's memory may each gain between the second quarter of a run and the last. */
const MOST_GROWTH = 2 * MB;
const SAMPLES = 40;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seeds: { type: 'string', default: '1,2,3' },
    minutes: { type: 'string', default: '60' },
    horde: { type: 'string', default: '100' },
  },
});
const ticks = Number(values.minutes) * TICKS_A_MINUTE;
const chosen = positionals.map(
  (name) => scenes.find((scene) => scene.name === name) ?? assert.fail(`no scene ${name}`),
);

/** Memory rises and falls with each fight, so each quarter is judged by its lowest value. */
function growthIn(samples, part) {
  const least = (quarter) =>
    Math.min(...samples.filter((_, i) => i >= (quarter * SAMPLES) / 4).map((each) => each[part]));
  return least(3) - least(1);
}

async function run(scene, seed) {
  const samples = [];
  const onTick = (played) => {
    if (played < (samples.length * ticks) / SAMPLES) return;
    globalThis.gc();
    samples.push(process.memoryUsage());
  };
  const set = scene.name === 'horde' ? { count: Number(values.horde) } : {};
  const { fights, hits, save, rewind, transplant } = await soak(scene, { seed, ticks, gap: 300, set, onTick });
  const [heap, outside] = ['heapUsed', 'external'].map((part) => growthIn(samples, part));
  const restores = `${save} saves and ${rewind + transplant} snapshots restored`;
  const growth = `heap +${(heap / MB).toFixed(2)} MB, outside it +${(outside / MB).toFixed(2)} MB`;
  console.log(`${scene.name}, seed ${seed}: ${fights} fights, ${hits} hits, ${restores}, ${growth}`);
  assert(Math.max(heap, outside) < MOST_GROWTH, `${scene.name}, seed ${seed}: memory has grown`);
}

for (const seed of values.seeds.split(',').map(Number)) {
  for (const scene of chosen.length > 0 ? chosen : scenes) {
    await run(scene, seed).catch((error) => {
      console.error(error);
      process.exitCode = 1;
    });
  }
}
