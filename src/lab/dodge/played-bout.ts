// In a game of the user's own, an attack can only be followed from outside, by what the actors report.
import { streamFor } from '../../core/index.js';
import type { LiveGame, LiveGameActor } from '../../game/internal.js';
import { Bout } from './bout.js';

/** One attack of one enemy, as far as it has come. It is replaced whole at each tick. */
export interface Course {
  readonly name: string;
  readonly enemyId: number;
  /**
   * A `pause` lies between a wind-up and the attack, as when a leap reports neither while it is in the air. An attack is
   * `replaced` once its enemy has begun another.
   */
  readonly stage: 'windUp' | 'pause' | 'attack' | 'over' | 'replaced';
  readonly hasWindUp: boolean;
  /** For how many ticks it has been at that stage. */
  readonly ticks: number;
  /** The ids of the hostile projectiles that are part of it, and of those that are not. */
  readonly shots: readonly number[];
  readonly otherShots: readonly number[];
}

/** After a wind-up, an attack that has not been reported is waited for this many seconds. */
export const LONGEST_PAUSE = 1.5;
/**
 * A blow or a shot that comes within this many seconds of the last belongs to the same wind-up. The hero must therefore stay
 * unhurt for this long after the hazards have gone, unless the enemy begins another attack first.
 */
export const COMBO_GAP = 0.5;
/** In side view he must also have landed, which is waited for this many seconds at most. */
const LONGEST_FALL = 1.5;

export function hostileShotsIn({ actors, hero }: Pick<LiveGame, 'actors' | 'hero'>): LiveGameActor[] {
  return actors.filter(({ projectile, team }) => projectile && team !== hero.team);
}

/** How far an attack has come, after one more tick of the game. */
export function followed(course: Course, game: LiveGame): Course {
  const present = hostileShotsIn(game);
  const enemy = game.actor(course.enemyId);
  const rate = game.definition.ticksPerSecond;
  const hasLostShot = course.shots.some((id) => !present.some((shot) => shot.id === id));
  const isPartOfIt = ({ id, kind, attack }: LiveGameActor): boolean => {
    if (course.shots.includes(id) || course.otherShots.includes(id)) return course.shots.includes(id);
    // A shot that appears as one of this attack's shots vanishes is taken for a fragment of it.
    if (hasLostShot && (attack === course.name || attack === kind)) return true;
    return mayGoOn(course, rate) && [course.name, enemy?.attack, kind].includes(attack);
  };
  const shots = present.filter(isPartOfIt).map(({ id }) => id);
  const otherShots = present.map(({ id }) => id).filter((id) => !shots.includes(id));
  const stage = nextStage(course, enemy, shots.length > 0, rate);
  return {
    ...course,
    stage,
    ticks: stage === course.stage ? course.ticks + 1 : 0,
    shots,
    otherShots,
  };
}

function nextStage(course: Course, enemy: LiveGameActor | undefined, hasShots: boolean, rate: number): Course['stage'] {
  const { name, stage, ticks } = course;
  if (stage === 'replaced') return stage;
  if (!enemy || enemy.health === 0) return 'over';
  const { telegraph, attack } = enemy;
  if (telegraph !== undefined) return stage === 'windUp' && telegraph === name ? 'windUp' : 'replaced';
  // The blows of a combo share one wind-up, whatever their names. With no wind-up, a new name is another attack.
  if (attack !== undefined)
    return mayGoOn(course, rate) && (course.hasWindUp || attack === name) ? 'attack' : 'replaced';
  const isWaiting = stage === 'windUp' || (stage === 'pause' && ticks < LONGEST_PAUSE * rate);
  return isWaiting && !hasShots ? 'pause' : 'over';
}

/** Whether a blow or a shot that came now would be a part of the attack. */
export function mayGoOn({ stage, ticks, hasWindUp }: Course, rate: number): boolean {
  return stage === 'over' ? hasWindUp && ticks < COMBO_GAP * rate : stage !== 'replaced';
}

export function hasEnded({ stage, shots }: Course): boolean {
  return (stage === 'over' || stage === 'replaced') && shots.length === 0;
}

/** A bout in a real fight, where everything else goes on too. */
export class PlayedBout extends Bout<Course> {
  private readonly firstY = this.game.hero.y;

  /** It lasts at least `leastTicks`, because an attack may do its harm after the game has stopped reporting it. */
  constructor(
    game: LiveGame,
    course: Course,
    private readonly leastTicks: number,
  ) {
    super(game, course);
  }

  key(): number | undefined {
    const { stage, ticks, shots } = this.phase;
    return this.game.stateKey(streamFor(this.tick, this.calm, stage, ticks, shots.length));
  }

  protected beforeTick(): undefined {
    return undefined;
  }

  protected afterTick(): boolean {
    const { game } = this;
    const { hero, definition } = game;
    this.phase = followed(this.phase, game);
    if (game.outcome === 'won') return true;
    if (!hasEnded(this.phase) || this.tick < this.leastTicks) {
      this.calm = 0;
      return false;
    }
    this.calm++;
    const isInAir = game.perspective === 'side' && !hero.onFloor;
    // He may have escaped into a pit.
    if (isInAir && hero.y > this.firstY) return false;
    if (this.phase.stage === 'replaced') return true;
    return this.calm > (isInAir ? LONGEST_FALL : COMBO_GAP) * definition.ticksPerSecond;
  }
}
