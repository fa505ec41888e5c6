// In a game of the user's own, attacks cannot be set up. They are judged as they were seen in real fights.
import { hypot, show } from '../../core/index.js';
import { CONTACT_ATTACK, type Input, isFoe, type LiveGame } from '../../game/internal.js';
import { type HeroAbilities, inputOf } from '../abilities.js';
import { type Remark, SEPARATOR } from '../check/finding.js';
import { isStopped } from '../task.js';
import { scaledTicks } from '../ticks.js';
import { listed, percent } from '../words.js';
import { attacksOf } from './attacks.js';
import { NO_INPUT } from './bout.js';
import { isFair, isSafe, worstOf } from './cases.js';
import { type Judgement, judgeBout, NOTHING, play, type Terms, waitingIn } from './judge.js';
import { chosenFrom, type DodgeOptions } from './options.js';
import { PlayedBout } from './played-bout.js';
import type { DodgeAttack, DodgeCase, DodgeResult } from './result.js';
import { bySoonestHit, CLEAR, nearestOf, type Situation, type Survey, survey } from './situations.js';

/** Where distances are asked for, a situation is used only if it is within this ratio of one, or within a tile. */
const NEAR_ENOUGH = 1.35;
/** He is cornered if, in this many ticks at 60 a second, he can back away less than this share of what he could run. */
const BACKING = { ticks: 24, share: 0.3 } as const;
/** If a foe was never seen with less than this share of its health, a later phase may have been missed. */
const LAST_PHASE = 0.25;
const NEVER_FIRED =
  'it hit the hero, but was never seen to be fired, so it could not be tried. ' +
  'In "actors", list a projectile only while it is in use, and not while it waits in a pool.';
/** A button is tried as a strike in this many of the nearest situations, and let go on one tick in so many. */
const STRIKING = { situations: 4, releaseEvery: 6 } as const;

/** It also returns the terms that it used, which lack any button that has proved to be an attack. */
export async function judgePlayedAttacks(
  game: LiveGame,
  abilities: HeroAbilities,
  given: Terms,
  distances: readonly number[],
  options: DodgeOptions,
): Promise<Pick<DodgeResult, 'attacks' | 'notes' | 'complete'> & { terms?: Terms }> {
  const seen = await survey(game, abilities, distances, options.signal);
  const declared = seen.subjects.flatMap((subject) =>
    attacksOf(subject).map(({ name }) => JSON.stringify([subject.name, name])),
  );
  const known = [...new Set([...seen.begun, ...declared])]
    .sort()
    .map((key): [kind: string, name: string] => JSON.parse(key));
  if (await isStopped(options.signal)) return { attacks: [], notes: [], complete: false };
  const names = chosenFrom(new Set(known.map(([, name]) => name)), options);
  const chosen = known.filter(([, name]) => names.has(name));
  const isNear = ({ distance }: Situation): boolean => {
    const asked = nearestOf(distances, distance);
    return (
      !options.distances ||
      Math.abs(asked - distance) <= 1 ||
      Math.max(asked / distance, distance / asked) <= NEAR_ENOUGH
    );
  };

  const strikes = abilities.attacks.filter(
    (button) => given.chords.some((chord) => chord[button]) && isStrike(game, button, seen.situations, abilities),
  );
  const terms = { ...given, chords: given.chords.filter((chord) => !strikes.some((button) => chord[button])) };
  const attacks: DodgeAttack[] = [];
  const notes = limitsOf(game, seen, known);
  for (const [kind, name] of chosen) {
    const all = seen.situations.filter((each) => each.kind === kind && each.course.name === name && isNear(each));
    const hitting = all.filter(({ hitAfter }) => hitAfter !== undefined);
    // Where the hero was busy, hurt or under another attack, a verdict says less about this attack. Such moments are the last resort.
    const clarity = Math.max(...(hitting.length > 0 ? hitting : all).map((each) => each.clarity));
    const usable = all.filter((each) => each.clarity >= clarity);
    const cases: DodgeCase[] = [];
    for (const distance of distances.toSorted((a, b) => a - b)) {
      if (await isStopped(options.signal)) return { attacks, notes, terms, complete: false };
      options.onProgress?.({ done: attacks.length, total: chosen.length, kind, attack: name, distance });
      const here = usable.filter((each) => nearestOf(distances, each.distance) === distance);
      const cornered = here.filter((each) => isCornered(game, each, abilities));
      for (const group of [here.filter((each) => !cornered.includes(each)), cornered]) {
        const worst = worstIn(game, group, terms);
        if (worst) cases.push({ distance, cornered: group === cornered, ...worst });
      }
    }
    attacks.push({ name, kind, cases });
    const message = doubtAbout(cases, clarity, seen.begun.has(JSON.stringify([kind, name])), options);
    if (message) notes.push({ where: kind + SEPARATOR + name, message });
  }
  for (const kind of options.attacks ? [] : seen.unfired) {
    attacks.push({ name: kind, kind, cases: [] });
    notes.push({ where: kind + SEPARATOR + kind, message: NEVER_FIRED });
  }
  return { attacks, notes, terms, complete: true };
}

