import type { Edit, GameTraceEntry, Input, StagedGame } from '../../game/internal.js';
import { TICKS_PER_SECOND } from '../../world/index.js';
import { isUnderWay, entersAttack } from './attacks.js';
import { DodgeTrial, NO_INPUT } from './bout.js';
import type { AttackStart } from './stage.js';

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
    private readonly attackStart: AttackStart,
    private readonly attackers: ReadonlySet<string>,
  ) {
    super(world, isActing(world, attackStart) ? 'acting' : 'spent');
    this.close = world.trace((entry) => this.onTrace(entry));
  }

  key(): number | undefined {
    return this.world.stateKey((this.tick * (CALM_TICKS + 1) + this.calmTicks) * PHASES.length + PHASES.indexOf(this.phase));
  }

  protected beforeTick(): readonly Edit[] | undefined {
    this.hasBegunAgain = false;
    return this.phase === 'spent' ? this.world.staging.editsToPark(this.attackStart.enemyId, this.attackers) : undefined;
  }

  protected afterTick(input: Input): boolean {
    if (this.phase !== 'acting') this.phase = 'parked';
    else if (this.hasBegunAgain || !isActing(this.world, this.attackStart)) this.phase = 'spent';
    const isQuiet = input === NO_INPUT && this.phase === 'parked' && !this.world.staging.hasHazard(this.attackers);
    this.calmTicks = isQuiet ? this.calmTicks + 1 : 0;
    return this.calmTicks >= CALM_TICKS;
  }

  private onTrace(entry: GameTraceEntry): void {
    if (entry.actor !== this.attackStart.enemyId) return;
    this.hasBegunAgain ||= this.attackStart.attackEntry.attack.entries.some(
      (attackEntry) => attackEntry.isDeclared && entersAttack(attackEntry, entry, this.world),
    );
  }
}

function isActing(world: StagedGame, { attackEntry, enemyId }: AttackStart): boolean {
  return isUnderWay(attackEntry.attack, world.actor(enemyId)?.states ?? []);
}
