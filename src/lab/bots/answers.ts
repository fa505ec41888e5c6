// A bot's memory of how to escape each attack. Random plans seldom hit on a parry or a long jump at the right moment,
// so the bot searches for escapes when it first meets an attack, and uses them again whenever that attack comes.
import type { RandomStream } from '../../core/index.js';
import { type Coroutine, type LiveGame, POINTER } from '../../game/internal.js';
import { stepSpeculatively } from '../abilities.js';
import { livingFoeHealth, scaledTicks } from '../game-queries.js';
import type { PlanMaker } from './plans.js';
import { AWAY, type Hold, headingsIn, type Sequence, TOWARD, ticksOf } from './sequences.js';
import type { Threat, Trial } from './threats.js';

/** A way to escape an attack. */
export interface Answer {
  readonly sequence: Sequence;
  /** How many ticks before the hit the sequence begins. This is the middle of the window. */
  readonly lead: number;
  /** For how many ticks after the hit the danger goes on. */
  readonly lasts: number;
  /** At how many consecutive ticks the sequence can begin and still work. */
  readonly window: number;
  /** The damage that the hero dealt by attacking straight afterwards. A parry often leaves an opening. */
  readonly reward: number;
  /** False if the answer escapes only the first hit of several. */
  readonly isComplete: boolean;
}

const MAX_ANSWERS = 3;
// These are in ticks at 60 a second.
/** How long before the hit a single press is tried. A parry has a narrow window, so the short leads are close together. */
const PRESS_LEADS = [1, 3, 5, 8, 11, 15, 20, 27];
const LATE_RUN_LEAD = 18;
const PRESS_TICKS = 4;
const LEAST_ALLOWANCE = 400;
const LONG_HOLD_TICKS = 100;
/** A window is measured up to this far each way. */
const MAX_SHIFT = 8;
/** An answer is simple if it has this window, and begins at most this many ticks before the hit. */
const EASY = { window: 9, ticks: 24 } as const;
const COUNTERATTACK_TICKS = 36;
/** An escape from the first hit of several counts if it leaves this long to answer the next. */
const LEAST_RESPITE = 14;
/** A search tries this many random sequences if no single press escapes, as far as its allowance goes. */
const RANDOM_TRIES = 120;

export class AnswerMemory {
  private readonly byAttack = new Map<string, readonly Answer[]>();
  /** The attacks with such simple answers that ordinary plans find some like them. */
  private readonly easy = new Set<string>();
  /** The attack that last followed each sign. */
  private readonly attackAfter = new Map<string, string>();
  /** The attacks that have come with no sign. */
  private readonly unannounced = new Set<string>();

  constructor(
    private readonly game: LiveGame,
    private readonly maker: PlanMaker,
    private readonly random: RandomStream,
    /** How many more ticks the searches may play. The bot adds to it as the fight goes on. */
    public allowance: number,
  ) {}

  /** The answers to an attack, best first. */
  answersTo({ attack }: Threat): readonly Answer[] {
    return this.byAttack.get(attack) ?? [];
  }

  isEasy({ attack }: Pick<Threat, 'attack'>): boolean {
    return this.easy.has(attack);
  }

  /** Whether these signs may announce an attack that is not easy. With no sign, any such attack may be coming. */
  needsAnswer(signs: readonly string[]): boolean {
    const isHard = (attack: string | undefined): boolean => attack === undefined || !this.easy.has(attack);
    if (signs.length === 0) return [...this.unannounced].some(isHard);
    return signs.some((sign) => isHard(this.attackAfter.get(sign)));
  }

  /** Whether one of these signs has announced an attack that has answers, but no easy one. */
  knowsHardAttack(signs: readonly string[]): boolean {
    return signs.some((sign) => {
      const attack = this.attackAfter.get(sign);
      return attack !== undefined && !this.easy.has(attack) && (this.byAttack.get(attack) ?? []).length > 0;
    });
  }

  /** Remembers that these signs were followed by this threat. */
  associate(signs: readonly string[], { attack }: Threat): void {
    // With several signs at once, there is no telling which of them announced the attack.
    for (const sign of signs) if (signs.length === 1 || !this.attackAfter.has(sign)) this.attackAfter.set(sign, attack);
  }