/** Whether a button harms a foe before the foe's attack lands. To strike first is not to dodge, but to parry is. */
function isStrike(game: LiveGame, button: string, all: readonly Situation[], { steering }: HeroAbilities): boolean {
  const every = Math.max(scaledTicks(game, STRIKING.releaseEvery), 2);
  const healthLeft = ({ snapshot, hitAfter = 0 }: Situation, held: readonly string[], pressed: Input): number => {
    game.rewind(snapshot);
    for (let tick = 1; tick < hitAfter; tick++) game.step({ ...inputOf(held), ...(tick % every > 0 && pressed) });
    return game.actors.filter(isFoe).reduce((sum, { health }) => sum + health, 0);
  };
  return all
    .filter(({ hitAfter }) => hitAfter)
    .sort((a, b) => a.distance - b.distance)
    .slice(0, STRIKING.situations)
    .some((each) =>
      steering.some((held) => healthLeft(each, held, { [button]: true }) < healthLeft(each, held, NO_INPUT)),
    );
}

/**
 * Judges the situation that hits soonest in each phase, and any other in which the escapes found so far do not work. Once
 * one is unfair, the rest would add nothing.
 */
function worstIn(game: LiveGame, situations: readonly Situation[], terms: Terms): Judgement | undefined {
  const soonestFirst = situations.toSorted(bySoonestHit);
  const judgements: Judgement[] = [];
  for (const [i, situation] of soonestFirst.entries()) {
    if (!judgements.every(isFair)) break;
    const isSoonest = soonestFirst.findIndex(({ phase }) => phase === situation.phase) === i;
    if (!isSoonest && isEscapedAlike(game, situation, judgements, terms)) continue;
    judgements.push({ measuredDistance: Math.round(situation.distance * 10) / 10, ...judge(game, situation, terms) });
  }
  return worstOf(judgements);
}

/** A quick test: it tries each known escape, as long before the hit as it was begun, and then each chord at the asked reaction. */
function isEscapedAlike(
  game: LiveGame,
  { snapshot, course, hitAfter }: Situation,
  judgements: readonly Judgement[],
  { chords, reaction }: Terms,
): boolean {
  if (hitAfter === undefined) return true;
  game.rewind(snapshot);
  const bout = new PlayedBout(game, course, hitAfter);
  const known = judgements.map(({ hitAt, latestReaction, inputs }) => {
    const lead = Math.round(((hitAt ?? 0) - (latestReaction ?? 0)) * game.definition.ticksPerSecond);
    const moves = inputs.map(({ held, ticks }) => ({ input: inputOf(held), ticks }));
    return [{ input: NO_INPUT, ticks: Math.max(hitAfter - lead, reaction) }, ...moves];
  });
  const simple = chords.slice(1).map((input) => [
    { input: NO_INPUT, ticks: reaction },
    { input, ticks: Infinity },
  ]);
  return [...known, ...simple].some((moves) => play(bout, bout.start, moves) === 'clear');
}

