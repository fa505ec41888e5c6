// Follows one attack in a user's game, and decides when the hero is clear of it. The attack can be seen only from
// outside, through what the actors report.
import { streamFor } from '../../../core/index.js';
import type { LiveGame, LiveGameActor } from '../../../game/internal.js';
import { hostileShotsIn } from '../../game-queries.js';
import { DodgeTrial, type TrialRules } from '../trial.js';

type AttackStage = 'windUp' | 'pause' | 'attack' | 'over' | 'replaced';

/** How far one attack of one enemy has come. Each tick makes a new object, so a snapshot can share the old one. */
export interface AttackProgress {
  readonly name: string;
  readonly enemyId: number;
  /**
   * A `pause` lies between a wind-up and the attack, as when a leap reports neither while it is in the air. An attack is
   * `replaced` once its enemy has begun another.
   */
  readonly stage: AttackStage;
  readonly hasWindUp: boolean;
  /** For how many ticks the attack has been at this stage. */
  readonly ticks: number;
  /** The ids of the hostile projectiles that are part of the attack. `otherShots` has all the rest. */
  readonly shots: readonly number[];
  readonly otherShots: readonly number[];
}

/** After a wind-up, the enemy has this many seconds to report its attack. */
export const MAX_PAUSE_SECONDS = 1.5;
/**
 * A blow or a shot that comes within this many seconds of the last belongs to the same wind-up. The hero must therefore stay
 * unhurt for this long after the hazards have gone, unless the enemy begins another attack first.
 */
export const COMBO_GAP_SECONDS = 0.5;
/** In side view the hero must also land. The trial waits this many seconds at most for that. */
const MAX_FALL_SECONDS = 1.5;

/** Updates an attack's progress after one more tick of the game. */
export function advanceAttack(progress: AttackProgress, game: LiveGame): AttackProgress {
  const present = hostileShotsIn(game);
  const enemy = game.actor(progress.enemyId);
  const rate = game.definition.ticksPerSecond;
  const hasLostShot = progress.shots.some((id) => !present.some((shot) => shot.id === id));
  const isPartOfIt = ({ id, kind, attack }: LiveGameActor): boolean => {
    if (progress.shots.includes(id) || progress.otherShots.includes(id)) return progress.shots.includes(id);
    // If a new shot appears on the tick when one of this attack's shots vanishes, the new shot is taken to be a
    // fragment of the old.
    if (hasLostShot && (attack === progress.name || attack === kind)) return true;
    return mayContinue(progress, rate) && [progress.name, enemy?.attack, kind].includes(attack);
  };
  const shots = present.filter(isPartOfIt).map(({ id }) => id);
  const otherShots = present.map(({ id }) => id).filter((id) => !shots.includes(id));
  const stage = nextStage(progress, enemy, shots.length > 0, rate);
  const ticks = stage === progress.stage ? progress.ticks + 1 : 0;
  return { ...progress, stage, ticks, shots, otherShots };
}

function nextStage(
  progress: AttackProgress,
  enemy: LiveGameActor | undefined,
  hasShots: boolean,
  rate: number,
): AttackStage {
  const { name, stage, ticks } = progress;
  if (stage === 'replaced') return stage;
  if (!enemy || enemy.health === 0) return 'over';
  const { telegraph, attack } = enemy;
  if (telegraph !== undefined) return stage === 'windUp' && telegraph === name ? 'windUp' : 'replaced';
  // The blows of a combo share one wind-up, whatever their names. With no wind-up, a new name is another attack.
  if (attack !== undefined)
    return mayContinue(progress, rate) && (progress.hasWindUp || attack === name) ? 'attack' : 'replaced';
  const isWaiting = stage === 'windUp' || (stage === 'pause' && ticks < MAX_PAUSE_SECONDS * rate);
  return isWaiting && !hasShots ? 'pause' : 'over';
}

/** Whether a blow or a shot that came now would be a part of the attack. */
export function mayContinue({ stage, ticks, hasWindUp }: AttackProgress, rate: number): boolean {
  return stage === 'over' ? hasWindUp && ticks < COMBO_GAP_SECONDS * rate : stage !== 'replaced';
}

export function hasEnded({ stage, shots }: AttackProgress): boolean {
  return (stage === 'over' || stage === 'replaced') && shots.length === 0;
}

/** A trial in a real fight, where all the other enemies and hazards carry on too. */
export class OwnGameTrial extends DodgeTrial<AttackProgress> {
  private readonly firstY = this.game.hero.y;

  /** The trial lasts at least `minTicks`, because an attack may do its harm after the game has stopped reporting it. */
  constructor(
    game: LiveGame,
    progress: AttackProgress,
    private readonly minTicks: number,
    rules?: TrialRules,
  ) {
    super(game, progress, rules);
  }

  override key(): number | undefined {
    const { stage, ticks, shots } = this.phase;
    return this.game.stateKey(streamFor(this.tick, this.calmTicks, stage, ticks, shots.length));
  }

  protected afterTick(): boolean {
    const { game } = this;
    const { hero, definition } = game;
    this.phase = advanceAttack(this.phase, game);
    if (game.outcome === 'won') return true;
    if (!hasEnded(this.phase) || this.tick < this.minTicks) {
      this.calmTicks = 0;
      return false;
    }
    this.calmTicks++;
    const isInAir = game.perspective === 'side' && !hero.onFloor;
    // A hero who is falling below where he began may have escaped into a pit.
    if (isInAir && hero.y > this.firstY) return false;
    if (this.phase.stage === 'replaced') return true;
    return this.calmTicks > (isInAir ? MAX_FALL_SECONDS : COMBO_GAP_SECONDS) * definition.ticksPerSecond;
  }
}
