import type { Snapshot } from '../../../core/index.js';
import type { Edit, GameTraceEntry, Input, StagedGame, StagedPositions } from '../../../game/internal.js';
import { TICKS_PER_SECOND } from '../../../world/index.js';
import { type AttackEntry, entersAttack, isUnderWay } from '../attacks.js';
import { DodgeTrial, NO_INPUT } from '../trial.js';

/** The tick before an enemy goes into an opening, or if it was never seen to, any. */
export interface AttackStart {
  readonly attackEntry: AttackEntry;
  readonly before: Snapshot;
  readonly enemyId: number;
}

/** Brings a world to an attack's tick 0, with the `muted` attacks harmless. Returns whether the hero was hit by then. */
export function stageAttack(
  world: StagedGame,
  { attackEntry, before, enemyId }: AttackStart,
  positions: StagedPositions,
  muted: readonly string[],
): { isHit: boolean; isForced: boolean } {
  const { staging } = world;
  const prepare = (): void => {
    world.rewind(before);
    staging.isolate(enemyId, muted);
    staging.position(enemyId, positions);
  };
  const events: string[] = [];
  const stopListening = world.trace((entry) => {
    const { actor, event } = entry;
    if (actor === enemyId && entersAttack(attackEntry, entry, world)) events.push('opening');
    else if (actor === world.hero.id && event === 'hit') events.push('hit');
  });
  try {
    prepare();
    world.step();
    if (events.includes('opening')) return { isHit: events.includes('hit'), isForced: false };

    // From here it would not attack by itself. One tick lets it sense the hero in his new place.
    prepare();
    staging.makeHeroDodge();
    world.step();
    if (!world.actor(enemyId)) prepare();
    staging.position(enemyId, positions);
    events.length = 0;
    world.actor(enemyId)?.brain?.force(attackEntry.path);
    return { isHit: events.includes('hit'), isForced: true };
  } finally {
    stopListening();
  }
}

/** How far an attack has come. It is over for the enemy at `spent`, and the enemy is parked on the next tick. */
const PHASES = ['acting', 'spent', 'parked'] as const;
type Phase = (typeof PHASES)[number];

/** With the hazards gone he must also be somewhere that he can stay, doing nothing. */
const CALM_TICKS = TICKS_PER_SECOND;

/** A bout in a world, where the enemy is alone with the hero and is stopped once its attack is over. */
export class SceneTrial extends DodgeTrial<Phase> {
  /** Call it when the bout is done with. */
  readonly close: () => void;
  private hasBegunAgain = false;

  /** What `attackers` summon is judged by its own attacks. Any other summoned kind is part of this one. */
  constructor(
    private readonly world: StagedGame,
    private readonly staged: AttackStart,
    private readonly attackers: ReadonlySet<string>,
  ) {
    super(world, isActing(world, staged) ? 'acting' : 'spent');
    this.close = world.trace((entry) => this.onTrace(entry));
  }

  key(): number | undefined {
    return this.world.stateKey(
      (this.tick * (CALM_TICKS + 1) + this.calmTicks) * PHASES.length + PHASES.indexOf(this.phase),
    );
  }

  protected beforeTick(): readonly Edit[] | undefined {
    this.hasBegunAgain = false;
    return this.phase === 'spent' ? this.world.staging.editsToPark(this.staged.enemyId, this.attackers) : undefined;
  }

  protected afterTick(input: Input): boolean {
    if (this.phase !== 'acting') this.phase = 'parked';
    else if (this.hasBegunAgain || !isActing(this.world, this.staged)) this.phase = 'spent';
    const isQuiet = input === NO_INPUT && this.phase === 'parked' && !this.world.staging.hasHazard(this.attackers);
    this.calmTicks = isQuiet ? this.calmTicks + 1 : 0;
    return this.calmTicks >= CALM_TICKS;
  }

  private onTrace(entry: GameTraceEntry): void {
    if (entry.actor !== this.staged.enemyId) return;
    this.hasBegunAgain ||= this.staged.attackEntry.attack.entries.some(
      (attackEntry) => attackEntry.isDeclared && entersAttack(attackEntry, entry, this.world),
    );
  }
}

function isActing(world: StagedGame, { attackEntry, enemyId }: AttackStart): boolean {
  return isUnderWay(attackEntry.attack, world.actor(enemyId)?.states ?? []);
}
