import type { DodgeResult } from '../lab/index.js';
import type { DodgeCase } from '../lab/internal.js';
import { type Column, columns } from './columns.js';
import { paint } from './output.js';

const EASIER_ADVICE = 'Give it a longer telegraph, or less reach or speed.';

function seconds(value: number): string {
  return `${value.toFixed(2)} s`;
}

function cellOf(found: DodgeCase | undefined): string {
  if (!found) return paint.dim('–');
  const { verdict, latestReaction, rough } = found;
  const mark = rough ? '~' : '';
  if (verdict === 'safe') return paint.dim(verdict);
  if (verdict === 'escape') return paint.green(mark + seconds(latestReaction as number));
  const needed = latestReaction === null ? '' : ` (${latestReaction.toFixed(2)})`;
  return (verdict === 'unknown' ? paint.yellow : paint.red)(mark + verdict + needed);
}

function legendOf(attacks: DodgeResult['attacks'], distances: number, isOwnGame: boolean): string[] {
  return [
    attacks.some(({ cases }) => cases.length < 2 * distances) &&
      `– not tried: ${isOwnGame ? 'the attack was not seen there' : 'the level has no room, or that distance was added for another attack'}`,
    attacks.some(({ cases }) => cases.some(({ rough }) => rough)) &&
      '~ searched in coarse steps, as the exact search ran out of its --budget',
  ].filter((line) => line !== false);
}

/** A dodge analysis for people. */
export function describeDodge({ scene, settings, attacks, notes, ok }: DodgeResult): string {
  const { reaction, distances, controls } = settings;
  const isOwnGame = settings.ticksPerSecond !== undefined;
  const heads: Column[] = [['attack'], ['hero'], ...distances.map((distance): Column => [`at ${distance}`, true])];
  const rows = attacks.flatMap(({ kind, name, cases }) =>
    [false, true].map((cornered) => [
      cornered ? '' : `${kind} › ${name}`,
      cornered ? 'cornered' : 'open',
      ...distances.map((distance) =>
        cellOf(cases.find((each) => each.distance === distance && each.cornered === cornered)),
      ),
    ]),
  );
  const failures = attacks.flatMap(({ kind, name, cases }) => {
    const line = (fits: (each: DodgeCase) => boolean, problem: string, advice: string): string[] => {
      const at = new Set(cases.filter(fits).map(({ distance }) => distance));
      return at.size === 0
        ? []
        : [`${paint.red('failed:')} ${kind} › ${name} ${problem} at ${[...at].join(', ')}. ${advice}`];
    };
    return [
      ...line(({ verdict }) => verdict === 'instant' || verdict === 'none', 'cannot be escaped', EASIER_ADVICE),
      ...line(({ verdict, rough }) => verdict === 'unknown' && rough, 'most likely cannot be escaped', EASIER_ADVICE),
      ...line(
        ({ verdict, rough }) => verdict === 'unknown' && !rough,
        'has no escape that the search found',
        'Raise --budget to be sure.',
      ),
      ...(cases.length === 0
        ? [
            `${paint.red('failed:')} ${kind} › ${name} could not be tried.${isOwnGame ? '' : ' Give other --distances, or a roomier --level.'}`,
          ]
        : []),
    ];
  });
  if (!ok && attacks.length === 0) failures.push(`${paint.red('failed:')} no attack could be judged.`);
  const covered = isOwnGame ? 'every attack that was seen, in the situations that were tried,' : 'every attack';
  const verdict =
    ok && attacks.length > 0
      ? [`${paint.green('passed:')} ${covered} can be escaped after ${seconds(reaction)}.`]
      : failures;
  return [
    `${paint.bold(scene)}: the latest reaction that escapes, with ${controls.join(', ') || 'no controls'}`,
    ...(rows.length > 0
      ? [[columns(heads, rows), ...legendOf(attacks, distances.length, isOwnGame).map(paint.dim)].join('\n')]
      : []),
    [...notes.map(({ where, message }) => `${paint.yellow('warning:')} ${where}: ${message}`), ...verdict].join('\n'),
  ].join('\n\n');
}
