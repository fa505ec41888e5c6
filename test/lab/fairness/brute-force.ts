// Random small bosses, and an exhaustive solver for them that shares no code with the lab. The hero has one button and
// cannot walk, so his whole state is the number of ticks since he pressed it. The solver works on that model, and
// `brute-force.test.ts` checks the model against the world.
import type { Scene } from 'foekit/world';
import { blow, bossOf, dodging, heroOf, integers, machineOf, REACTION, room, wait, windUp } from './support.ts';

/** The hitboxes. Each is as wide as the room. */
type Height = 'low' | 'high' | 'everywhere';

/** One way in which an attack can end. All lengths are in ticks. */
export interface Ending {
  /** The part of the wind-up that shows which ending it is. It may be 0. */
  readonly lean: number;
  readonly height: Height;
  readonly active: number;
}

export interface SmallAttack {
  /** The pause before the wind-up. */
  readonly rest: number;
  /** The part of the wind-up that is the same for each ending. */
  readonly tell: number;
  /** One ending, or two that are equally likely. */
  readonly endings: readonly Ending[];
}

/** A boss that repeats a cycle of attacks, of which at most one has two endings. */
export interface SmallBoss {
  /** A roll protects for `ticks`, and leaves the hero open for `recovery`. */
  readonly hero:
    | { readonly move: 'jump' }
    | { readonly move: 'roll'; readonly ticks: number; readonly recovery: number };
  readonly attacks: readonly SmallAttack[];
}

export interface Solution {
  /** Whether some inputs keep the hero unhurt through a cycle, whichever ending is drawn. */
  readonly canSurvive: boolean;
  /** The most consecutive ticks on which one whole plan for the cycle can begin and still work. It is at most `MAX_WINDOW`. */
  readonly window: number;
  /** The same for each attack by itself, for a hero who is at rest when its wind-up begins. */
  readonly windowsAlone: readonly number[];
  /** For each ending, the ticks of the fight on which the widest plan presses the button, at its earliest timing. */
  readonly presses: readonly (readonly number[])[];
}

/** A window of this many ticks stands for any that is wider, as when the hero need do nothing. */
export const MAX_WINDOW = 60;
const JUMP_SPEED = 18;
const GRAVITY = 49;
/** A jump takes 45 ticks, and the hero needs one more to notice that he has landed. */
const JUMP_TICKS = 46;

/**
 * Makes a boss with one to three attacks. The cycle's rest and first wind-up are so long that nothing which the hero did
 * before he noticed that wind-up matters.
 */
export function randomBoss(seed: number): SmallBoss {
  const random = integers(seed);
  const hero: SmallBoss['hero'] =
    random(0, 1) === 0 ? { move: 'jump' } : { move: 'roll', ticks: random(10, 24), recovery: random(10, 50) };
  const ending = (lean: number): Ending =>
    hero.move === 'roll'
      ? { lean, height: 'everywhere', active: random(1, random(0, 3) === 0 ? hero.ticks + 1 : hero.ticks - 4) }
      : { lean, height: random(0, 2) === 0 ? 'high' : 'low', active: random(2, random(0, 3) === 0 ? 38 : 14) };
  const count = random(1, 3);
  const branching = random(0, 1) === 0 ? random(0, count - 1) : -1;
  const attacks = Array.from({ length: count }, (_, i): SmallAttack => {
    const lean = random(0, 3) === 0 ? 0 : random(6, 36);
    const endings = i === branching ? [ending(lean), ending(lean + random(0, 1) * random(1, 20))] : [ending(0)];
    return i === 0
      ? { rest: 90, tell: random(120, 130), endings }
      : { rest: random(1, 6), tell: random(20, 34), endings };
  });
  return { hero, attacks };
}

/** The boss as a scene. The hero's only control is `act`. Attack i is called `attack<i>`. */
export function sceneOf({ hero, attacks }: SmallBoss): Scene {
  const states = {};
  for (const [i, { rest, tell, endings }] of attacks.entries()) {
    const name = `attack${i}`;
    const pick = {};
    states[`rest${i}`] = wait(rest, `tell${i}`);
    states[`tell${i}`] = { telegraph: name, after: { seconds: tell / 60, pick } };
    for (const [e, { lean, height, active }] of endings.entries()) {
      pick[lean > 0 ? `lean${i}_${e}` : `blow${i}_${e}`] = 1;
      if (lean > 0) states[`lean${i}_${e}`] = windUp(name, `blow${i}_${e}`, lean);
      states[`blow${i}_${e}`] = blow(name, height, active, `rest${(i + 1) % attacks.length}`);
    }
  }
  const moves =
    hero.move === 'roll'
      ? { act: wait(hero.ticks, 'open', { during: dodging }), open: wait(hero.recovery, 'ready') }
      : {
          act: {
            enter: ({ body }) => body.move(0, -JUMP_SPEED),
            when: { if: ({ body }) => body.onFloor, to: 'ready' },
          },
        };
  const ready = { when: { if: ({ body }) => body.held('act'), to: 'act' } };
  return room('small-boss', heroOf({ ready, ...moves }, ['act']), [bossOf(machineOf(states))]);
}

