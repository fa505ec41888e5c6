// How the cost of a whole dungeon grows with its rooms. Each case makes 10,000 rooms in all, from seeds in a row.
import { generateDungeon } from 'foekit/dungeon';
import { measure } from 'mitata';

const SIZES = [100, 1000, 10_000];
const ROOMS_IN_ALL = 10_000;
const ROUNDS = 5;
const MOST_TIMES = 15;

function generateAll(rooms) {
  let made = 0;
  for (let seed = 1; seed <= ROOMS_IN_ALL / rooms; seed++) made += generateDungeon({ seed, rooms }).rooms.length;
  if (made !== ROOMS_IN_ALL) throw new Error(`Dungeons of ${rooms} rooms came to ${made} in all.`);
}

const samples = new Map(SIZES.map((rooms) => [rooms, []]));
for (let round = 0; round < ROUNDS; round++) {
  for (const rooms of SIZES) {
    const { p50 } = await measure(() => generateAll(rooms), { min_samples: 3, min_cpu_time: 0 });
    samples.get(rooms).push((p50 * rooms) / ROOMS_IN_ALL);
  }
}

const median = (rooms) => samples.get(rooms).toSorted((a, b) => a - b)[Math.floor(ROUNDS / 2)];
const row = (rooms) => ({
  ms: +(median(rooms) / 1e6).toFixed(1),
  'times 100': +(median(rooms) / median(100)).toFixed(1),
});
console.table(Object.fromEntries(SIZES.map((rooms) => [`${rooms} rooms`, row(rooms)])));
if (median(1000) > MOST_TIMES * median(100))
  throw new Error(`1,000 rooms took over ${MOST_TIMES} times as long as 100.`);
