// Judges the attacks of a user's game. Those cannot be staged, so they are judged from samples that were taken in real
// fights.
import { hypot, show } from '../../../core/index.js';
import { CONTACT_ATTACK, type Input, type LiveGame } from '../../../game/internal.js';
import { type HeroAbilities, inputOf } from '../../abilities.js';
import type { Remark } from '../../check/finding.js';
import { livingFoeHealth, scaledTicks } from '../../game-queries.js';
import { NO_INPUT } from '../../moves.js';
import { yieldAndCheckAbort } from '../../task.js';
import { listed, PATH_SEPARATOR, percent } from '../../text.js';
import { attacksOf } from '../attacks.js';
import { unlessStopped } from '../effort.js';
import { bareJudgement, type Judgement, TrialJudge } from '../judge.js';
import { type CheckedDodgeOptions, type JobHooks, selectAttacks } from '../options.js';
import { type DodgeAttack, type DodgeCase, type DodgeResult, isFair, isSafe, worstOf } from '../result.js';
import type { SearchSettings } from '../settings.js';
import {
  type AttackSample,
  bySoonestHit,
  MAX_CLARITY,
  nearestDistance,
  type OwnGameSurvey,
  surveyOwnGame,
} from './survey.js';
import { OwnGameTrial } from './trial.js';

/** If the user gives distances, a sample is used only if it is within this ratio of one of them, or within a tile. */
const MAX_DISTANCE_RATIO = 1.35;
/**
 * The hero is cornered if, in this many ticks at 60 a second, he can back away by less than this share of a free run.
 */
const RETREAT = { ticks: 24, share: 0.3 } as const;
/** If a foe was never seen with less than this share of its health, a later phase may have been missed. */
const LAST_PHASE = 0.25;
const NO_ATTACK_SEEN =
  'no attack was seen, so nothing was judged. In "actors", give each enemy the "telegraph" and the "attack" that it is making.';
const NEVER_BEGAN = 'its brain declares it, but it never began in any fight, so it could not be tried.';
const NEVER_FIRED =
  'it hit the hero, but was never seen to be fired, so it could not be tried. ' +
  'In "actors", list a projectile only while it is in use, and not while it waits in a pool.';
/**
 * A button is tested as a strike in this many of the nearest samples. It is released once in every `releaseEvery`
 * ticks.
 */
const STRIKE_TEST = { samples: 4, releaseEvery: 6 } as const;

export async function judgeOwnGameAttacks(
  game: LiveGame,
  given: SearchSettings,
  options: CheckedDodgeOptions,
  { signal, onCase }: JobHooks,
): Promise<Pick<DodgeResult, 'attacks' | 'notes' | 'complete'>> {
  const { abilities } = given;
  const { distances } = options;
  const survey = await surveyOwnGame(game, abilities, distances, signal);
  const declared = survey.kindInfos.flatMap((kindInfo) =>
    attacksOf(kindInfo).map(({ name }) => JSON.stringify([kindInfo.name, name])),
  );
  const known = [...new Set([...survey.begun, ...declared])]
    .sort()
    .map((key): [kind: string, name: string] => JSON.parse(key));
  if (await yieldAndCheckAbort(signal)) return { attacks: [], notes: [], complete: false };
  const names = selectAttacks(new Set(known.map(([, name]) => name)), options);
  const chosen = known.filter(([, name]) => names.has(name));
  const isNear = ({ distance }: AttackSample): boolean => {
    const asked = nearestDistance(distances, distance);
    const ratio = Math.max(asked / distance, distance / asked);
    return !options.areDistancesGiven || Math.abs(asked - distance) <= 1 || ratio <= MAX_DISTANCE_RATIO;
  };

  const strikes = abilities.attacks.filter(
    (button) => given.choices.some((choice) => choice[button]) && isStrike(game, button, survey.samples, abilities),
  );
  const choices = given.choices.filter((choice) => !strikes.some((button) => choice[button]));
  const settings = { ...given, choices };
  const attacks: DodgeAttack[] = [];
  const notes = limitationNotes(game, survey, known);
  for (const [kind, name] of chosen) {
    const all = survey.samples.filter((each) => each.kind === kind && each.progress.name === name && isNear(each));
    const hitting = all.filter(({ hitAfter }) => hitAfter !== undefined);
    // If the hero was busy, hurt or under another attack, a verdict says less about this attack. Only the clearest
    // samples are used.
    const clarity = Math.max(...(hitting.length > 0 ? hitting : all).map((each) => each.clarity));
    const usable = all.filter((each) => each.clarity >= clarity);
    const cases: DodgeCase[] = [];
    for (const distance of distances.toSorted((a, b) => a - b)) {
      if (await yieldAndCheckAbort(signal)) return { attacks, notes, complete: false };
      onCase?.({ done: attacks.length, total: chosen.length, kind, attack: name, distance });
      const here = usable.filter((each) => nearestDistance(distances, each.distance) === distance);
      const cornered = here.filter((each) => isCornered(game, each, abilities));
      for (const group of [here.filter((each) => !cornered.includes(each)), cornered]) {
        const judgements = unlessStopped(() => judgeSamples(game, group, settings));
        if (!judgements) return { attacks, notes, complete: false };
        const worst = worstOf(judgements);
        if (worst) cases.push({ distance, cornered: group === cornered, ...worst });
      }
    }
    attacks.push({ name, kind, cases });
    const wasSeen = survey.begun.has(JSON.stringify([kind, name]));
    const message = wasSeen ? caveatFor(cases, clarity, options) : NEVER_BEGAN;
    if (message) notes.push({ where: kind + PATH_SEPARATOR + name, message });
  }
  for (const kind of options.attacks ? [] : survey.unfired) {
    attacks.push({ name: kind, kind, cases: [] });
    notes.push({ where: kind + PATH_SEPARATOR + kind, message: NEVER_FIRED });
  }
  return { attacks, notes, complete: true };
}