  /** Searches for answers to a threat, and remembers the best. It returns those that it has just found. */
  *learn(threat: Threat, signs: readonly string[]): Coroutine<readonly Answer[]> {
    // A search that has to stop almost at once would find nothing, and would use up what has been saved so far.
    if (this.allowance < scaledTicks(this.game, LEAST_ALLOWANCE)) return [];
    const { maker, game } = this;
    const spent = threat.ticksPlayed;
    const mayGoOn = (): boolean => threat.ticksPlayed - spent < this.allowance;
    const found: Answer[] = [];
    for (const tries of this.simpleTries(threat)) {
      for (const [sequence, lead] of tries) {
        const answer = mayGoOn() ? yield* this.tryAnswer(threat, sequence, lead) : undefined;
        if (!answer) continue;
        found.push(answer);
        break;
      }
    }
    const isWide = ({ isComplete, window }: Answer): boolean => isComplete && window >= scaledTicks(game, PRESS_TICKS);
    for (let left = RANDOM_TRIES; left > 0 && mayGoOn() && !found.some(isWide); left--) {
      const sequence = this.randomSequence();
      const answer = yield* this.tryAnswer(threat, sequence, this.randomLead(threat, sequence));
      if (answer) found.push(answer);
    }
    this.allowance -= threat.ticksPlayed - spent;

    const [loose, short] = [EASY.window, EASY.ticks].map((ticks) => scaledTicks(game, ticks));
    if (signs.length === 0 && found.length > 0) this.unannounced.add(threat.attack);
    const simple = found.filter(({ isComplete, window, lead }) => isComplete && window >= loose && lead <= short);
    // If only one button escapes, a bot must save that button for the right moment, however wide its window is.
    if (simple.length > 1 || simple.some(({ sequence }) => sequence.every(({ held }) => held.length === 0)))
      this.easy.add(threat.attack);
    const best = found.sort(byMerit).slice(0, MAX_ANSWERS - 1);
    // An older answer is kept too, because the attack may need another answer from another place.
    const older = this.answersTo(threat).filter((old) => !best.some((each) => isSameAs(old, each)));
    this.byAttack.set(threat.attack, [...best, ...older].slice(0, MAX_ANSWERS).sort(byMerit));
    for (const { sequence } of best) for (const { held } of sequence) for (const each of held) maker.markProven(each);
    return best;
  }

  /** Lists of sequences with their leads. The sequences of one list are so alike that one of them is enough. */
  private simpleTries({ impact }: Threat): [Sequence, number][][] {
    const { game, maker } = this;
    const { hero, pointer, buttons } = maker;
    const [tap, long] = [PRESS_TICKS, LONG_HOLD_TICKS].map((ticks) => scaledTicks(game, ticks));
    const leads = [...new Set(PRESS_LEADS.map((lead) => Math.min(scaledTicks(game, lead), impact)))];
    const fewLeads = leads.filter((_, i) => i % 2 === 1);
    const modifiers = [...hero.steeringModifiers, ...hero.outrunning];
    const presses = buttons
      .filter((control) => !hero.attackModifiers.includes(control))
      .map((control) => {
        const held = control === POINTER ? [control] : [control, ...pointer];
        const at = (some: readonly number[], hold: Omit<Hold, 'held'>): [Sequence, number][] =>
          some.map((lead) => [[{ held, ...hold }], lead]);
        const isMove = hero.moves.includes(control);
        return [
          ...at(leads, { ticks: tap }),
          ...at(isMove ? fewLeads : leads.slice(-1), { ticks: long }),
          ...(isMove ? [TOWARD, AWAY].flatMap((heading) => at(fewLeads, { ticks: Math.ceil(long / 4), heading })) : []),
        ];
      });
    const runs = [[], ...modifiers.map((control) => [control])].map((held) =>
      headingsIn(game)
        .slice(0, -1)
        .map((heading): [Sequence, number] => [[{ held, heading, ticks: 4 * (impact + long) }], impact]),
    );
    // A run is tried late first, as a short answer fits more situations.
    const late = Math.min(scaledTicks(game, LATE_RUN_LEAD), impact);
    const lateRuns = late < impact ? runs[0].map(([sequence]): [Sequence, number] => [sequence, late]) : [];
    return [[...lateRuns, ...runs.flat()], ...presses];
  }

