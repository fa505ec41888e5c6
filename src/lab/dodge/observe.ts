import { distanceBetween } from '../../body/index.js';
import { RandomStream, streamFor } from '../../core/index.js';
import type { GameTraceEntry, LiveGameActor, StagedGame } from '../../game/internal.js';
import { TICKS_PER_SECOND } from '../../world/index.js';
import { type Attack, isUnderWay, type Opening, opens } from './attacks.js';
import type { Cue } from './stage.js';

/** What an enemy was seen to do to a hero who stood still. */
export interface Observation {
  /** One for each form that an attack took. */
  readonly cues: readonly Cue[];
  /** Declared openings that it never went into, and so has to be sent into from a standing start. */
  readonly unseen: readonly Opening[];
  /** The names of the hits that the hero took, each with how far apart the two were when that attack last began. */
  readonly hits: ReadonlyMap<string, number | undefined>;
}

/** One attack, as far as it has been seen. */
interface Sighting {
  readonly cue: Cue;
  /** What tells its forms apart: where and at what health it began, and the states that it went through. */
  readonly form: string[];
  windUpTicks: number;
}

const ROUND_TICKS = 15 * TICKS_PER_SECOND;
const DISTANCES = [2, 6, 12];
/** Later phases have attacks, and timings, of their own. */
const HEALTH_SHARES = [1, 0.45, 0.15];
const ROUNDS = 2 * DISTANCES.length * HEALTH_SHARES.length;
const MOST_FORMS = 12;

/** Watches one enemy, alone with the hero, to find the moments at which it really begins its attacks. */
export function observe(world: StagedGame, enemyId: number, attacks: readonly Attack[]): Observation {
  const { staging } = world;
  staging.isolate(enemyId);
  const start = world.snapshot();
  const random = new RandomStream(streamFor(world.seed, 'dodge'));
  const watcher = new Watcher(world, enemyId, attacks);
  const stopListening = world.trace((entry) => watcher.note(entry));
  const places = DISTANCES.map((distance) => staging.findPositions(enemyId, distance, false));
  for (let round = 0; round < ROUNDS; round++) {
    world.rewind(start);
    world.reseed(random);
    const enemy = world.actor(enemyId) as LiveGameActor;
    const positions = places[round % places.length];
    if (positions) staging.position(enemyId, positions);
    const share = HEALTH_SHARES[Math.floor(round / places.length) % HEALTH_SHARES.length];
    world.setHealth?.(enemyId, enemy.maxHealth * share);
    // Some attack only when they are provoked.
    if (round >= ROUNDS / 2) staging.hurt(enemyId, { attack: 'provocation', damage: 0, force: 0 });
    watcher.watch(enemy, share);
  }
  stopListening();

  const quickestFirst = [...watcher.quickest.values()]
    .sort((a, b) => a.windUpTicks - b.windUpTicks)
    .map(({ cue }) => cue);
  const seen = attacks.flatMap((attack) =>
    quickestFirst.filter(({ opening }) => opening.attack === attack).slice(0, MOST_FORMS),
  );
  const unseen = attacks
    .flatMap(({ openings }) => openings)
    .filter((opening) => opening.isDeclared && !seen.some((cue) => cue.opening === opening));
  return {
    cues: [...seen, ...unseen.map((opening) => ({ opening, before: start, enemyId }))],
    unseen,
    hits: watcher.hits,
  };
}

class Watcher {
  /** Of each form, the one with the shortest wind-up. */
  readonly quickest = new Map<string, Sighting>();
  readonly hits = new Map<string, number | undefined>();
  private readonly begunAt = new Map<string, number>();
  private readonly going = new Map<Attack, Sighting>();
  private entered: string[] = [];
  private opened: Opening[] = [];
  private struck: string[] = [];

  constructor(
    private readonly world: StagedGame,
    private readonly enemyId: number,
    private readonly attacks: readonly Attack[],
  ) {}

  note(entry: GameTraceEntry): void {
    const { actor, event, name } = entry;
    if (actor === this.enemyId && (event === 'enter' || event === 'start')) {
      this.entered.push(name);
      for (const { openings } of this.attacks)
        this.opened.push(...openings.filter((each) => opens(each, entry, this.world)));
    } else if (actor === this.world.hero.id && event === 'hit') this.struck.push(name);
  }

  watch(enemy: LiveGameActor, share: number): void {
    const { world, enemyId, going } = this;
    const { kind } = enemy;
    for (let tick = 0; tick < ROUND_TICKS && world.staging.isAlive(enemyId) && enemy.kind === kind; tick++) {
      world.staging.makeHeroUnkillable();
      const [before, { onFloor }, earlier] = [world.snapshot(), enemy, enemy.brain?.states ?? []];
      const apart =
        world.perspective === 'top-down' ? distanceBetween(enemy, world.hero) : Math.abs(enemy.x - world.hero.x);
      this.entered = [];
      this.opened = [];
      world.step();
      const states = enemy.brain?.states ?? [];
      for (const attack of this.attacks) {
        const opening = attack.openings.find(
          (each) => this.opened.includes(each) && (each.isDeclared || !isUnderWay(attack, earlier)),
        );
        if (opening || !isUnderWay(attack, states)) this.finish(attack);
        if (opening) {
          going.set(attack, {
            cue: { opening, before, enemyId },
            form: [attack.name, `${opening.path} ${share} ${onFloor}`],
            windUpTicks: 0,
          });
          this.begunAt.set(attack.name, apart);
        }
        const sighting = going.get(attack);
        if (!sighting) continue;
        sighting.form.push(
          ...this.entered.filter(
            (name) => !sighting.form.includes(name) && attack.states.some(({ path }) => path.includes(name)),
          ),
        );
        if (enemy.brain?.telegraph === attack.name) sighting.windUpTicks++;
      }
      for (const name of this.struck.splice(0)) this.hits.set(name, this.begunAt.get(name) ?? this.hits.get(name));
    }
    // One that the round's end cut short would pass for a quick one, so it counts only for want of another.
    for (const [attack, sighting] of going) {
      sighting.windUpTicks = Infinity;
      const isKnown = [...this.quickest.values()].some(({ cue }) => cue.opening === sighting.cue.opening);
      if (isKnown) going.delete(attack);
      else this.finish(attack);
    }
  }

  private finish(attack: Attack): void {
    const sighting = this.going.get(attack);
    if (!sighting) return;
    this.going.delete(attack);
    const form = JSON.stringify(sighting.form);
    if (sighting.windUpTicks <= (this.quickest.get(form)?.windUpTicks ?? Infinity)) this.quickest.set(form, sighting);
  }
}
