// How the cost of a whole dungeon grows with its rooms. Each case makes as many rooms in all, from seeds in a row.
import { generateDungeon } from 'foekit/dungeon';
import { expectSame, interleaved } from '../harness.mjs';

const MOST_TIMES = 15;

export default ({ quick }) => {
  const sizes = quick ? [100, 1000] : [100, 1000, 10_000];
  const inAll = sizes.at(-1);
  const cases = sizes.map((rooms) => ({
    count: inAll / rooms,
    run() {
      let made = 0;
      for (let seed = 1; seed <= inAll / rooms; seed++) made += generateDungeon({ seed, rooms }).rooms.length;
      expectSame('Rooms are missing', ['the options', inAll], [`dungeons of ${rooms}`, made]);
    },
  }));
  const times = interleaved(cases, { quick, rounds: 9 });
  if (!quick && times[1] > MOST_TIMES * times[0])
    throw new Error(`1,000 rooms took over ${MOST_TIMES} times as long as 100.`);
  return { rows: sizes.map((rooms, i) => ({ rooms, ms: times[i] / 1e6, 'times 100 rooms': times[i] / times[0] })) };
};
