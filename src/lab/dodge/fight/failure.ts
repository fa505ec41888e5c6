// Works out what sort of failure a situation is, and words it: what happened, by which draw, and what would mend it.

import { show } from '../../../core/index.js';
import type { LiveGame, StoredReplay } from '../../../game/internal.js';
import { describeDraw } from '../../draws.js';
import { enemiesIn, groundDistance } from '../../game-queries.js';
import { inputsOf, NO_INPUT } from '../../moves.js';
import { isLevelHit } from '../../surfaces.js';
import { listed, seconds } from '../../text.js';
import { inputAt } from '../random-search.js';
import type { FightFailure } from '../result.js';
import type { SearchSettings } from '../settings.js';
import type { Harm, Stepper } from '../trial.js';
import { type Future, movesIn, observe } from './future.js';
import { JUMP } from './idling.js';
import type { Unfairness } from './situation.js';
import { isConflict, Strategy } from './strategy.js';
import { hasSameAttacker, isCalm, pathOf, type Sign } from './trial.js';

/** An attack that was seen on the way to the hit. Ticks are the trial's. */
interface SeenAttack {
  /** The last sign of it. */
  sign: Sign;
  /** As `kind › attack`. */
  readonly name: string;
  readonly begins: number;
  ends: number;
}

/** What happens in the best try. */
interface Account {
  readonly harm: Harm;
  readonly hitTick: number;
  /** The attack that began last, and those that were close enough before it to be part of the trouble. */
  readonly attacks: readonly SeenAttack[];
  readonly hasShots: boolean;
  /** Where the hero and the enemy were when the first of those attacks began. */
  readonly setting: string;
  /** The innermost state of the last attacker at the hit. */
  readonly state: string | undefined;
}

/** An attack that begins within this many seconds of the end of another is part of the same chain. */
const CHAIN_GAP = 0.75;
const MAX_DRAWS_NAMED = 2;
const NARROW_SHARE = 1 / 4;

const ADVICE: Readonly<Record<FightFailure['type'], string>> = {
  'too-fast': 'Give it a longer telegraph in this situation.',
  narrow: 'Shorten the time for which it can hit, or leave more room to pass it.',
  'look-alike': 'Give each its own telegraph or clip early enough to be read, or let one move escape both.',
  overlap: 'Let the enemies take turns, or leave a place that their attacks all miss.',
  chain: 'Leave more time between the attacks, or let one move escape them all.',
  unannounced: 'Announce the harm with a "telegraph" and an "attack", and leave a way to avoid it.',
  'no-escape': 'Leave a place that it misses, or give the hero a move that gets him through it.',
};

/**
 * Whether the fight is lost with the hero unhurt, for a reason that has nothing to do with an attack. A hero who never
 * strikes runs into any time limit, and that is no unfairness.
 */
export function isLostByRule({ futures: [future], bestTry }: Unfairness): boolean {
  const { trial, reseeds } = future;
  const { game } = trial;
  trial.play(trial.startOf(reseeds), movesIn(future, bestTry));
  if (trial.harm.type !== 'lost' || game.hero.health === 0) return false;
  if (isCalm(trial.phase)) return true;
  if (!game.staging) return false;
  const lostAt = game.tick;
  // If the fight is lost on the same tick with every enemy stopped, no enemy is to blame.
  trial.rewind(trial.startOf(reseeds));
  const parking = enemiesIn(game).map(({ id }) => ({ park: id }));
  const stepper: Stepper = { step: (input) => game.step(input, parking.splice(0)) };
  while (game.tick < lostAt && !game.outcome) trial.step(NO_INPUT, stepper);
  return game.outcome === 'lost' && game.tick === lostAt;
}

/** Whether the best try ends in a hazard or under a platform, with no enemy having threatened the hero. */
export function isHarmedByLevel({ futures: [future], bestTry }: Unfairness): boolean {
  const { trial, reseeds } = future;
  trial.play(trial.startOf(reseeds), movesIn(future, bestTry));
  const { harm, phase, game } = trial;
  return phase.signTime === undefined && harm.type === 'hit' && isLevelHit(game, harm);
}

