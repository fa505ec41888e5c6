// What the hero does in a calm. Players stand, walk about and jump, and an enemy may answer each differently.
import type { RandomStream } from '../../../core/index.js';
import type { Input, LiveGame } from '../../../game/internal.js';
import { inputOf } from '../../abilities.js';
import { enemiesIn, groundDistance, scaledTicks } from '../../game-queries.js';
import { NO_INPUT } from '../../moves.js';
import type { SearchSettings } from '../settings.js';
import type { TrialStatus } from '../trial.js';
import type { Situation } from './future.js';
import type { FightTrial, Reseed } from './trial.js';

// These are in ticks at 60 a second.
const MAX_WALK = 150;
/** The hero stops this long before he would be hurt, or would walk off an edge. */
const STOP_MARGIN = 12;
/** How much of an enemy's answer to a jump is compared with its answer to standing. */
const MAX_ANSWER = 120;
const MAX_AIR_TIME = 180;
const ALMOST_LANDED = 3;
const STAND_CHANCE = 0.35;
/** At how many moments of a jump an enemy's answer is looked at. */
const JUMP_MOMENTS = 6;
/** When no enemy attacks, the hero comes this near, in tiles. */
const CLOSEST_APPROACH = 1;

/** How long before a threat the hero begins a move other than a jump, and for how long he holds its control. */
const MOVE = { leads: [2, 10], hold: 12 } as const;

/** The `move` of a situation in which the hero has jumped. */
export const JUMP = 'jump';

interface Walk {
  readonly inputs: Input[];
  /** From the hero to the nearest enemy at the end, in tiles. */
  readonly distance: number;
}

/** An attack's beginning, as it is when the hero idles in one way. */
interface Answer {
  /** The tick on which the threat shows. */
  readonly tick: number;
  readonly isHeroInAir: boolean;
  /** How many ticks after that the hero is on the floor. It is infinite if the blow comes first. */
  readonly landsAfter: number;
  /** The enemies' states on each tick from then until the blow. */
  readonly course: string;
}

/** A situation in which the hero has begun a move, such as a jump or a roll, just before a threat shows. */
export interface Bait {
  readonly situation: Situation;
  /** Whether a hit in the future with these reseeds is more than a badly timed move. */
  isEnemysFault(reseeds: readonly Reseed[]): boolean;
}

export class Idling {
  private readonly steering: readonly Input[];

  /** The hero does not walk nearer to an enemy than `minDistance`, unless nothing happens otherwise. */
  constructor(
    private readonly game: LiveGame,
    private readonly settings: SearchSettings,
    private readonly random: RandomStream,
    private readonly minDistance: number,
  ) {
    const { abilities, without } = settings;
    const isAllowed = (held: readonly string[]): boolean => held.length > 0 && !held.some((c) => without.includes(c));
    this.steering = abilities.steering.filter(isAllowed).map(inputOf);
  }

  /** Chooses the inputs for a calm. If the last calm ended with no attack, the hero looks for an enemy. */
  choose(trial: FightTrial, wasQuiet: boolean): Input[] {
    const { game, steering, random, minDistance } = this;
    if (steering.length === 0) return [];
    const longest = scaledTicks(game, MAX_WALK);
    const walks = (nearest: number): Walk[] => steering.map((input) => this.walk(trial, input, longest, nearest));
    if (wasQuiet && !random.chance(STAND_CHANCE))
      return walks(CLOSEST_APPROACH).reduce((a, b) => (b.distance < a.distance ? b : a)).inputs;
    trial.rewind(trial.start);
    if (this.distanceToEnemy() < minDistance) {
      const { inputs } = walks(0).reduce((a, b) => (b.distance > a.distance ? b : a));
      return this.walk(trial, inputs[0] ?? NO_INPUT, inputs.length, 0, minDistance).inputs;
    }
    if (random.chance(STAND_CHANCE)) return [];
    return this.walk(trial, random.pick(steering), random.integer(1, longest), minDistance).inputs;
  }

