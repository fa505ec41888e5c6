// What a tick allocates once the compiler has settled. The duel's includes its effects and projectiles.
import { recordDuels, replayer } from '../duels.mjs';
import { bytesAllocated, median } from '../harness.mjs';
import { crowd } from '../patrol/crowd.mjs';

export default async ({ quick }) => {
  const bytesOf = ({ run, count }) => median(Array.from({ length: quick ? 1 : 11 }, () => bytesAllocated(run) / count));
  return {
    rows: [
      { tick: 'one brain', bytes: bytesOf(await crowd('machine', { quick })), aim: 0 },
      { tick: 'a duel', bytes: bytesOf(replayer(await recordDuels({ quick }))), aim: 0 },
    ],
  };
};
