// The whole `playtest` command, start-up included, on one thread and on two.
import { execFileSync } from 'node:child_process';
import { inRoot } from '../../scripts/tools.mjs';
import { expectSame, median, timed } from '../harness.mjs';

export default ({ quick }) => {
  const fights = quick ? 4 : 2000;
  const playtest = (workers) => {
    const args = `playtest duel --bot random --json --fights ${fights} --workers ${workers}`.split(' ');
    return timed(() => JSON.parse(execFileSync(process.execPath, [inRoot('dist/cli/main.js'), ...args])));
  };
  const rounds = Array.from({ length: quick ? 1 : 3 }, () => [playtest(1), playtest(2)]);
  for (const [[, one], [, two]] of rounds) expectSame('The results differ', ['one worker', one], ['two', two]);
  const [one, two] = [0, 1].map((i) => (fights * 1e9) / median(rounds.map((round) => round[i][0])));
  return { rows: [{ 'fights a second, one worker': one, two, times: two / one, aim: 1.7 }] };
};
