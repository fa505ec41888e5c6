import type { Edit, GameTraceEntry, Input, StagedGame } from '../../game/internal.js';
import { TICKS_PER_SECOND } from '../../world/index.js';
import { isUnderWay, opens } from './attacks.js';
import { Bout, NO_INPUT } from './bout.js';
import type { Cue } from './stage.js';

/** How far an attack has come. It is over for the enemy at `spent`, and the enemy is parked on the next tick. */
const PHASES = ['acting', 'spent', 'parked'] as const;
type Phase = (typeof PHASES)[number];

/** With the hazards gone he must also be somewhere that he can stay, doing nothing. */
const CALM_TICKS = TICKS_PER_SECOND;

/** A bout in a world, where the enemy is alone with the hero and is stopped once its attack is over. */
export class StagedBout extends Bout<Phase> {
  /** Call it when the bout is done with. */
  readonly close: () => void;
  private hasBegunAgain = false;

  /** What `attackers` summon is judged by its own attacks. Any other summoned kind is part of this one. */
  constructor(
    private readonly world: StagedGame,
    private readonly cue: Cue,
    private readonly attackers: ReadonlySet<string>,
  ) {
    super(world, isActing(world, cue) ? 'acting' : 'spent');
    this.close = world.trace((entry) => this.note(entry));
  }

  key(): number | undefined {
    return this.world.stateKey((this.tick * (CALM_TICKS + 1) + this.calm) * PHASES.length + PHASES.indexOf(this.phase));
  }

  protected beforeTick(): readonly Edit[] | undefined {
    this.hasBegunAgain = false;
    return this.phase === 'spent' ? this.world.staging.editsToPark(this.cue.enemyId, this.attackers) : undefined;
  }

  protected afterTick(input: Input): boolean {
    if (this.phase !== 'acting') this.phase = 'parked';
    else if (this.hasBegunAgain || !isActing(this.world, this.cue)) this.phase = 'spent';
    const isQuiet = input === NO_INPUT && this.phase === 'parked' && !this.world.staging.hasHazard(this.attackers);
    this.calm = isQuiet ? this.calm + 1 : 0;
    return this.calm >= CALM_TICKS;
  }

  private note(entry: GameTraceEntry): void {
    if (entry.actor !== this.cue.enemyId) return;
    this.hasBegunAgain ||= this.cue.opening.attack.openings.some(
      (opening) => opening.isDeclared && opens(opening, entry, this.world),
    );
  }
}

function isActing(world: StagedGame, { opening, enemyId }: Cue): boolean {
  return isUnderWay(opening.attack, world.actor(enemyId)?.states ?? []);
}
