// Builds the shell commands that reports and tables offer for playing a fight again.
import type { FailedFight, PlaytestSettings } from '../playtest/result.js';
import { assignments } from '../text.js';

type FightToReplay = Pick<FailedFight, 'seed' | 'set'> & { readonly bot?: string };
type SharedSettings = Pick<PlaytestSettings, 'spawn' | 'level'>;

type RunSettings = Pick<PlaytestSettings, 'spawn' | 'level' | 'seconds'>;

/** The command that plays one fight of a playtest again. `source` is the scene as it was given. */
export function rerunCommand(source: string, settings: RunSettings, fight: FightToReplay): string {
  return commandOf('run', source, ...flagsOf(settings, fight), '--seconds', String(settings.seconds));
}

/** The command that shows one fight in the playground. */
export function watchCommand(source: string, settings: SharedSettings, fight: FightToReplay): string {
  return commandOf('play', source, ...flagsOf(settings, fight));
}

export function commandOf(...words: readonly string[]): string {
  return ['foekit', ...words].map(shellQuote).join(' ');
}

/** Quotes a word for a POSIX shell, if it needs quotes. */
export function shellQuote(word: string): string {
  return /^[\w.,:=@/+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function flagsOf({ spawn, level }: SharedSettings, { bot, seed, set }: FightToReplay): string[] {
  return [
    ...(bot === undefined ? [] : ['--bot', bot]),
    ...['--seed', String(seed)],
    ...assignments(set).flatMap((pair) => ['--set', pair]),
    ...assignments(spawn).flatMap((pair) => ['--spawn', pair]),
    ...(level === null ? [] : ['--level', level]),
  ];
}
