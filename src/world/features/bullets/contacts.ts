// Finds which bullets touch which actors in a tick. The bullets of a volley are all about as far from its origin, so most
// volleys are ruled out without a look at any of their bullets.
import { FLICKS_PER_SECOND } from '../../../core/index.js';
import { circleShape } from '../../../level/internal.js';
import type { HurtboxStats } from '../../definitions/shapes.js';
import type { ActorState, WorldState } from '../../state/state.js';
import { canBeHit, passesAttackFilter } from '../../systems/damage.js';
import { touchHurtboxes } from '../../systems/hurtboxes.js';
import { shooterOf } from './actors.js';
import { STRIDE, type Volley } from './volley.js';

/** One bullet's touch of an actor. */
export interface BulletContact {
  readonly volley: Volley;
  readonly index: number;
  readonly victim: ActorState;
  readonly hurtbox: HurtboxStats | undefined;
  /** The bullet's age in flicks as they touch. */
  readonly age: number;
}

/** The actors that one team's bullets can hit at present. */
interface Victims {
  team: string;
  count: number;
  readonly actors: ActorState[];
  /** For each actor: its x and its y, and how far from there its hurtboxes have been in this tick. */
  readonly circles: number[];
}

/** In tiles. The quick tests allow this much for rounding. */
const MARGIN = 0.01;
/**
 * A volley is compared with each victim while there are no more victims than this. Beyond that it is quicker to look up each
 * bullet in the spatial index.
 */
const MAX_COMPARED = { forAnyVolley: 16, forEachBullet: 4, inAll: 100 } as const;

export class ContactFinder {
  /** These are kept from tick to tick, to avoid allocating. The first `teamCount` are up to date. */
  private readonly victimsByTeam: Victims[] = [];
  private teamCount = 0;

  /** For the lab's question of whether bullets come near one actor: that actor, and by how much to widen each bullet. */
  private only: ActorState | undefined = undefined;
  private padding = 0;

  constructor(private readonly world: WorldState) {}

  /** Whether any bullet would have touched an actor between two times, had its radius been larger by `padding`. */
  comesNear(actor: ActorState, padding: number, volleys: readonly Volley[], from: number, until: number): boolean {
    this.only = actor;
    this.padding = padding;
    const isNear = this.find(volleys, from, until) !== undefined;
    this.only = undefined;
    this.padding = 0;
    return isNear;
  }

  /** Returns the first contact of each bullet between two times, which are in flicks. */
  find(volleys: readonly Volley[], from: number, until: number): BulletContact[] | undefined {
    let contacts: BulletContact[] | undefined;
    let victims: Victims | undefined;
    this.teamCount = 0;
    for (let v = 0; v < volleys.length; v++) {
      const volley = volleys[v];
      const { bullet, firedAt } = volley;
      const { path } = bullet;
      if (victims?.team !== volley.source.team) victims = this.victimsOf(volley.source.team);
      const firstAge = from > firedAt ? from - firedAt : 0;
      if (firstAge >= bullet.lifetime) continue;
      const lastAge = Math.min(until - firedAt, bullet.lifetime);
      path.locate(lastAge);
      const distance = path.isOutward ? path.x : Math.sqrt(path.x * path.x + path.y * path.y);
      const move = path.topSpeed * (lastAge - firstAge) * (1 / FLICKS_PER_SECOND);
      const margin = bullet.radius + this.padding + move * volley.maxScale + MARGIN;
      const { circles, count } = victims;
      const { forAnyVolley, forEachBullet, inAll } = MAX_COMPARED;
      if (count > forAnyVolley && count > Math.min(forAnyVolley + forEachBullet * volley.size, inAll)) {
        contacts = this.findInCrowd(volley, lastAge, margin, from, until, contacts);
        continue;
      }
      const inner = distance * volley.minScale - volley.maxOffset - margin;
      const outer = distance * volley.maxScale + volley.maxOffset + margin;

      let found: Map<number, BulletContact> | undefined;
      for (let k = 0; k < count; k++) {
        const x = circles[3 * k] - volley.x;
        const y = circles[3 * k + 1] - volley.y;
        const reach = circles[3 * k + 2];
        const apart = x * x + y * y;
        if (apart > (outer + reach) * (outer + reach)) continue;
        if (inner > reach && apart < (inner - reach) * (inner - reach)) continue;

        path.locate(lastAge);
        const { starts } = volley;
        const pathX = path.x;
        const pathY = path.y * volley.source.mirror;
        const near = (reach + margin) * (reach + margin);
        for (let at = 0; at < starts.length; at += STRIDE) {
          const dx = starts[at] + starts[at + 2] * pathX - starts[at + 3] * pathY - x;
          const dy = starts[at + 1] + starts[at + 2] * pathY + starts[at + 3] * pathX - y;
          if (dx * dx + dy * dy > near) continue;
          const contact = this.sweep(volley, at / STRIDE, victims.actors[k], from, until);
          if (!contact || contact.age >= (found?.get(contact.index)?.age ?? Infinity)) continue;
          found ??= new Map();
          found.set(contact.index, contact);
        }
      }
      if (!found) continue;
      contacts ??= [];
      // Both ways of searching must give one order, because a save leaves out stopped bullets and so may change the way.
      for (const contact of [...found.values()].sort((a, b) => a.index - b.index)) contacts.push(contact);
    }
    return contacts;
  }