export function describeFailure(unfairness: Unfairness, settings: SearchSettings): FightFailure<StoredReplay> {
  const { futures, bestTry, situation } = unfairness;
  const [future] = futures;
  const { trial, reseeds, onset } = future;
  const rate = trial.game.definition.ticksPerSecond;
  const { harm, hitTick, attacks, hasShots, setting, state } = accountOf(unfairness);
  const window = unfairness.isTooFast ? 0 : widestWindowIn(futures, settings);
  const type = typeOf(unfairness, window, attacks, hasShots);
  const isProven = onset !== undefined && idleHitTick(future) <= onset.tick + settings.reaction;

  const names = [...new Set(attacks.map(({ name }) => name))];
  const subject = names.length > 0 ? listed(names) : hasShots ? 'a shot' : 'harm that nothing announces';
  const verdict = isProven ? 'No escape exists' : 'No escape was found';
  const warning = hitTick - (onset?.tick ?? 0);
  const landing =
    warning === 0 ? 'It hits with no warning.' : `It hits ${seconds(warning / rate)} after its first sign.`;
  const problem = {
    'too-fast': `${verdict} from ${subject} for a hero who reacts after ${seconds(settings.reaction / rate)}. ${landing}`,
    narrow: `The widest window that was found for escaping ${subject} is ${seconds(window / rate)}, and ${seconds(settings.window / rate)} is needed.`,
    'look-alike': `${futures.length} draws of ${subject} look the same until it is too late to react. Each can be escaped, but no answer was found that escapes ${futures.length === 2 ? 'both' : 'them all'}.`,
    overlap: `${verdict} from ${subject} together.`,
    chain: `${verdict} from ${attacks.map(({ name }) => name).join(', followed by ')}.`,
    unannounced: `${verdict} from ${subject}.`,
    'no-escape': `${verdict} from ${subject}.`,
  }[type];
  const draws = [...new Set(futures.map((each) => drawsIn(each, unfairness)))].filter(Boolean);
  const time = (situation.tick + (attacks[0]?.begins ?? hitTick)) / rate;
  const sentences = [
    problem,
    `It comes ${time.toFixed(1)} s into the fight${setting}${describeMove(situation.move)}.`,
    `In the best try, ${describeHarm(harm)}${state === undefined ? '' : `, with the enemy in the state ${show(state)}`}.`,
    draws.length > 0 && `The ${draws.length > 1 ? 'draws' : 'draw'}: ${draws.join('; or ')}.`,
  ];
  return {
    type,
    attacks: names,
    proven: isProven,
    time,
    message: sentences.filter(Boolean).join(' '),
    advice: ADVICE[type],
    witness: trial.record(trial.startOf(reseeds), movesIn(future, bestTry)),
  };
}

function typeOf(
  { futures, isTooFast }: Unfairness,
  window: number,
  attacks: readonly SeenAttack[],
  hasShots: boolean,
): FightFailure['type'] {
  if (isTooFast) return 'too-fast';
  if (window > 0) return 'narrow';
  if (futures.length > 1) return 'look-alike';
  if (attacks.length === 0) return hasShots ? 'no-escape' : 'unannounced';
  const last = attacks[attacks.length - 1];
  if (attacks.some(({ sign, ends }) => !hasSameAttacker(sign, last.sign) && ends >= last.begins)) return 'overlap';
  return attacks.length > 1 ? 'chain' : 'no-escape';
}

/** The widest window, in ticks, with which the futures can be escaped after all. It is 0 if none is found. */
function widestWindowIn(futures: readonly Future[], settings: SearchSettings): number {
  const canEscape = (window: number): boolean => {
    const strategy = new Strategy({ ...settings, window });
    return futures.every((future) => !isConflict(strategy.add(future, settings.randomBudget * NARROW_SHARE)));
  };
  let [widest, tooWide] = [0, settings.window];
  for (let window = 1; window < tooWide && window > widest; window = Math.ceil((widest + tooWide) / 2)) {
    if (canEscape(window)) widest = window;
    else tooWide = window;
  }
  return widest;
}

