// Watches one enemy of a scene attack a hero who stands still, to find the moments at which its attacks really begin.
import { RandomStream, type Snapshot, streamFor } from '../../../core/index.js';
import { type GameTraceEntry, isHitTaken, type LiveGameActor, type StagedGame } from '../../../game/internal.js';
import { TICKS_PER_SECOND } from '../../../world/index.js';
import { belongsTo, groundDistance, tellOf, withParts } from '../../game-queries.js';
import { isLevelHit } from '../../surfaces.js';
import { type AttackEntry, type AttackInfo, actorsMaking, entersAttack, partKindOf } from '../attacks.js';
import type { AttackStart } from './trial.js';

/** What an enemy was seen to do to a hero who stood still. */
export interface SceneSurvey {
  /** One start for each form that an attack took, and one for each of the `unseen` entries. */
  readonly starts: readonly AttackStart[];
  /** Declared entries that the enemy never took. It has to be forced into those from a standing start. */
  readonly unseen: readonly AttackEntry[];
  /**
   * The name of each hit that the hero took, with the distance between him and the enemy when that attack last began.
   */
  readonly hits: ReadonlyMap<string, number | undefined>;
}

type TakenEntry = Pick<AttackStart, 'attackEntry' | 'actorId'>;

/** One use of an attack that is being watched. */
interface ObservedAttack {
  readonly attackStart: AttackStart;
  /**
   * What tells the forms of an attack apart: its entry and actor, the enemy's health, whether the enemy was on the floor, and the
   * states that followed.
   */
  readonly form: string[];
  windUpTicks: number;
}

const ROUND_TICKS = 15 * TICKS_PER_SECOND;
const DISTANCES = [2, 6, 12];
/** The enemy is watched at several healths, because later phases have their own attacks and timings. */
const HEALTH_SHARES = [1, 0.45, 0.15];
const ROUNDS = 2 * DISTANCES.length * HEALTH_SHARES.length;
const MAX_FORMS = 12;

/** Plays several rounds with the enemy alone with the hero, at different distances and healths. */
export function surveyEnemy(world: StagedGame, enemyId: number, attacks: readonly AttackInfo[]): SceneSurvey {
  const { staging } = world;
  staging.isolate(enemyId);
  const start = world.snapshot();
  const random = new RandomStream(streamFor(world.seed, 'dodge'));
  const surveyor = new SceneSurveyor(world, enemyId, attacks);
  const stopListening = world.trace((entry) => surveyor.onTrace(entry));
  const places = DISTANCES.map((distance) => staging.findPositions(enemyId, distance, false));
  for (let round = 0; round < ROUNDS; round++) {
    world.rewind(start);
    world.reseed(random);
    const enemy = world.actor(enemyId) as LiveGameActor;
    const positions = places[round % places.length];
    if (positions) staging.position(enemyId, positions);
    const share = HEALTH_SHARES[Math.floor(round / places.length) % HEALTH_SHARES.length];
    for (const { id, maxHealth } of withParts(world, enemyId)) world.setHealth?.(id, maxHealth * share);
    // Some enemies attack only when they are provoked.
    if (round >= ROUNDS / 2) staging.hurt(enemyId, { attack: 'provocation', damage: 0, force: 0 });
    surveyor.playRound(enemy, share);
  }
  stopListening();

  const quickestFirst = [...surveyor.quickest.values()]
    .sort((a, b) => a.windUpTicks - b.windUpTicks)
    .map(({ attackStart }) => attackStart);
  const seen = attacks.flatMap((attack) =>
    quickestFirst.filter(({ attackEntry }) => attackEntry.attack === attack).slice(0, MAX_FORMS),
  );
  const unseen = attacks
    .flatMap(({ entries }) => entries)
    .filter(
      (attackEntry) => attackEntry.isDeclared && !seen.some((attackStart) => attackStart.attackEntry === attackEntry),
    );
  world.rewind(start);
  const forced = unseen.flatMap((attackEntry) =>
    withParts(world, enemyId)
      .filter((actor) => partKindOf(actor) === attackEntry.partKind)
      .map(({ id }) => ({ attackEntry, before: start, enemyId, actorId: id })),
  );
  return { starts: [...seen, ...forced], unseen, hits: surveyor.hits };
}