  private randomSequence(): Sequence {
    const { game, maker, random } = this;
    const heading = (): number | undefined => random.pick(headingsIn(game));
    const technique = random.chance(0.7) ? maker.randomTechnique(heading) : undefined;
    if (technique) return technique;
    return Array.from({ length: random.integer(1, 3) }, () => ({
      held: maker.randomButtons(),
      ticks: scaledTicks(game, random.integer(1, random.pick([8, 25, 60]))),
      heading: heading(),
    }));
  }

  /** A sequence usually has to be well under way when the hit comes. */
  private randomLead({ impact }: Threat, [first]: Sequence): number {
    const reach = scaledTicks(this.game, PRESS_LEADS[PRESS_LEADS.length - 1]);
    return Math.min(this.random.integer(1, reach) + (this.random.chance(0.5) ? first.ticks : 0), impact);
  }

  /** If a sequence escapes, this measures its window and its reward. */
  private *tryAnswer(threat: Threat, sequence: Sequence, lead: number): Coroutine<Answer | undefined> {
    const { game } = this;
    const inputs = this.maker.bearing.inputsOf(sequence);
    const start = threat.impact - lead;
    const first = yield* threat.trial(start, inputs);
    const respiteEnds = threat.impact + scaledTicks(game, LEAST_RESPITE);
    const isPartial = ({ endsAt }: Trial): boolean => endsAt >= respiteEnds && lead <= scaledTicks(game, LEAST_RESPITE);
    if (!first.hasEscaped && !isPartial(first)) return undefined;
    const works = (trial: Trial): boolean => trial.hasEscaped || (!first.hasEscaped && isPartial(trial));

    const maxShift = scaledTicks(game, MAX_SHIFT);
    const edges: number[] = [];
    for (const way of [-1, 1]) {
      // The edge is found by bisection. `low` is a shift that works, and `high` is one that fails or is too far.
      let [low, high] = [0, Math.min(maxShift, way < 0 ? start : lead) + 1];
      for (let shift = high - 1; high - low > 1; shift = (low + high) >> 1) {
        if (works(yield* threat.trial(start + way * shift, inputs))) low = shift;
        else high = shift;
      }
      edges.push(start + way * low);
    }
    const middle = Math.floor((edges[0] + edges[1]) / 2);
    const { endsAt } = yield* threat.trial(middle, inputs);
    return {
      sequence: cutAt(sequence, endsAt + 1 - middle),
      lead: threat.impact - middle,
      lasts: Math.max(endsAt - threat.impact, 0),
      window: edges[1] - edges[0] + 1,
      reward: first.hasEscaped ? this.counterattack(threat) : 0,
      isComplete: first.hasEscaped,
    };
  }

  /** Attacks from where a trial has ended, and returns the damage dealt. */
  private counterattack(threat: Threat): number {
    const { game, maker } = this;
    const before = livingFoeHealth(game);
    const inputs = maker.bearing.inputsOf(maker.counterattack(scaledTicks(game, COUNTERATTACK_TICKS)));
    for (const input of inputs) stepSpeculatively(game, input);
    threat.ticksPlayed += inputs.length;
    return before - livingFoeHealth(game);
  }
}

function byMerit(a: Answer, b: Answer): number {
  return (
    Number(b.isComplete) - Number(a.isComplete) || b.reward * b.window - a.reward * a.window || b.window - a.window
  );
}

function isSameAs(a: Answer, b: Answer): boolean {
  const [first, second] = [a, b].map(({ sequence }) =>
    sequence.map(({ held, heading }) => `${held} ${heading}`).join(),
  );
  return first === second;
}

/** The first `ticks` ticks of a sequence. */
function cutAt(sequence: Sequence, ticks: number): Sequence {
  return sequence
    .map((hold, i) => ({ ...hold, ticks: Math.min(hold.ticks, ticks - ticksOf(sequence.slice(0, i))) }))
    .filter((hold) => hold.ticks > 0);
}
