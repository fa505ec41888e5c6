// Finds which bullets touch which actors in a tick. The bullets of a volley are all about as far from its origin, so most
// volleys are ruled out without a look at any of their bullets.
import { FLICKS_PER_SECOND } from '../../../core/index.js';
import type { Point } from '../../../level/index.js';
import { circleShape } from '../../../level/internal.js';
import type { HurtboxStats } from '../../definitions/shapes.js';
import type { ActorState, WorldState } from '../../state/state.js';
import { canBeHit, passesAttackFilter } from '../../systems/damage.js';
import { touchHurtboxes } from '../../systems/hurtboxes.js';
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

export class ContactFinder {
  /** These are kept from tick to tick, to avoid allocating. The first `teamCount` are up to date. */
  private readonly victimsByTeam: Victims[] = [];
  private teamCount = 0;

  constructor(private readonly world: WorldState) {}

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
      const lastAge = Math.min(until - firedAt, bullet.lifetime);
      path.locate(lastAge);
      const distance = path.isOutward ? path.x : Math.sqrt(path.x * path.x + path.y * path.y);
      const move = path.topSpeed * (lastAge - firstAge) * (1 / FLICKS_PER_SECOND);
      const margin = bullet.radius + move * volley.maxScale + MARGIN;
      const inner = distance * volley.minScale - volley.maxOffset - margin;
      const outer = distance * volley.maxScale + volley.maxOffset + margin;

      const { circles, count } = victims;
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
          const contact = this.sweep(volley, at / STRIDE, victims.actors[k], firstAge, lastAge);
          if (!contact || contact.age >= (found?.get(contact.index)?.age ?? Infinity)) continue;
          found ??= new Map();
          found.set(contact.index, contact);
        }
      }
      if (!found) continue;
      contacts ??= [];
      for (const contact of found.values()) contacts.push(contact);
    }
    return contacts;
  }

  /** Follows one bullet between two ages, one straight stretch at a time, until a wall stops it or it touches the victim. */
  private sweep(
    volley: Volley,
    index: number,
    victim: ActorState,
    firstAge: number,
    lastAge: number,
  ): BulletContact | undefined {
    const { world } = this;
    const { bullet, source } = volley;
    // The victim's move takes the whole tick, so the usual tick is one stretch, even if the path bends within it.
    const isOneStretch = world.rawTimeScale <= 1;
    let from = firstAge;
    let start: Point = volley.positionOf(index, from);
    do {
      const to = isOneStretch ? lastAge : Math.min(bullet.path.endOfStretch(from), lastAge);
      const end = volley.positionOf(index, to);
      const move = { dx: end.x - start.x, dy: end.y - start.y, turn: 0 };
      const touch = touchHurtboxes(victim, circleShape(end.x, end.y, bullet.radius), move);
      if (touch) {
        const age = from + (to - from) * touch.time;
        const canLand =
          volley.isFlying(index, age, world.level) &&
          passesAttackFilter(world, source.attack, world.actor(source.shooter));
        return canLand ? { volley, index, victim, hurtbox: touch.hurtbox, age } : undefined;
      }
      from = to;
      start = end;
    } while (from < lastAge);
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
      if (!canBeHit(actor)) continue;
      actors[count] = actor;
      circles[3 * count] = actor.x;
      circles[3 * count + 1] = actor.y;
      circles[3 * count + 2] = (actor.extent + actor.lastMoveLength) * Math.SQRT2;
      count++;
    }
    victims.team = team;
    victims.count = count;
    return victims;
  }
}