  /** The moves with which the hero may draw another attack than the one that he gets by standing still. */
  baitsFrom(trial: FightTrial, situation: Situation): Bait[] {
    const standing = this.answerTo(trial, [], []);
    if (!standing) return [];
    return [...this.jumpsFrom(trial, situation, standing), ...this.otherMovesFrom(trial, situation, standing)];
  }

  /** A roll, a dash or a guard counts against an enemy only if the enemy answers it in a way that it answers no walk. */
  private otherMovesFrom(trial: FightTrial, situation: Situation, standing: Answer): Bait[] {
    const { game, settings } = this;
    const { moves, attacks, jump } = settings.abilities;
    const excluded = [...attacks, ...jump.held, ...settings.without];
    return moves
      .filter((control) => !excluded.includes(control))
      .flatMap((control): Bait[] => {
        for (const lead of MOVE.leads.map((ticks) => scaledTicks(game, ticks))) {
          if (lead >= standing.tick) continue;
          const pressing = (input: Input): Input[] => [
            ...Array<Input>(standing.tick - 1 - lead).fill(NO_INPUT),
            ...Array<Input>(scaledTicks(game, MOVE.hold)).fill(input),
          ];
          const inputs = pressing(inputOf([control]));
          const answer = this.answerTo(trial, [], inputs);
          if (!answer || !differ(answer, standing, standing)) continue;
          const walks = this.steering.map((input) => this.answerTo(trial, [], pressing(input)));
          if (walks.some((walk) => walk && !differ(answer, walk, standing))) continue;
          const isEnemysFault = (reseeds: readonly Reseed[]): boolean => this.isAnswered(trial, reseeds, inputs);
          return [{ situation: this.situationAt(answer, trial, situation, inputs, control), isEnemysFault }];
        }
        return [];
      });
  }

  /** The situation on the tick before an answer to some inputs shows. */
  private situationAt(
    answer: Answer,
    trial: FightTrial,
    from: Situation,
    inputs: readonly Input[],
    move: string,
  ): Situation {
    const { game } = this;
    trial.rewind(trial.start);
    while (trial.tick < answer.tick - 1) trial.step(inputs[trial.tick] ?? NO_INPUT);
    const idling = inputs.slice(trial.tick, trial.tick + 1);
    return { ...from, snapshot: game.snapshot(), tick: game.tick, idling, move };
  }

  private isAnswered(trial: FightTrial, reseeds: readonly Reseed[], inputs: readonly Input[]): boolean {
    const [moving, usual] = [this.answerTo(trial, reseeds, inputs), this.answerTo(trial, reseeds, [])];
    return moving !== undefined && (!usual || differ(moving, usual, usual));
  }

  /**
   * The jumps that leave the hero in the air as the next threat shows. A jump can simply be badly timed, and that is the
   * player's fault. So the usual attack is judged only against a jump that has almost landed, and any other answer of the
   * enemy's only against the jump that lands soonest.
   */
  private jumpsFrom(trial: FightTrial, situation: Situation, standing: Answer): Bait[] {
    const { game, settings } = this;
    const { held, seconds } = settings.abilities.jump;
    if (game.perspective !== 'side' || held.length === 0 || held.some((control) => settings.without.includes(control)))
      return [];
    const press = Array<Input>(Math.round(seconds * game.definition.ticksPerSecond)).fill(inputOf(held));
    const airTime = this.airTime(trial, press) ?? 2 * press.length;
    const leads = Array.from({ length: JUMP_MOMENTS }, (_, i) => Math.ceil((airTime - 2) * (1 - i / JUMP_MOMENTS)));
    const known = [standing];
    return [...leads, 2].flatMap((lead): Bait[] => {
      if (lead >= standing.tick) return [];
      const inputs = [...Array<Input>(standing.tick - 1 - lead).fill(NO_INPUT), ...press];
      const answer = this.answerTo(trial, [], inputs);
      if (!answer?.isHeroInAir) return [];
      const isNew = known.every((other) => differ(answer, other, standing));
      const isLanding = answer.landsAfter <= scaledTicks(game, ALMOST_LANDED) && lead === leads[0];
      if (!isNew && !isLanding) return [];
      known.push(answer);
      const isEnemysFault = (reseeds: readonly Reseed[]): boolean =>
        isLanding || this.isAnswered(trial, reseeds, inputs);
      return [{ situation: this.situationAt(answer, trial, situation, inputs, JUMP), isEnemysFault }];
    });
  }

