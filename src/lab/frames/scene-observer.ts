// Follows one use of an attack in a world, where the enemy's hitboxes, shots and states can all be seen.
import { distanceBetween } from '../../body/index.js';
import type { LiveGameActor, StagedGame } from '../../game/internal.js';
import type { Point } from '../../level/index.js';
import { type AttackInfo, actorsMaking, entersAttack, isUnderWay, partKindOf } from '../dodge/attacks.js';
import { belongsTo, groundDistance, tellOf, withParts } from '../game-queries.js';
import { MIN_MOVE, type Observation, type Observer } from './timing.js';

interface EnteredAttack {
  readonly attack: AttackInfo;
  readonly actorId: number;
}

/**
 * Of an enemy with parts, it watches whichever is making the attack, or made it last. What the others do meanwhile is
 * no part of this use.
 */
export class SceneObserver implements Observer {
  close = (): void => {};
  private entered: EnteredAttack[] = [];
  private watched: readonly number[];
  private readonly positions = new Map<number, Point>();
  private readonly states = new Map<number, readonly string[]>();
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
    this.watched = [enemyId];
    this.listen();
  }

  /** Listens for the enemy to enter an attack, until `close` is called. */
  listen(): void {
    const { world } = this;
    this.close = world.trace((entry) => {
      const { actor: actorId } = entry;
      if (!belongsTo(world, actorId, this.enemyId)) return;
      for (const attack of this.attacks) {
        const begins = attack.entries.some(
          (each) => entersAttack(each, entry, world) && (each.isDeclared || !this.wasUnderWay(attack)),
        );
        if (begins) this.entered.push({ attack, actorId });
      }
    });
  }

  observe(): Observation {
    const { world, enemyId } = this;
    const { staging } = world;
    const all = withParts(world, enemyId);
    let next = this.findNext(all);
    const nextActor = next && world.actor(next.actorId);
    const makers = actorsMaking(this.followed, all);
    if (nextActor) this.watched = [nextActor.id];
    else if (makers.length > 0) this.watched = makers.map(({ id }) => id);
    const actors = all.filter(({ id }) => this.watched.includes(id));
    const threats = this.watched.map((id) => staging.threatOf(id));
    const fired = all.flatMap(({ id }) => staging.threatOf(id).fired);
    const hasFired =
      threats.some((threat) => threat.fired.some((id) => !this.fired.includes(id))) ||
      this.watched.some((id) => staging.bullets?.hasJustFired(id));
    const harm = threats.some(({ hasOpenHitbox }) => hasOpenHitbox)
      ? 'hitbox'
      : hasFired
        ? 'shot'
        : this.isHit
          ? 'hit'
          : undefined;
    const hasTell = actors.some((actor) => tellOf(actor) !== undefined);
    const hasAttack = actors.some(({ attack }) => attack !== undefined);
    // A blow that follows a wind-up of another name belongs to that wind-up.
    if (next && !this.hasAttacked && !hasTell) [this.followed, next] = [next.attack, undefined];
    this.hasAttacked ||= hasAttack || harm !== undefined;
    this.fired = fired;
    this.isHit = false;
    const isGone = !staging.isAlive(enemyId);
    const moves = actors.map((actor) => ({ from: this.positions.get(actor.id) ?? actor, to: actor }));
    for (const { id, x, y, states } of all) {
      this.positions.set(id, { x, y });
      this.states.set(id, states);
    }
    return {
      isGone,
      isUnderWay: !isGone && !next && actorsMaking(this.followed, all).length > 0,
      beginsNextAttack: next !== undefined,
      harm,
      isWindingUp: hasTell && !hasAttack,
      isAttacking: hasAttack && !hasTell,
      hasHarmfulBody: threats.some(({ hasHarmfulBody }) => hasHarmfulBody),
      hasShots: fired.length > 0 || [enemyId, ...this.watched].some((id) => staging.bullets?.isAnyFlying(id)),
      states: String(actors.map(({ states }) => states)),
      moved: Math.max(0, ...moves.map(({ from, to }) => groundDistance(world, from, to))),
      hasMoved: moves.some(({ from, to }) => distanceBetween(from, to) > MIN_MOVE),
    };
  }

  /** Whether the enemy or any of its parts was making an attack before this tick. */
  private wasUnderWay(attack: AttackInfo): boolean {
    return withParts(this.world, this.enemyId).some((actor) =>
      isUnderWay(attack, this.states.get(actor.id) ?? [], partKindOf(actor)),
    );
  }

  /** The attack that has just begun, unless another of the enemy's actors has begun it while this one goes on. */
  private findNext(all: readonly LiveGameActor[]): EnteredAttack | undefined {
    const entered = this.entered.splice(0);
    const goesOn = entered.length > 0 && actorsMaking(this.followed, all).some(({ id }) => this.watched.includes(id));
    return entered.find(({ actorId }) => !goesOn || this.watched.includes(actorId));
  }
}
