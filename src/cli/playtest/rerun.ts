import type { FailedFight, PlaytestSettings } from '../../lab/index.js';
import { assignments, counted, paintErrors } from './words.js';

type Fight = Pick<FailedFight, 'bot' | 'seed' | 'set'>;
type Shared = Pick<PlaytestSettings, 'spawn' | 'level' | 'seconds'>;

const MOST_KINDS_SHOWN = 5;

/** The command that plays one fight of a playtest again. `source` is the scene as it was given. */
export function rerunCommand(source: string, { spawn, level, seconds }: Shared, { bot, seed, set }: Fight): string {
  const words = [
    ...['foekit', 'run', source, '--bot', bot, '--seed', String(seed)],
    ...assignments(set).flatMap((pair) => ['--set', pair]),
    ...assignments(spawn).flatMap((pair) => ['--spawn', pair]),
    ...(level === null ? [] : ['--level', level]),
    ...['--seconds', String(seconds)],
  ];
  return words.map((word) => (/^[\w.,:=@/+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ');
}

/** Prints each different failure once, with its seeds. `failed` counts those that are not listed too. */
export function reportFailures(
  source: string,
  settings: Shared,
  failures: readonly FailedFight[],
  failed: number,
): void {
  const alike = new Map<string, FailedFight[]>();
  for (const failure of failures) alike.set(failure.message, [...(alike.get(failure.message) ?? []), failure]);
  const lines = [...alike.values()].slice(0, MOST_KINDS_SHOWN).flatMap((fights) => {
    const [first] = fights;
    const seeds = [...new Set(fights.map(({ seed }) => seed))].filter((seed) => seed !== first.seed);
    return [
      `${paintErrors.red('error:')} seed ${first.seed}, ${first.bot} bot, tick ${first.tick}: ${first.message}`,
      ...(first.place ? [`  at ${first.place}`] : []),
      ...(seeds.length > 0 ? [`  also with seed ${seeds.join(', ')}`] : []),
      `  to see it: ${rerunCommand(source, settings, first)}`,
    ];
  });
  if (failed > 0) lines.push(`${counted(failed, 'fight')} failed. The figures are of the others.`);
  for (const line of lines) process.stderr.write(`${line}\n`);
}
