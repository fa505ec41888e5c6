// Checks the generator's rules on seeds 1 to N: `npm run test:dungeons -- [grid|physics] [N]`.
import { generateDungeon } from 'foekit/dungeon';
import { loadPhysics, physicsScatter } from 'foekit/physics';
import { brokenRules } from './rules.mjs';

const [way = 'grid', count = '100000'] = process.argv.slice(2);
if (!['grid', 'physics'].includes(way) || !/^[1-9]\d*$/.test(count))
  throw new Error('Give "grid" or "physics", and then a number of seeds.');
if (way === 'physics') await loadPhysics();

let failed = 0;
for (let seed = 1; seed <= Number(count); seed++) {
  const broken = brokenRules(generateDungeon({ seed, scatter: way === 'physics' ? physicsScatter : undefined }));
  if (broken.length === 0) continue;
  failed++;
  console.error(`Seed ${seed} breaks: ${broken.join('; ')}.`);
}
console.log(`${failed} of ${count} dungeons broke a rule, with the ${way} scatter.`);
if (failed > 0) process.exitCode = 1;