/** The open hitbox on each tick of the first cycle, if the attack with two endings takes the one with this index. */
export function hazardsOf({ attacks }: SmallBoss, ending: number): (Height | undefined)[] {
  return attacks.flatMap(({ rest, tell, endings }) => {
    const { lean, height, active } = endings[ending] ?? endings[0];
    return [...Array(rest + tell + lean).fill(undefined), ...Array(active).fill(height)];
  });
}

/** The hero's phase after a tick. It is 0 while he is ready, and 1 on the tick when his move begins. */
export function nextPhase(hero: SmallBoss['hero'], phase: number, isPressed: boolean): number {
  if (phase === 0) return isPressed ? 1 : 0;
  return phase + 1 === (hero.move === 'roll' ? hero.ticks + hero.recovery + 1 : JUMP_TICKS) ? 0 : phase + 1;
}

export function isHit(hero: SmallBoss['hero'], phase: number, hazard: Height | undefined): boolean {
  if (hazard === undefined) return false;
  if (hero.move === 'roll') return phase === 0 || phase > hero.ticks;
  // A hitbox touches the hero anywhere along the move that he made in the tick. He is 1.8 tiles tall.
  const feet = [phase - 1, phase].map((ticks) =>
    Math.max(JUMP_SPEED * (ticks / 60) - (GRAVITY / 2) * (ticks / 60) ** 2, 0),
  );
  return hazard === 'everywhere' || (hazard === 'low' ? Math.min(...feet) < 1 : Math.max(...feet) + 1.8 > 2);
}

type Search = (tick: number, phase: number) => number[][] | undefined;

/**
 * Tries every input on every tick, for a plan that also works when it is played up to `window - 1` ticks late. It returns
 * the presses for each ending. The hero does nothing until `reaction` ticks after the first wind-up begins, and does the same
 * for both endings until `reaction` ticks after they begin to differ. He knows the boss's cycle by heart.
 */
function findPlan(boss: SmallBoss, window: number, reaction: number): number[][] | undefined {
  const { hero, attacks } = boss;
  const branching = attacks.findIndex(({ endings }) => endings.length > 1);
  const timelines = (branching < 0 ? [0] : [0, 1]).map((ending) => hazardsOf(boss, ending));
  const { rest, tell } = attacks[branching] ?? { rest: Infinity, tell: 0 };
  const differsAt = hazardsOf({ hero, attacks: attacks.slice(0, Math.max(branching, 0)) }, 0).length + rest + tell;
  const end = Math.max(...timelines.map(({ length }) => length));
  // For each ending and tick, the hitboxes that the plan's tick can meet when the plan is played late.
  const met = timelines.map((hazards) => hazards.map((_, tick) => [...new Set(hazards.slice(tick, tick + window))]));

  /** Makes a search for a hero who cannot tell the `possible` endings apart. It takes his phase after the tick before. */
  const searchFor = (possible: readonly number[]): Search => {
    const failed = Array.from({ length: end }, () => new Set<number>());
    const apart = possible.length > 1 ? possible.map((ending) => searchFor([ending])) : undefined;
    const search: Search = (tick, phase) => {
      if (tick >= end) return possible.map(() => []);
      if (failed[tick].has(phase)) return undefined;
      if (apart && tick > differsAt + reaction) {
        const plans = apart.map((each) => each(tick, phase)?.[0]);
        return plans.every(Boolean) ? plans : undefined;
      }
      for (const isPressed of phase === 0 && tick > attacks[0].rest + reaction ? [false, true] : [false]) {
        const next = nextPhase(hero, phase, isPressed);
        const isHurt = possible.some((ending) => met[ending][tick]?.some((hazard) => isHit(hero, next, hazard)));
        const plans = isHurt ? undefined : search(tick + 1, next);
        if (plans) return isPressed ? plans.map((presses) => [tick, ...presses]) : plans;
      }
      failed[tick].add(phase);
      return undefined;
    };
    return search;
  };
  return searchFor([...timelines.keys()])(1, 0);
}

/** A plan for one window also works for any narrower one, so the widest can be found by bisection. */
function widestPlan(boss: SmallBoss, reaction: number): Pick<Solution, 'window' | 'presses'> {
  let best = { window: 0, presses: [] };
  for (let tooWide = MAX_WINDOW + 1; tooWide - best.window > 1; ) {
    const window = Math.floor((best.window + tooWide) / 2);
    const presses = findPlan(boss, window, reaction);
    if (presses) best = { window, presses };
    else tooWide = window;
  }
  return best;
}

/** `reaction` is in ticks. */
export function solve(boss: SmallBoss, reaction = REACTION): Solution {
  const { window, presses } = widestPlan(boss, reaction);
  const windowsAlone = boss.attacks.map((attack) => widestPlan({ ...boss, attacks: [attack] }, reaction).window);
  return { canSurvive: window > 0, window, windowsAlone, presses };
}