  /** Adds a volley's contacts to those that are `known`. Each bullet has stayed within `margin` of where it is at `age`. */
  private findInCrowd(
    volley: Volley,
    age: number,
    margin: number,
    from: number,
    until: number,
    known: BulletContact[] | undefined,
  ): BulletContact[] | undefined {
    const targets = this.world.actorList.targetsOf(volley.source.team);
    const reach = margin + targets.maxMoveLength;
    let contacts = known;
    for (let index = 0; index < volley.size; index++) {
      const at = volley.positionOf(index, age);
      let first: BulletContact | undefined;
      for (const victim of targets.around(at, reach, true)) {
        const near = reachOf(victim) + margin;
        if (Math.abs(victim.x - at.x) > near || Math.abs(victim.y - at.y) > near || !canBeHit(victim)) continue;
        const contact = this.sweep(volley, index, victim, from, until);
        if (contact && contact.age < (first?.age ?? Infinity)) first = contact;
      }
      if (!first) continue;
      contacts ??= [];
      contacts.push(first);
    }
    return contacts;
  }

  /** Follows one bullet through a tick, one straight stretch at a time, until a wall stops it or it touches the victim. */
  private sweep(
    volley: Volley,
    index: number,
    victim: ActorState,
    from: number,
    until: number,
  ): BulletContact | undefined {
    const { world } = this;
    const { bullet, source, firedAt } = volley;
    const lastAge = Math.min(until - firedAt, bullet.lifetime);
    const [moveX, moveY] = [victim.x - victim.fromX, victim.y - victim.fromY];
    let age = Math.max(from - firedAt, 0);
    let start = volley.positionOf(index, age);
    do {
      const nextAge = Math.min(bullet.path.endOfStretch(age), lastAge);
      const end = volley.positionOf(index, nextAge);
      // The test takes the victim through its whole move. So the bullet is also given the parts of that move which come
      // before and after this stretch, and the two then move just as they do relative to each other.
      const before = until === from ? 0 : (firedAt - from + age) / (until - from);
      const after = until === from ? 0 : (until - firedAt - nextAge) / (until - from);
      const dx = end.x - start.x + moveX * (before + after);
      const dy = end.y - start.y + moveY * (before + after);
      const shape = circleShape(end.x + moveX * after, end.y + moveY * after, bullet.radius + this.padding);
      const touch = touchHurtboxes(victim, shape, { dx, dy, turn: 0 });
      if (touch) {
        age += (nextAge - age) * touch.time;
        const attacker = shooterOf(world, source);
        const canLand =
          volley.stopOf(index, age, world.level) > age && passesAttackFilter(world, source.attack, attacker);
        return canLand ? { volley, index, victim, hurtbox: touch.hurtbox, age } : undefined;
      }
      age = nextAge;
      start = end;
    } while (age < lastAge);
    return undefined;
  }

  private victimsOf(team: string): Victims {
    const { victimsByTeam, world } = this;
    for (let i = 0; i < this.teamCount; i++) if (victimsByTeam[i].team === team) return victimsByTeam[i];
    // Starting with a fraction makes V8 store the circles as an array of unboxed doubles.
    victimsByTeam[this.teamCount] ??= { team, count: 0, actors: [], circles: [0.5] };
    const victims = victimsByTeam[this.teamCount++];
    const { actors, circles } = victims;
    let count = 0;
    for (const actor of world.actorList.targetsOf(team).members) {
      if (!canBeHit(actor) || (this.only && actor !== this.only)) continue;
      actors[count] = actor;
      circles[3 * count] = actor.x;
      circles[3 * count + 1] = actor.y;
      circles[3 * count + 2] = reachOf(actor);
      count++;
    }
    victims.team = team;
    victims.count = count;
    return victims;
  }
}

/** How far from where an actor is its hurtboxes have been in this tick. */
function reachOf(actor: ActorState): number {
  const { hurtboxes, hurtboxReach, height } = actor.stats;
  // A bullet fight's hero has a hurtbox that is far smaller than her body.
  const reach = hurtboxes ? actor.world.motion.offsetToMiddle(height) + hurtboxReach : actor.extent * Math.SQRT2;
  return reach + actor.lastMoveLength * Math.SQRT2;
}
