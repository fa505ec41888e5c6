// In a game of the user's own, an attack can only be followed from outside, by what the actors report.
import { streamFor } from '../../core/index.js';
import type { LiveGame, LiveGameActor } from '../../game/internal.js';
import { Bout } from './bout.js';

/** One attack of one enemy, as far as it has come. It is replaced whole at each tick. */
export interface Course {
  readonly name: string;
  readonly enemyId: number;
  /** A `pause` lies between a wind-up and the attack, as when a leap reports neither while it is in the air. */
  readonly stage: 'windUp' | 'pause' | 'attack' | 'over';
  /** The enemy's `attack` at the last tick. */
  readonly madeAs: string | undefined;
  /** For how many ticks it has been at that stage. */
  readonly ticks: number;
  /** The ids of the hostile projectiles that are part of it, and of those that are not. */
  readonly shots: readonly number[];
  readonly otherShots: readonly number[];
}

/** After a wind-up, an attack that has not been reported is waited for this many seconds. */
const LONGEST_PAUSE = 1.5;
/** The hero must stay unhurt for this many seconds after the hazards have gone, unless the enemy attacks again first. */
const CALM_SECONDS = 0.25;
/** In side view he must also have landed, which is waited for this many seconds at most. */
const LONGEST_FALL = 1.5;

export function hostileShotsIn({ actors, hero }: Pick<LiveGame, 'actors' | 'hero'>): LiveGameActor[] {
  return actors.filter(({ projectile, team }) => projectile && team !== hero.team);
}

/** How far an attack has come, after one more tick of the game. */
export function followed(course: Course, game: LiveGame): Course {
  const present = hostileShotsIn(game);
  const enemy = game.actor(course.enemyId);
  const hasLostShot = course.shots.some((id) => !present.some((shot) => shot.id === id));
  const isPartOfIt = ({ id, kind, attack }: LiveGameActor): boolean => {
    if (course.shots.includes(id) || course.otherShots.includes(id)) return course.shots.includes(id);
    // A shot that appears as one of this attack's shots vanishes is taken for a fragment of it.
    if (hasLostShot && (attack === course.name || attack === kind)) return true;
    return course.stage !== 'over' && [course.name, enemy?.attack, kind].includes(attack);
  };
  const shots = present.filter(isPartOfIt).map(({ id }) => id);
  const otherShots = present.map(({ id }) => id).filter((id) => !shots.includes(id));
  const stage = nextStage(course, enemy, shots.length > 0, game.definition.ticksPerSecond);
  return {
    ...course,
    stage,
    madeAs: enemy?.attack,
    ticks: stage === course.stage ? course.ticks + 1 : 0,
    shots,
    otherShots,
  };
}

function nextStage(course: Course, enemy: LiveGameActor | undefined, hasShots: boolean, rate: number): Course['stage'] {
  const { name, stage, ticks } = course;
  if (stage === 'over' || !enemy || enemy.health === 0) return 'over';
  const { telegraph, attack } = enemy;
  if (stage === 'windUp' && telegraph === name) return 'windUp';
  if (telegraph !== undefined) return 'over';
  // A game may give a wind-up and its attack different names, but a change of name after that is another attack.
  if (attack !== undefined) return stage === 'attack' && attack !== course.madeAs ? 'over' : 'attack';
  return stage === 'attack' || hasShots || (stage === 'pause' && ticks >= LONGEST_PAUSE * rate) ? 'over' : 'pause';
}

export function hasEnded({ stage, shots }: Course): boolean {
  return stage === 'over' && shots.length === 0;
}

/** A bout in a real fight, where everything else goes on too. */
export class PlayedBout extends Bout<Course> {
  key(): number | undefined {
    const { stage, ticks, shots } = this.phase;
    return this.game.stateKey(streamFor(this.tick, this.calm, stage, ticks, shots.length));
  }

  protected beforeTick(): undefined {
    return undefined;
  }

  protected afterTick(): boolean {
    const { game } = this;
    const { ticksPerSecond } = game.definition;
    this.phase = followed(this.phase, game);
    if (game.outcome === 'won') return true;
    if (!hasEnded(this.phase)) return false;
    this.calm++;
    const enemy = game.actor(this.phase.enemyId);
    if (enemy?.telegraph !== undefined || enemy?.attack !== undefined) return true;
    const hasLanded = game.perspective === 'top-down' || game.hero.onFloor;
    return this.calm >= (hasLanded ? CALM_SECONDS : LONGEST_FALL) * ticksPerSecond;
  }
}
