import {
  counted,
  distinctFailures,
  type FailedFight,
  type PlaytestSettings,
  rerunCommand,
} from '../../lab/internal.js';
import { paintErrors } from '../output.js';

const MAX_FAILURES_SHOWN = 5;

/** Prints each different failure once, with its seeds. `failed` counts those that are not listed too. */
export function reportFailures(
  source: string,
  settings: Pick<PlaytestSettings, 'spawn' | 'level' | 'seconds'>,
  failures: readonly FailedFight[],
  failed: number,
): void {
  const shown = distinctFailures(failures).slice(0, MAX_FAILURES_SHOWN);
  const lines = shown.flatMap(({ first, otherSeeds }) => [
    `${paintErrors.red('error:')} seed ${first.seed}, ${first.bot} bot, tick ${first.tick}: ${first.message}`,
    ...(first.place ? [`  at ${first.place}`] : []),
    ...(otherSeeds.length > 0 ? [`  also with seed ${otherSeeds.join(', ')}`] : []),
    `  to see it: ${rerunCommand(source, settings, first)}`,
  ]);
  if (failed > 0) lines.push(`${counted(failed, 'fight')} failed. The figures are of the others.`);
  for (const line of lines) process.stderr.write(`${line}\n`);
}