class SceneSurveyor {
  /** For each form of an attack, the use with the shortest wind-up. */
  readonly quickest = new Map<string, ObservedAttack>();
  readonly hits = new Map<string, number | undefined>();
  private readonly startDistances = new Map<string, number>();
  private readonly inProgress = new Map<AttackInfo, ObservedAttack>();
  private entered: string[] = [];
  private entriesTaken: TakenEntry[] = [];
  private wasHit = false;
  private hitNames: string[] = [];

  constructor(
    private readonly world: StagedGame,
    private readonly enemyId: number,
    private readonly attacks: readonly AttackInfo[],
  ) {}

  onTrace(entry: GameTraceEntry): void {
    const { actor, event, name } = entry;
    const { world } = this;
    if ((event === 'enter' || event === 'start') && belongsTo(world, actor, this.enemyId)) {
      this.entered.push(name);
      for (const attackEntry of this.attacks.flatMap(({ entries }) => entries))
        if (entersAttack(attackEntry, entry, world)) this.entriesTaken.push({ attackEntry, actorId: actor });
    } else if (actor === world.hero.id && isHitTaken(entry)) {
      this.wasHit = true;
      if (!isLevelHit(world, entry)) this.hitNames.push(name);
    }
  }

  playRound(enemy: LiveGameActor, share: number): void {
    const { world, enemyId, inProgress } = this;
    const { kind } = enemy;
    const makersOf = (attack: AttackInfo): LiveGameActor[] => actorsMaking(attack, withParts(world, enemyId));
    const makers = new Map(this.attacks.map((attack) => [attack, makersOf(attack)]));
    let unhurt: Snapshot | undefined;
    for (let tick = 0; tick < ROUND_TICKS && world.staging.isAlive(enemyId) && enemy.kind === kind; tick++) {
      world.staging.makeHeroUnkillable();
      const [before, { onFloor }] = [world.snapshot(), enemy];
      const apart = groundDistance(world, enemy, world.hero);
      this.entered = [];
      this.entriesTaken = [];
      world.step();
      for (const attack of this.attacks) {
        const taken = this.findBeginning(attack, makers.get(attack) as LiveGameActor[]);
        const making = makersOf(attack);
        makers.set(attack, making);
        if (taken || making.length === 0) this.finish(attack);
        if (taken) {
          inProgress.set(attack, {
            attackStart: { ...taken, before, unhurt, enemyId },
            form: [attack.name, `${taken.attackEntry.path} ${taken.actorId} ${share} ${onFloor}`],
            windUpTicks: 0,
          });
          this.startDistances.set(attack.name, apart);
        }
        const observed = inProgress.get(attack);
        if (!observed) continue;
        observed.form.push(
          ...this.entered.filter(
            (name) => !observed.form.includes(name) && attack.states.some(({ path }) => path.includes(name)),
          ),
        );
        if (making.some((each) => isWindingUp(each, attack))) observed.windUpTicks++;
      }
      if (this.wasHit) unhurt ??= before;
      this.wasHit = false;
      for (const name of this.hitNames.splice(0))
        this.hits.set(name, this.startDistances.get(name) ?? this.hits.get(name));
    }
    // An attack that the end of the round cut short would look quick, so it is kept only if its entry was seen no other
    // time.
    for (const [attack, observed] of inProgress) {
      observed.windUpTicks = Infinity;
      const isKnown = [...this.quickest.values()].some(
        ({ attackStart }) => attackStart.attackEntry === observed.attackStart.attackEntry,
      );
      if (isKnown) inProgress.delete(attack);
      else this.finish(attack);
    }
  }

  /**
   * The entry by which an attack has just begun, if it has. `earlier` were making it before this tick. A part that joins in
   * an attack of its owner's, or of another part's, does not begin a new one.
   */
  private findBeginning(attack: AttackInfo, earlier: readonly LiveGameActor[]): TakenEntry | undefined {
    return attack.entries
      .flatMap((entry) => this.entriesTaken.filter(({ attackEntry }) => attackEntry === entry))
      .find(({ attackEntry, actorId }) => earlier.every(({ id }) => id === actorId && attackEntry.isDeclared));
  }

  private finish(attack: AttackInfo): void {
    const observed = this.inProgress.get(attack);
    if (!observed) return;
    this.inProgress.delete(attack);
    const form = JSON.stringify(observed.form);
    if (observed.windUpTicks <= (this.quickest.get(form)?.windUpTicks ?? Infinity)) this.quickest.set(form, observed);
  }
}

function isWindingUp(actor: LiveGameActor, { name }: AttackInfo): boolean {
  return actor.telegraph === undefined ? tellOf(actor) !== undefined : actor.telegraph === name;
}
