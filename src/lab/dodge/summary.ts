// Words a result of `dodge` for the terminal and for the report: what failed, what was covered, and what was not.
import { againstHero, describeSoloHeroes } from '../heroes.js';
import { counted, listed, PATH_SEPARATOR, percent, seconds } from '../text.js';
import { type DodgeCase, type DodgeResult, isUnfair } from './result.js';

type AnyResult = DodgeResult<unknown>;
type AnyCase = DodgeCase<unknown>;

const TIME_ADVICE = 'Give it a longer telegraph, or less reach or speed.';
const ROOM_ADVICE = 'Give it less reach, or give the hero a move that gets him through it.';

/** The ways in which a case of the table can fail, each with what is said of its attack and what would mend it. */
const CASE_FAILURES: readonly (readonly [fits: (each: AnyCase) => boolean, problem: string, advice: string])[] = [
  [(each) => isUnfair(each) && isOnlyTooFast(each), 'cannot be escaped', TIME_ADVICE],
  [(each) => isUnfair(each) && !isOnlyTooFast(each), 'cannot be escaped, however early the hero reacts,', ROOM_ADVICE],
  [
    ({ verdict, rough }) => verdict === 'unknown' && rough,
    'has no escape that was found, and most likely has none,',
    TIME_ADVICE,
  ],
  [
    ({ verdict, rough }) => verdict === 'unknown' && !rough,
    'has no escape that the search found',
    'Raise --budget to be sure.',
  ],
  [
    ({ narrow }) => narrow,
    'has no escape that was found with a wide enough window',
    'Shorten the time for which it can hit, or leave more room to pass it.',
  ],
];

/** A hit that comes within this many seconds leaves too little time, whatever else is wrong with it. */
const HASTY_HIT = 0.3;

function isOnlyTooFast({ latestReaction, hitAt }: AnyCase): boolean {
  return latestReaction !== null || (hitAt ?? 0) < HASTY_HIT;
}

/** A sentence or two for each way in which an attack of the table has failed. */
export function tableFailures({ attacks, settings, complete }: AnyResult): string[] {
  const isOwnGame = settings.ticksPerSecond !== undefined;
  if (isOwnGame && complete && attacks.length === 0) return ['no attack could be judged.'];
  return attacks.flatMap(({ kind, name, cases, hero }) => {
    const attack = kind + PATH_SEPARATOR + name + againstHero({ hero });
    if (cases.length === 0)
      return `${attack} could not be tried.${isOwnGame ? '' : ' Give other --distances, or a roomier --level.'}`;
    return CASE_FAILURES.flatMap(([fits, problem, advice]) => {
      const distances = new Set(cases.filter(fits).map(({ distance }) => distance));
      return distances.size === 0 ? [] : `${attack} ${problem} at ${[...distances].join(', ')}. ${advice}`;
    });
  });
}

/** Two sentences, which say what the run has covered and what it has not. */
export function describeDodgeCoverage({ attacks, realFight, settings, complete }: AnyResult): string {
  const tried = attacks.filter(({ cases }) => cases.length > 0);
  const cases = tried.flatMap((attack) => attack.cases).length;
  const names = new Set(tried.map(({ kind, name }) => kind + PATH_SEPARATOR + name));
  const covered = [`${counted(names.size, 'attack')} alone, in ${counted(cases, 'case')}`];
  const missed = complete ? [] : ['all that was left when the run was stopped'];
  if (!realFight) missed.push('the real fight, with its chains, overlaps, late timers and rare draws');
  else if (realFight.situations === 0) missed.push('the real fight, in which no attack could be judged');
  else {
    const { situations, futures, lowestHealth, outcomesLeft, failures } = realFight;
    const span = `${Math.floor(realFight.seconds)} s`;
    covered.push(
      `${counted(situations, 'situation')} of the real fight in ${counted(futures, 'future')}, over its first ${span} and down to ${percent(lowestHealth)} of an enemy's health`,
    );
    const unseen = [...names].filter((name) => !realFight.attacks.includes(name));
    missed.push(`the fight after ${span}`, 'other places and orders of attacks than those that came up');
    if (unseen.length > 0) missed.push(`${listed(unseen)} in the real fight`);
    if (outcomesLeft > 0) missed.push(`${counted(outcomesLeft, 'outcome')} of random draws`);
    if (realFight.isLayoutSeeded) missed.push(`the layouts of other seeds than ${settings.seed}`);
    if (failures.length > 0) missed.push('what comes after a failure');
  }
  if (settings.heroes) {
    covered.push(describeSoloHeroes(settings.heroes));
    missed.push('the heroes together, as when an attack on one catches another');
  }
  if (settings.ticksPerSecond !== undefined) missed.push('attacks that never came in play');
  return `Covered: ${covered.join('; ')}. Not covered: ${missed.join('; ')}.`;
}

/** What a run that passes has shown. */
export function describePass({ attacks, realFight, settings }: AnyResult): string {
  if (attacks.length === 0 && !realFight?.situations) return 'there was nothing to dodge.';
  const what = realFight?.situations ? 'every attack and situation' : 'every single attack';
  return `${what} that was tried can be escaped after ${seconds(settings.reaction)}, with a window of ${seconds(settings.minWindow)} or more.`;
}