  /** Holds one input for `ticks` at most. It stops before the hero is nearer than `nearest`, or once he is `enough` away. */
  private walk(trial: FightTrial, input: Input, ticks: number, nearest: number, enough = Infinity): Walk {
    const { game } = this;
    trial.rewind(trial.start);
    const distances = [this.distanceToEnemy()];
    let kept = 0;
    while (kept < ticks && trial.phase.signTime === undefined && distances[kept] < enough) {
      const wasOnFloor = game.hero.onFloor;
      const status = trial.step(input);
      const hasLeftFloor = game.perspective === 'side' && wasOnFloor && !game.hero.onFloor;
      const distance = this.distanceToEnemy();
      if (status === 'hit' || hasLeftFloor) kept = Math.max(kept - scaledTicks(game, STOP_MARGIN), 0);
      if (status !== 'going' || hasLeftFloor || (distance < nearest && distance < distances[kept])) break;
      distances[++kept] = distance;
    }
    return { inputs: Array<Input>(kept).fill(input), distance: distances[kept] };
  }

  private distanceToEnemy(): number {
    const { game } = this;
    return enemiesIn(game).reduce((least, enemy) => Math.min(least, groundDistance(game, enemy, game.hero)), Infinity);
  }

  /** For how many ticks a jump keeps the hero in the air. It is undefined if something comes between. */
  private airTime(trial: FightTrial, press: readonly Input[]): number | undefined {
    trial.rewind(trial.start);
    for (let hasLeft = false; trial.tick < scaledTicks(this.game, MAX_AIR_TIME); ) {
      if (trial.step(press[trial.tick] ?? NO_INPUT) !== 'going') break;
      if (hasLeft && trial.tick > press.length && this.game.hero.onFloor) return trial.tick;
      hasLeft ||= !this.game.hero.onFloor;
    }
    return undefined;
  }

  private answerTo(trial: FightTrial, reseeds: readonly Reseed[], inputs: readonly Input[]): Answer | undefined {
    const { game } = this;
    trial.rewind(trial.startOf(reseeds));
    let status: TrialStatus = 'going';
    let isHeroInAir = false;
    while (status === 'going' && trial.phase.signTime === undefined) {
      isHeroInAir = !game.hero.onFloor;
      status = trial.step(inputs[trial.tick] ?? NO_INPUT);
    }
    if (trial.phase.signTime === undefined) return undefined;
    const { tick } = trial;
    let [course, landsAfter] = ['', Infinity];
    for (let isWindingUp = true; isWindingUp; trial.step(NO_INPUT)) {
      const { signs } = trial.phase;
      course += `${signs.map(({ actorId, telegraph, attack }) => [telegraph, attack, game.actor(actorId)?.states])};`;
      if (game.hero.onFloor) landsAfter = Math.min(landsAfter, trial.tick - tick);
      isWindingUp = signs.some(({ telegraph }) => telegraph) && trial.tick < tick + scaledTicks(game, MAX_ANSWER);
    }
    return { tick, isHeroInAir, landsAfter, course };
  }
}

/** Whether two attacks begin differently, or only one of them comes sooner than it does for a hero who is `standing`. */
function differ(a: Answer, b: Answer, standing: Answer): boolean {
  return a.course !== b.course || a.tick < standing.tick !== b.tick < standing.tick;
}