/**
 * Whether a button harms a foe before the foe's attack lands. Striking first does not count as dodging, though parrying
 * does.
 */
function isStrike(game: LiveGame, button: string, all: readonly AttackSample[], { steering }: HeroAbilities): boolean {
  const every = Math.max(scaledTicks(game, STRIKE_TEST.releaseEvery), 2);
  const healthLeft = ({ snapshot, hitAfter = 0 }: AttackSample, held: readonly string[], pressed: Input): number => {
    game.rewind(snapshot);
    for (let tick = 1; tick < hitAfter; tick++) game.step({ ...inputOf(held), ...(tick % every > 0 && pressed) });
    return livingFoeHealth(game);
  };
  return all
    .filter(({ hitAfter }) => hitAfter)
    .sort((a, b) => a.distance - b.distance)
    .slice(0, STRIKE_TEST.samples)
    .some((each) =>
      steering.some((held) => healthLeft(each, held, { [button]: true }) < healthLeft(each, held, NO_INPUT)),
    );
}

/**
 * Judges some samples. It searches the sample that hits soonest in each phase, and any other
 * that has no quick escape. It stops at the first unfair sample, as the rest would add nothing.
 */
function judgeSamples(game: LiveGame, samples: readonly AttackSample[], settings: SearchSettings): Judgement[] {
  const soonestFirst = samples.toSorted(bySoonestHit);
  const judgements: Judgement[] = [];
  for (const [i, sample] of soonestFirst.entries()) {
    if (!judgements.every(isFair)) break;
    const isSoonest = soonestFirst.findIndex(({ phase }) => phase === sample.phase) === i;
    if (!isSoonest && hasQuickEscape(game, sample, judgements, settings)) continue;
    const measuredDistance = Math.round(sample.distance * 10) / 10;
    judgements.push({ measuredDistance, ...judgeSample(game, sample, settings) });
  }
  return judgements;
}

/**
 * Tries each known escape, begun equally long before the hit, and then holding each single input from the asked
 * reaction time. Each must work over the whole of the asked window.
 */
function hasQuickEscape(
  game: LiveGame,
  { snapshot, progress, hitAfter }: AttackSample,
  judgements: readonly Judgement[],
  { choices, reaction, window, rules }: SearchSettings,
): boolean {
  if (hitAfter === undefined) return true;
  game.rewind(snapshot);
  const trial = new OwnGameTrial(game, progress, hitAfter, rules);
  const known = judgements.map(({ hitAt, latestReaction, inputs }) => {
    const lead = Math.round(((hitAt ?? 0) - (latestReaction ?? 0)) * game.definition.ticksPerSecond);
    const moves = inputs.map(({ held, ticks }) => ({ input: inputOf(held), ticks }));
    return { wait: Math.max(hitAfter - lead, reaction), moves };
  });
  const simple = choices.slice(1).map((input) => ({ wait: reaction, moves: [{ input, ticks: Infinity }] }));
  const earlier = Array.from({ length: window }, (_, ticks) => ticks);
  return [...known, ...simple].some(({ wait, moves }) =>
    earlier.every((by) => trial.play(trial.start, [{ input: NO_INPUT, ticks: wait - by }, ...moves]) === 'clear'),
  );
}

