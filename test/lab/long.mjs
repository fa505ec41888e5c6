// The comparisons of the bots that take too long for the quick suite.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { inRoot } from '../../scripts/tools.mjs';

function playtest(line) {
  const words = [inRoot('dist/cli/main.js'), 'playtest', ...line.split(' '), '--json'];
  const { bots } = JSON.parse(execFileSync(process.execPath, words, { encoding: 'utf8' }));
  for (const { name, wins, fights, interval, hitsTaken } of bots)
    console.log(
      `${line.split(' ')[0]}, ${name}: ${wins} of ${fights} (${interval.map((end) => end.toFixed(3)).join(' to ')}), ${hitsTaken.toFixed(1)} hits`,
    );
  return bots;
}

const [novice, average, expert] = playtest('duel --set huntress.health=20 --bot novice,average,expert --fights 300');
assert(novice.interval[1] < average.interval[0] && average.interval[1] < expert.interval[0], 'the intervals overlap');
assert(expert.winRate >= 0.85, 'the expert wins too few duels');
for (const scene of ['patrol', 'archer'])
  assert(playtest(`${scene} --bot expert --fights 40`)[0].interval[0] > 0.5, `the expert loses too often in ${scene}`);
