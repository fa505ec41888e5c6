import type { SnapshotBuffer } from '../../core/index.js';
import type { Build } from '../kinds/kind-spec.js';
import type { Simulation } from '../simulation.js';
import type { Origin } from './actor-state.js';
import { Company } from './company.js';
import { LiveActor } from './live-actor.js';

/** There are few teams and layers, so a list of these is quicker than a map. */
interface Named {
  readonly name: string | undefined;
  readonly company: Company;
}

/** A world's actors, in order of id. */
export class Roster {
  actors: LiveActor[] = [];
  nextId = 1;
  /** The farthest that an actor has gone along an axis since `moved`, and so from where a company may have it. */
  drift = 0;
  mayHaveExpired = false;
  private readonly companies: Company[] = [];
  /** Those whose kinds have a `step` rule. */
  readonly ruled: Company = this.company(({ spec }) => spec.rules.step !== undefined);
  private readonly byOpposedTeam: Named[] = [];
  private readonly byBlockedLayer: Named[] = [];
  private allCreatures: Company | undefined = undefined;

  add(actor: LiveActor): void {
    this.actors.push(actor);
    this.mayHaveExpired ||= actor.expiresIn === 0;
    if (actor.maxHealth > 0 || !actor.spec.isProjectile || actor.spec.rules.step) this.forget();
  }

  keep(actors: LiveActor[]): void {
    this.actors = actors;
    this.forget();
  }

  /** Drops all that was worked out from the list. */
  forget(): void {
    for (const company of this.companies) company.forget();
  }

  moved(): void {
    this.drift = 0;
    for (const company of this.companies) company.moved();
  }

  creatures(): Company {
    this.allCreatures ??= this.company(({ spec }) => !spec.isProjectile);
    return this.allCreatures;
  }

  find(id: number): LiveActor | undefined {
    const { actors } = this;
    let low = 0;
    for (let high = actors.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (actors[middle].id < id) low = middle + 1;
      else high = middle;
    }
    return actors[low]?.id === id ? actors[low] : undefined;
  }

  /** The actors that a team can hit. Without this list, every foe would be tested against every other. */
  opposing(team: string | undefined): Company {
    for (const known of this.byOpposedTeam) if (known.name === team) return known.company;
    return this.addOpposing(team);
  }

  /** The creatures whose layers block one. */
  blocking(layer: string): Company {
    for (const known of this.byBlockedLayer) if (known.name === layer) return known.company;
    return this.addBlocking(layer);
  }

  write(buffer: SnapshotBuffer): void {
    buffer.writeNumber(this.nextId);
    buffer.writeNumber(this.actors.length);
    for (const actor of this.actors) {
      buffer.writeNumber(actor.id);
      buffer.write(actor.build);
      buffer.write(actor.origin);
      actor.write(buffer);
    }
  }

  /** An actor that is of one kind both now and then stays the same object. */
  read(buffer: SnapshotBuffer, world: Simulation): void {
    const present = this.actors;
    this.moved();
    this.nextId = buffer.readNumber() | 0;
    const count = buffer.readNumber();
    // Made only once the lists turn out to differ.
    let changed: LiveActor[] | undefined;
    for (let i = 0, next = 0; i < count; i++) {
      const id = buffer.readNumber() | 0;
      const build = buffer.read<Build>();
      const origin = buffer.read<Origin>();
      while (next < present.length && present[next].id < id) next++;
      let actor: LiveActor | undefined = present[next];
      if (actor?.id !== id || actor.spec !== build.kind) {
        actor = new LiveActor(world, id, build, origin);
        world.watch(actor);
      }
      if (actor !== present[i] || actor.build !== build || actor.origin !== origin) changed ??= present.slice(0, i);
      changed?.push(actor);
      actor.build = build;
      actor.origin = origin;
      actor.read(buffer);
    }
    if (changed || count < present.length) this.keep(changed ?? present.slice(0, count));
  }

  private addOpposing(team: string | undefined): Company {
    const company = this.company((actor) => actor.team !== team && actor.maxHealth > 0);
    this.byOpposedTeam.push({ name: team, company });
    return company;
  }

  private addBlocking(blocked: string): Company {
    const company = this.company(
      ({ spec, layer, world }) => !spec.isProjectile && (world.setup.blockers.get(blocked)?.includes(layer) ?? false),
    );
    this.byBlockedLayer.push({ name: blocked, company });
    return company;
  }

  private company(admits: (actor: LiveActor) => boolean): Company {
    const company = new Company(() => this.actors.filter(admits));
    this.companies.push(company);
    return company;
  }
}