function judgeSample(game: LiveGame, sample: AttackSample, settings: SearchSettings): Judgement {
  const { snapshot, progress, hitAfter } = sample;
  if (hitAfter === undefined) return bareJudgement('safe');
  game.rewind(snapshot);
  if (hitAfter === 0) {
    game.verifier?.relyOnPresent();
    // The replay of a user's game holds the whole fight, and so also the tick of the hit.
    return { ...bareJudgement('instant', 0), failureWitness: game.record().replay() as Judgement['witness'] };
  }
  const trial = new OwnGameTrial(game, progress, hitAfter, settings.rules);
  const idle = trial.playIdle();
  game.verifier?.relyOnPresent();
  if (!idle) return bareJudgement('safe');
  // Leaving the lookahead plays the idle ticks again, which shows whether the search's many rewinds have changed the
  // game.
  const lookahead = game.lookahead();
  lookahead.enter();
  try {
    return new TrialJudge(trial, idle, settings).judge();
  } finally {
    lookahead.leave(trial.start.snapshot);
  }
}

/** Finds out whether something is right behind the hero, by having him back away from the enemy. */
function isCornered(game: LiveGame, { snapshot, away }: AttackSample, abilities: HeroAbilities): boolean {
  const { directions, runSpeed } = abilities;
  const isSideways = game.perspective === 'side' || Math.abs(away.x) >= Math.abs(away.y);
  const control = isSideways ? directions[away.x < 0 ? 'left' : 'right'] : directions[away.y < 0 ? 'up' : 'down'];
  if (control === undefined) return false;
  game.rewind(snapshot);
  const from = game.hero;
  let [ticks, moved] = [0, 0];
  while (ticks < scaledTicks(game, RETREAT.ticks) && !game.outcome) {
    // A hit would knock the hero back, and spoil the measurement.
    if (game.step(inputOf([control])).some(({ actor }) => actor === from.id)) break;
    ticks++;
    moved = hypot(game.hero.x - from.x, game.hero.y - from.y);
  }
  const cornerLimit = (RETREAT.share * runSpeed * ticks) / game.definition.ticksPerSecond;
  return ticks >= scaledTicks(game, RETREAT.ticks / 3) && moved < cornerLimit;
}

function caveatFor(cases: readonly DodgeCase[], clarity: number, options: CheckedDodgeOptions): string | undefined {
  if (cases.length === 0)
    return options.areDistancesGiven
      ? 'it never began near any of these distances, so it could not be tried.'
      : 'something else always hit the hero before it had ended, so it could not be tried.';
  if (cases.every(isSafe)) return 'it missed a hero who stood still, each time that it was seen.';
  if (clarity === MAX_CLARITY) return undefined;
  return 'it was seen to hit only while the hero was busy, had just been hurt, or was under another attack too. That may be part of its verdict.';
}

/** Notes on what the fights never reached, and on what the user could add to the game to help. */
function limitationNotes(game: LiveGame, survey: OwnGameSurvey, known: readonly [string, string][]): Remark[] {
  const { name } = game.definition;
  const notes: Remark[] = (game.verifier?.notes ?? []).map((message) => ({ where: name, message }));
  const addNote = (where: string, message: string): number => notes.push({ where, message });
  if (known.length === 0) addNote(name, NO_ATTACK_SEEN);
  for (const [kind, share] of survey.foes) {
    const hasAttack = known.some(([attacker]) => attacker === kind);
    if (!hasAttack && known.length > 0)
      addNote(kind, 'it never began an attack. If it has any, report them as its "telegraph" and "attack".');
    else if (hasAttack && share > LAST_PHASE && share <= 1)
      addNote(
        kind,
        `no bot brought it below ${percent(share)} of its health, so the attacks of a later phase may be missing.${game.setHealth ? '' : ' Give the game a "setHealth".'}`,
      );
  }
  const stray = survey.strayHits.filter((hit) => hit !== CONTACT_ATTACK && !known.some(([, attack]) => attack === hit));
  if (stray.length > 0)
    addNote(
      name,
      `the hero was also hit by ${listed(stray.map(show))}, which no "telegraph" or "attack" announced, and which was not judged.`,
    );
  if (!game.place && known.length > 0)
    addNote(name, 'it has no "place", so each attack was tried only at the distances at which it came in play.');
  return notes;
}
