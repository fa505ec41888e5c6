import type { Snapshot } from '../../core/index.js';
import { type Edit, type Effect, type Input, type Recorder, TICKS_PER_SECOND } from '../../world/index.js';
import type { LiveActor, Simulation } from '../../world/internal.js';
import { type Attack, isIn } from './attacks.js';

/** How far an attack has come. It is over for the enemy at `spent`, and it is parked on the next tick. */
type Phase = 'winding' | 'striking' | 'spent' | 'parked';

export type Status = 'going' | 'hit' | 'clear';

/** A moment of a bout, to go back to. */
export interface Moment {
  readonly snapshot: Snapshot;
  readonly tick: number;
  readonly phase: Phase;
  readonly calm: number;
}

/** With the hazards gone he must also be somewhere that he can stay. */
const CALM_TICKS = TICKS_PER_SECOND;
/** An attack that never ends, or a trap that never goes, is outlived after this long. */
const LONGEST_BOUT = 20 * TICKS_PER_SECOND;
export const NO_INPUT: Input = Object.freeze({});

/** One attack on the hero, from its tick 0, where the world now is, until he is hit or clear of it. */
export class Bout {
  tick = 0;
  phase: Phase = 'winding';
  /** For how many ticks he has done nothing with no hazard about. */
  calm = 0;
  readonly start: Moment;

  constructor(
    readonly world: Simulation,
    private readonly enemyId: number,
    private readonly attack: Attack,
    private readonly others: readonly Attack[],
  ) {
    this.follow();
    this.start = this.moment();
  }

  /** Whether the enemy has gone straight on into another attack. */
  get isFollowedUp(): boolean {
    return this.phase === 'spent' && this.others.some(({ states }) => this.isInAny(states));
  }

  moment(): Moment {
    const { tick, phase, calm } = this;
    return { snapshot: this.world.snapshot(), tick, phase, calm };
  }

  rewind({ snapshot, tick, phase, calm }: Moment): void {
    this.world.rewind(snapshot);
    this.tick = tick;
    this.phase = phase;
    this.calm = calm;
  }

  /** Holds an input for some ticks, or until it is decided. */
  hold(input: Input, ticks: number, stepper: Pick<Recorder, 'step'> = this.world): Status {
    const { world } = this;
    for (let left = ticks; left > 0; left--) {
      const effects = stepper.step(input, this.phase === 'spent' ? this.parking() : undefined);
      this.tick++;
      if (world.hero.life === 0 || effects.some(this.isHit)) return 'hit';
      this.follow();
      const isQuiet = input === NO_INPUT && this.phase === 'parked' && !world.actors.some(this.isHazard);
      this.calm = isQuiet ? this.calm + 1 : 0;
      if (this.calm >= CALM_TICKS || this.tick >= LONGEST_BOUT) return 'clear';
    }
    return 'going';
  }

  private readonly isHit = ({ type, actor }: Effect): boolean => type === 'hit' && actor === this.world.hero.id;

  private readonly isHazard = ({ spec, team, extras }: LiveActor): boolean =>
    spec.isProjectile && team !== this.world.hero.team && !extras?.stuck;

  /** What it has summoned has attacks of its own, which are not this one. */
  private parking(): Edit[] {
    const { enemyId } = this;
    const isTheirs = ({ id, spec, origin }: LiveActor): boolean =>
      id === enemyId || (!spec.isProjectile && origin.shooter === enemyId);
    return this.world.actors.filter(isTheirs).map(({ id }) => ({ park: id }));
  }

  private follow(): void {
    if (this.phase === 'spent' || this.phase === 'parked') {
      this.phase = 'parked';
      return;
    }
    const { states, bridges, lastStates } = this.attack;
    if (this.isInAny(states)) {
      if (this.phase === 'winding' && this.isInAny(lastStates)) this.phase = 'striking';
      return;
    }
    if (this.phase === 'striking' || !this.isInAny(bridges)) this.phase = 'spent';
  }

  private isInAny(paths: Attack['states']): boolean {
    const active = this.world.actor(this.enemyId)?.brain?.states ?? [];
    return paths.some((path) => isIn(active, path));
  }
}