function judge(game: LiveGame, { snapshot, course, hitAfter }: Situation, terms: Terms): Judgement {
  if (hitAfter === undefined) return { ...NOTHING, verdict: 'safe' };
  game.rewind(snapshot);
  if (hitAfter === 0) {
    game.verifier?.relyOnPresent();
    return { ...NOTHING, verdict: 'instant', hitAt: 0 };
  }
  const bout = new PlayedBout(game, course, hitAfter);
  const waits = waitingIn(bout);
  game.verifier?.relyOnPresent();
  if (!waits) return { ...NOTHING, verdict: 'safe' };
  // Leaving the lookahead plays the wait again, which shows whether the search's many rewinds have left a trace.
  const lookahead = game.lookahead();
  lookahead.enter();
  try {
    return judgeBout(bout, waits, terms);
  } finally {
    lookahead.leave(bout.start.snapshot);
  }
}

/** Finds out by trying whether something is right behind the hero. */
function isCornered(game: LiveGame, { snapshot, away }: Situation, { directions, runSpeed }: HeroAbilities): boolean {
  const isSideways = game.perspective === 'side' || Math.abs(away.x) >= Math.abs(away.y);
  const control = isSideways ? directions[away.x < 0 ? 'left' : 'right'] : directions[away.y < 0 ? 'up' : 'down'];
  if (control === undefined) return false;
  game.rewind(snapshot);
  const from = game.hero;
  let [ticks, moved] = [0, 0];
  while (ticks < scaledTicks(game, BACKING.ticks) && !game.outcome) {
    // A hit would knock him about.
    if (game.step(inputOf([control])).some(({ actor }) => actor === from.id)) break;
    ticks++;
    moved = hypot(game.hero.x - from.x, game.hero.y - from.y);
  }
  return (
    ticks >= scaledTicks(game, BACKING.ticks / 3) &&
    moved < (BACKING.share * runSpeed * ticks) / game.definition.ticksPerSecond
  );
}

function doubtAbout(
  cases: readonly DodgeCase[],
  clarity: number,
  wasSeen: boolean,
  options: DodgeOptions,
): string | undefined {
  if (!wasSeen) return 'its brain declares it, but it never began in any fight, so it could not be tried.';
  if (cases.length === 0)
    return options.distances
      ? 'it never began near any of these distances, so it could not be tried.'
      : 'something else always hit the hero before it had ended, so it could not be tried.';
  if (cases.every(isSafe)) return 'it missed a hero who stood still, each time that it was seen.';
  if (clarity === CLEAR) return undefined;
  return 'it was seen to hit only while the hero was busy, had just been hurt, or was under another attack too. That may be part of its verdict.';
}

/** What the fights did not come to, and what would help. */
function limitsOf(game: LiveGame, { foes, strayHits }: Survey, known: readonly [string, string][]): Remark[] {
  const { name } = game.definition;
  const notes: Remark[] = (game.verifier?.notes ?? []).map((message) => ({ where: name, message }));
  const say = (where: string, message: string): number => notes.push({ where, message });
  if (known.length === 0)
    say(
      name,
      'no attack was seen, so nothing was judged. In "actors", give each enemy the "telegraph" and the "attack" that it is making.',
    );
  for (const [kind, share] of foes) {
    const hasAttack = known.some(([attacker]) => attacker === kind);
    if (!hasAttack && known.length > 0)
      say(kind, 'it never began an attack. If it has any, report them as its "telegraph" and "attack".');
    else if (hasAttack && share > LAST_PHASE && share <= 1)
      say(
        kind,
        `no bot brought it below ${percent(share)} of its health, so the attacks of a later phase may be missing.${game.setHealth ? '' : ' Give the game a "setHealth".'}`,
      );
  }
  const stray = strayHits.filter((hit) => hit !== CONTACT_ATTACK && !known.some(([, attack]) => attack === hit));
  if (stray.length > 0)
    say(
      name,
      `the hero was also hit by ${listed(stray.map(show))}, which no "telegraph" or "attack" announced, and which was not judged.`,
    );
  if (!game.place && known.length > 0)
    say(name, 'it has no "place", so each attack was tried only at the distances at which it came in play.');
  return notes;
}
