import { expect, test } from 'vitest';
import { tempProject } from '../support/command.ts';

const PAIR = `import { duellist, fencer } from 'foekit/bestiary';
import { scene } from 'foekit/world';
const level = \`\${'..................\\n'.repeat(8)}..@......D.....&..\\n##################\`;
export default scene({ name: 'pair', hero: fencer, otherHeroes: { '&': fencer }, cast: { D: duellist }, level });`;

test('run and playtest take a bot for each hero, and show the results of hits', () => {
  const { foekit, json, read, write } = tempProject();
  write('pair.ts', PAIR);
  const run = json('run pair.ts --bot idle+masher --seconds 30 --trace trace.jsonl --record fight.json');
  const hits = read('trace.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .filter(({ event }) => event === 'hit');
  const parried = hits.filter(({ result }) => result === 'parried');
  expect(parried[0]).toMatchObject({ actor: 3, attacker: 2, damage: 0, defence: 'guard' });
  expect(json('replay fight.json')).toMatchObject({ ok: true, hash: run.hash });

  const { stdout } = foekit('playtest pair.ts --bot idle+masher --fights 1 --seconds 30 --workers 2');
  const taken = (id) => hits.filter(({ actor }) => actor === id).length;
  expect(stdout).toMatch(
    new RegExp(`idle\\+masher +1 \\(fencer\\) +${taken(1)}\\.0 .*\\n +2 \\(fencer\\) +${taken(2)}\\.0 `),
  );
  expect(stdout).toMatch(new RegExp(`landed +parried[^]*slash +hero +[\\d.]+ +${parried.length}\\.00`));
});

test('dodge and frames name each hero, and say that he was alone', () => {
  const { foekit, write } = tempProject();
  write('pair.ts', PAIR);
  const dodge = foekit('dodge pair.ts --attack grab --distances 2 --budget 5000 --workers 2 --witnesses out');
  expect(dodge.status).toBe(0);
  expect(dodge.stdout).toMatch(
    /grab +1, open.*grab +2, open.*hero 1 \(fencer\) and hero 2 \(fencer\), each with the others out/s,
  );
  const { stdout } = foekit('frames pair.ts --attack grab --skip dodge,punish');
  expect(stdout).toMatch(/next attack +hold +reach\n.*grab against hero 1 .* 0\.80 .*grab against hero 2/s);
});
