// Follows one use of an attack in a world, where the enemy's hitboxes, shots and states can all be seen.
import { distanceBetween } from '../../body/index.js';
import type { LiveGameActor, StagedGame } from '../../game/internal.js';
import type { Point } from '../../level/index.js';
import { type AttackInfo, actorsMaking, entersAttack, isUnderWay, partKindOf } from '../dodge/attacks.js';
import { belongsTo, groundDistance, tellOf, withParts } from '../game-queries.js';
import { MIN_MOVE, type Observation, type Observer } from './timing.js';

const NOTHING_SEEN = {
  ...{ hasOpenHitbox: false, hasHarmfulBody: false, hasFired: false, hasShots: false },
  ...{ hasTell: false, hasAttack: false, states: '', moved: 0, hasMoved: false },
};
type Sight = typeof NOTHING_SEEN;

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
  private readonly lastSeen = new Map<number, Point & { states: readonly string[]; fired: readonly number[] }>();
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
    const all = withParts(world, enemyId);
    let makers = actorsMaking(this.followed, all);
    let next = this.findNext(makers);
    if (next) this.watched = [next.actorId];
    else if (makers.length > 0) this.watched = makers.map(({ id }) => id);
    const seen = this.look(all);
    const { hasTell, hasAttack } = seen;
    const harm = seen.hasOpenHitbox ? 'hitbox' : seen.hasFired ? 'shot' : this.isHit ? 'hit' : undefined;
    // A blow that follows a wind-up of another name belongs to that wind-up.
    if (next && !this.hasAttacked && !hasTell) {
      [this.followed, next] = [next.attack, undefined];
      makers = actorsMaking(this.followed, all);
    }
    this.hasAttacked ||= hasAttack || harm !== undefined;
    this.isHit = false;
    const isGone = !world.staging.isAlive(enemyId);
    return {
      isGone,
      isUnderWay: !isGone && !next && makers.length > 0,
      beginsNextAttack: next !== undefined,
      harm,
      isWindingUp: hasTell && !hasAttack,
      isAttacking: hasAttack && !hasTell,
      hasHarmfulBody: seen.hasHarmfulBody,
      hasShots: seen.hasShots,
      states: seen.states,
      moved: seen.moved,
      hasMoved: seen.hasMoved,
    };
  }

  /** Sums up what the watched actors do on this tick, and remembers how every actor stands for the next. */
  private look(all: readonly LiveGameActor[]): Sight {
    const { world } = this;
    const { bullets } = world.staging;
    const seen = { ...NOTHING_SEEN };
    for (const actor of all) {
      const { id, x, y, states } = actor;
      const { hasOpenHitbox, hasHarmfulBody, fired } = world.staging.threatOf(id);
      const last = this.lastSeen.get(id);
      this.lastSeen.set(id, { x, y, states, fired });
      seen.hasShots ||= fired.length > 0 || bullets?.isAnyFlying(id) === true;
      if (!this.watched.includes(id)) continue;
      seen.hasOpenHitbox ||= hasOpenHitbox;
      seen.hasHarmfulBody ||= hasHarmfulBody;
      seen.hasFired ||= fired.some((shot) => !last?.fired.includes(shot)) || bullets?.hasJustFired(id) === true;
      seen.hasTell ||= tellOf(actor) !== undefined;
      seen.hasAttack ||= actor.attack !== undefined;
      seen.states += `${states};`;
      seen.moved = Math.max(seen.moved, groundDistance(world, last ?? actor, actor));
      seen.hasMoved ||= distanceBetween(last ?? actor, actor) > MIN_MOVE;
    }
    return seen;
  }

  /** Whether the enemy or any of its parts was making an attack before this tick. */
  private wasUnderWay(attack: AttackInfo): boolean {
    return withParts(this.world, this.enemyId).some((actor) =>
      isUnderWay(attack, this.lastSeen.get(actor.id)?.states ?? [], partKindOf(actor)),
    );
  }

  /** The attack that has just begun, unless another of the enemy's actors has begun it while the `makers` go on with this one. */
  private findNext(makers: readonly LiveGameActor[]): EnteredAttack | undefined {
    if (this.entered.length === 0) return undefined;
    const goesOn = makers.some(({ id }) => this.watched.includes(id));
    return this.entered.splice(0).find(({ actorId }) => !goesOn || this.watched.includes(actorId));
  }
}
