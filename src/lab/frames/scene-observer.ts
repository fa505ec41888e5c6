// Follows one use of an attack in a world, where the enemy's hitboxes, shots and states can all be seen.
import { distanceBetween } from '../../body/index.js';
import type { StagedGame } from '../../game/internal.js';
import type { Point } from '../../level/index.js';
import { type AttackInfo, entersAttack, isUnderWay } from '../dodge/attacks.js';
import { groundDistance } from '../game-queries.js';
import { MIN_MOVE, type Observation, type Observer } from './timing.js';

export class SceneObserver implements Observer {
  close = (): void => {};
  private entered: AttackInfo[] = [];
  private position: Point | undefined;
  private states: readonly string[] = [];
  private fired: readonly number[] = [];
  private hasAttacked = false;

  /**
   * `followed` changes if it is a wind-up that leads to a blow of another name. `isHit` says whether the hero was hit on
   * tick 0.
   */
  constructor(
    private readonly world: StagedGame,
    private readonly enemyId: number,
    private readonly attacks: readonly AttackInfo[],
    public followed: AttackInfo,
    private isHit: boolean,
  ) {
    this.listen();
  }

  /** Listens for the enemy to enter an attack, until `close` is called. */
  listen(): void {
    const { world } = this;
    this.close = world.trace((entry) => {
      if (entry.actor !== this.enemyId) return;
      for (const attack of this.attacks) {
        const mayBegin = (isDeclared: boolean): boolean => isDeclared || !isUnderWay(attack, this.states);
        if (attack.entries.some((each) => entersAttack(each, entry, world) && mayBegin(each.isDeclared)))
          this.entered.push(attack);
      }
    });
  }

  observe(): Observation {
    const { world, enemyId } = this;
    const enemy = world.actor(enemyId);
    const { hasOpenHitbox, hasHarmfulBody, fired } = world.staging.threatOf(enemyId);
    const { states = [], attack, telegraph } = enemy ?? {};
    const { x, y } = enemy ?? this.position ?? world.hero;
    const from = this.position ?? { x, y };
    const isGone = !world.staging.isAlive(enemyId);
    const { bullets } = world.staging;
    const hasFired = fired.some((id) => !this.fired.includes(id)) || bullets?.hasJustFired(enemyId);
    const harm = hasOpenHitbox ? 'hitbox' : hasFired ? 'shot' : this.isHit ? 'hit' : undefined;
    let [next]: (AttackInfo | undefined)[] = this.entered.splice(0);
    // A blow that follows a wind-up of another name belongs to that wind-up.
    if (next && !this.hasAttacked && telegraph === undefined) [this.followed, next] = [next, undefined];
    this.hasAttacked ||= attack !== undefined || harm !== undefined;
    this.position = { x, y };
    this.states = states;
    this.fired = fired;
    this.isHit = false;
    return {
      isGone,
      isUnderWay: !isGone && !next && isUnderWay(this.followed, states),
      beginsNextAttack: next !== undefined,
      harm,
      isWindingUp: telegraph !== undefined && attack === undefined,
      isAttacking: attack !== undefined && telegraph === undefined,
      hasHarmfulBody,
      hasShots: fired.length > 0 || bullets?.isAnyFlying(enemyId) === true,
      states: String(states),
      moved: groundDistance(world, from, { x, y }),
      hasMoved: distanceBetween(from, { x, y }) > MIN_MOVE,
    };
  }
}
