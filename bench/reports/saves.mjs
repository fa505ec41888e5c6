// What the two ways of keeping a duel cost, beside its tick.
import { recordDuels, replayer } from '../duels.mjs';
import { interleaved } from '../harness.mjs';

export default async ({ quick }) => {
  const fights = await recordDuels({ quick });
  const ticks = replayer(fights);
  const snapshots = fights.map(({ world }) => world.snapshot());
  const repeated = (name, passes, work) => ({
    name,
    count: passes * fights.length,
    run() {
      for (let pass = 0; pass < passes; pass++) fights.forEach(work);
    },
  });
  const cases = [
    { ...ticks, name: 'a whole duel tick' },
    repeated('a snapshot and a rewind', 500, ({ world }, i) => world.rewind(world.snapshot(snapshots[i]))),
    repeated('a save, through JSON and back', 5, ({ world }) => JSON.parse(JSON.stringify(world.save()))),
  ];
  const times = interleaved(cases, { quick, rounds: 11, afterRound: ticks.outcome });
  return {
    rows: cases.map(({ name }, i) => ({ work: name, µs: times[i] / 1000, 'times a tick': times[i] / times[0] })),
  };
};