function idleHitTick({ trial, free }: Future): number {
  return trial.play(free, []) === 'hit' ? trial.tick : Infinity;
}

function accountOf({ futures: [future], bestTry }: Unfairness): Account {
  const { trial, reseeds } = future;
  const { game } = trial;
  const inputs = inputsOf(movesIn(future, bestTry));
  const seen: (SeenAttack & { readonly setting: string; hasStruck: boolean })[] = [];
  trial.rewind(trial.startOf(reseeds));
  const firstSetting = settingIn(game, undefined);
  for (let isGoing = true; ; isGoing = trial.step(inputs[trial.tick] ?? NO_INPUT) === 'going') {
    const { tick, phase } = trial;
    for (const sign of phase.signs) {
      const { id, telegraph } = sign;
      const last = seen.findLast((each) => hasSameAttacker(each.sign, sign));
      // A blow belongs to the wind-up before it, and a wind-up that follows a blow begins another attack.
      const isSame = last && (telegraph === undefined ? !last.hasStruck || last.ends === tick - 1 : !last.hasStruck);
      const name = pathOf(sign);
      if (isSame && (telegraph === undefined || last.name === name))
        Object.assign(last, { sign, ends: tick, hasStruck: telegraph === undefined });
      else seen.push({ sign, name, begins: tick, ends: tick, hasStruck: !telegraph, setting: settingIn(game, id) });
    }
    if (!isGoing) break;
  }
  const gap = CHAIN_GAP * game.definition.ticksPerSecond;
  const attacks = seen.slice(-1);
  for (const each of seen.slice(0, -1).reverse()) if (each.ends + gap >= attacks[0].begins) attacks.unshift(each);
  const attacker = attacks.length > 0 ? game.actor(attacks[attacks.length - 1].sign.actorId) : undefined;
  return {
    harm: trial.harm,
    hitTick: trial.tick,
    attacks,
    hasShots: trial.phase.shots > 0,
    setting: attacks[0]?.setting ?? firstSetting,
    state: attacker?.brain?.states.at(-1),
  };
}

/** Such as `, with ogre at 3 of 10 health and the hero 4 tiles away`. Without an id, it speaks of the nearest enemy. */
function settingIn(game: LiveGame, id: number | undefined): string {
  const distanceTo = (enemy: LiveGame['hero']): number => groundDistance(game, enemy, game.hero);
  const [enemy] = enemiesIn(game)
    .filter((each) => (id === undefined ? !each.owner : each.id === id))
    .sort((a, b) => distanceTo(a) - distanceTo(b));
  if (!enemy) return '';
  const [health, maxHealth] = [enemy.health, enemy.maxHealth].map((value) => Number(value.toPrecision(4)));
  return `, with ${enemy.kind} at ${health} of ${maxHealth} health, and the hero ${distanceTo(enemy).toFixed(1)} tiles away`;
}

function describeMove(move: string | undefined): string {
  if (move === undefined) return '';
  return move === JUMP ? ' and in the air' : `, just after he has pressed ${show(move)}`;
}

function describeHarm({ type, name }: Harm): string {
  return {
    hit: `he is hit by ${show(name)}`,
    health: 'he loses health without a hit',
    fall: 'he falls out of the level',
    lost: 'he loses the fight',
    'struck-first': 'he strikes the enemy during its wind-up, which does not count as an escape',
    stalled: 'he only slows time, and the attack never ends',
  }[type];
}

/** Names the draw that was steered to make a future, if one was, and the last draws before the hit. */
function drawsIn(future: Future, { variations, bestTry }: Unfairness): string {
  const steered = variations.get(future.reseeds)?.steered.slice(-MAX_DRAWS_NAMED) ?? [];
  const { draws } = observe(future, (tick) => inputAt(bestTry, tick));
  const lastTick = steered.at(-1)?.tick ?? -1;
  const later = draws.filter(({ tick }) => tick > lastTick).slice(steered.length > 0 ? -1 : -MAX_DRAWS_NAMED);
  return [...steered, ...later].map(describeDraw).join(', and then ');
}
