// Stages one attack in a world, and decides when the hero is clear of it.
import type { Snapshot } from '../../../core/index.js';
import {
  type Edit,
  type GameTraceEntry,
  type Input,
  isHitTaken,
  type StagedGame,
  type StagedPositions,
} from '../../../game/internal.js';
import { TICKS_PER_SECOND } from '../../../world/index.js';
import { withParts } from '../../game-queries.js';
import { NO_INPUT } from '../../moves.js';
import { isLevelHit } from '../../surfaces.js';
import { type AttackEntry, actorsMaking, entersAttack } from '../attacks.js';
import { DodgeTrial, MAX_TRIAL_SECONDS, type Stepper, type TrialRules } from '../trial.js';

/**
 * How to make an enemy begin an attack. `before` is the tick before it took the entry, or any tick if it was never seen
 * to.
 */
export interface AttackStart {
  readonly attackEntry: AttackEntry;
  readonly before: Snapshot;
  /** If the hero had been hit by then, and so may be reeling or held: the last moment at which he had not been. */
  readonly unhurt?: Snapshot;
  readonly enemyId: number;
  /** The actor that takes the entry, which is the enemy itself or one of its parts. */
  readonly actorId: number;
}

/** Brings a world to the tick before an attack, with the enemy alone with a hero who is at rest. */
export function takePositions(
  world: StagedGame,
  { before, unhurt, enemyId }: AttackStart,
  positions: StagedPositions,
  muted: readonly string[],
): void {
  const { staging } = world;
  if (unhurt) world.rewind(unhurt);
  const restoreHero = unhurt && staging.noteHero();
  world.rewind(before);
  restoreHero?.();
  staging.isolate(enemyId, muted);
  staging.position(enemyId, positions);
}

/**
 * Brings a world to the first tick of an attack, with the `muted` attacks made harmless. It returns whether the hero
 * has been hit already, and whether the enemy had to be forced to attack. A recorder can be given as the `stepper`.
 */
export function stageAttack(
  world: StagedGame,
  start: AttackStart,
  positions: StagedPositions,
  muted: readonly string[],
  stepper: Stepper = world,
): { isHit: boolean; isForced: boolean } {
  const { staging } = world;
  const { attackEntry, enemyId, actorId } = start;
  const prepare = (): void => takePositions(world, start, positions, muted);
  const events: string[] = [];
  const stopListening = world.trace((entry) => {
    const { actor } = entry;
    if (actor === actorId && entersAttack(attackEntry, entry, world)) events.push('entered');
    else if (actor === world.hero.id && isHitTaken(entry) && !isLevelHit(world, entry)) events.push('hit');
  });
  try {
    prepare();
    stepper.step();
    if (events.includes('entered')) return { isHit: events.includes('hit'), isForced: false };

    // The enemy does not attack by itself from here, so it is forced. One tick first lets it sense the hero in his new
    // place.
    prepare();
    staging.makeHeroDodge();
    stepper.step();
    if (!world.actor(enemyId)) prepare();
    staging.position(enemyId, positions);
    events.length = 0;
    world.actor(actorId)?.brain?.force(attackEntry.path);
    return { isHit: events.includes('hit'), isForced: true };
  } finally {
    stopListening();
  }
}

/**
 * How far an attack has come. At `spent` the enemy has finished it, and on the next tick the enemy's brain is parked.
 */
const PHASES = ['acting', 'spent', 'parked'] as const;
type AttackPhase = (typeof PHASES)[number];

/**
 * After the hazards are gone, the hero must stay unhurt for this long while pressing nothing, to show that he is in a
 * safe place.
 */
const CALM_TICKS = TICKS_PER_SECOND;

/** A trial in a world. The enemy is alone with the hero, and is stopped once its attack is over. */
export class SceneTrial extends DodgeTrial<AttackPhase> {
  /** Stops listening to the world. Call it when the trial is no longer needed. */
  readonly close: () => void;
  /** Whether any play has lasted as long as a trial may, while bullets could still have hurt the hero. */
  hasLeftBulletsUnjudged = false;
  private hasBegunAgain = false;
  private readonly firstY = this.game.hero.y;

  /**
   * A summoned creature of one of the `attackers` kinds is judged by its own attacks. Any other summoned kind is part
   * of this attack.
   */
  constructor(
    private readonly world: StagedGame,
    private readonly staged: AttackStart,
    private readonly attackers: ReadonlySet<string>,
    rules?: TrialRules,
  ) {
    super(world, isActing(world, staged) ? 'acting' : 'spent', rules);
    this.close = world.trace((entry) => this.onTrace(entry));
  }

  override key(): number | undefined {
    return this.world.stateKey(
      (this.tick * (CALM_TICKS + 1) + this.calmTicks) * PHASES.length + PHASES.indexOf(this.phase),
    );
  }

  protected override beforeTick(): readonly Edit[] | undefined {
    this.hasBegunAgain = false;
    return this.phase === 'spent' ? this.world.staging.editsToPark(this.staged.enemyId, this.attackers) : undefined;
  }

  protected afterTick(input: Input): boolean {
    if (this.phase !== 'acting') this.phase = 'parked';
    else if (this.hasBegunAgain || !isActing(this.world, this.staged)) this.phase = 'spent';
    const isQuiet = input === NO_INPUT && this.phase === 'parked' && !this.world.staging.hasHazard(this.attackers);
    if (this.time >= MAX_TRIAL_SECONDS * this.rate && this.world.staging.bullets?.hasHazard())
      this.hasLeftBulletsUnjudged = true;
    this.calmTicks = isQuiet ? Math.min(this.calmTicks + 1, CALM_TICKS) : 0;
    return this.calmTicks >= CALM_TICKS && !this.isFallingBelow(this.firstY);
  }

  private onTrace(entry: GameTraceEntry): void {
    if (entry.actor !== this.staged.actorId) return;
    this.hasBegunAgain ||= this.staged.attackEntry.attack.entries.some(
      (attackEntry) => attackEntry.isDeclared && entersAttack(attackEntry, entry, this.world),
    );
  }
}

function isActing(world: StagedGame, { attackEntry, enemyId }: AttackStart): boolean {
  return actorsMaking(attackEntry.attack, withParts(world, enemyId)).length > 0;
}
