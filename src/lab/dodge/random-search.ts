// The random search for an escape. It keeps the inputs that let the hero last longest, changes them shortly before the
// hit, and plays again. It uses every control, in any combination and at any hold length. An escape that it finds is
// real, but it can never show that there is none.
import { RandomStream, streamFor } from '../../core/index.js';
import type { Input, LiveGame } from '../../game/internal.js';
import type { HeroAbilities } from '../abilities.js';
import { scaledTicks } from '../game-queries.js';
import { holdsOf, type InputHold, InputPicker, inputsOf, NO_INPUT } from '../moves.js';
import type { Effort } from './effort.js';
import type { DodgeTrial, TrialSnapshot, TrialStatus } from './trial.js';

/**
 * Some inputs, and how they fare in a trial. They are played several times, each a tick later than the last, because an
 * escape must work for a player whose timing is not exact. The worst of those plays counts.
 */
export interface Attempt {
  readonly trial: DodgeTrial;
  /** The first tick at which the hero may act. */
  readonly start: TrialSnapshot;
  /** The input for each tick of the trial. Nothing is pressed before `start`, or after the list ends. */
  readonly inputs: readonly Input[];
  /** The first failure, or undefined if the inputs escape. */
  readonly hit: Hit | undefined;
  readonly plays: readonly Play[];
}

/** Another future of the same trial, in which the same inputs must keep the hero unhurt until a certain tick. */
export interface Companion {
  readonly start: TrialSnapshot;
  readonly until: number;
}

interface Play {
  /** By how many ticks the inputs are delayed. */
  readonly delay: number;
  /** The tick at which the play has succeeded, even if the trial has not ended. */
  readonly until: number;
  /** The play's start, and then snapshots along the way. */
  readonly checkpoints: TrialSnapshot[];
}

interface Hit {
  readonly tick: number;
  /** The game time, which a hero cannot put off by slowing time. */
  readonly time: number;
  /** The index of the play that failed, and its delay. */
  readonly play: number;
  readonly delay: number;
  readonly name: string;
}

/** Inputs that have once escaped a hit of this name. They begin `lead` ticks before the hit would have come. */
interface KnownAnswer {
  readonly name: string;
  readonly lead: number;
  readonly inputs: readonly Input[];
}

// These are in ticks at 60 a second.
/** How far before the hit the inputs are changed at first. That grows for as long as no change helps. */
const FIRST_REACH = 30;
/** Lasting this much longer counts as getting past a hit. */
const PROGRESS = 12;
/** Inputs with a longer pause between them are not part of the same answer. */
const ANSWER_GAP = 20;
const MAX_SHIFT = 10;
/** A move is first put off by this much, and then by half as much each time. */
const MAX_POSTPONEMENT = 32;
const TAP = { hold: 2, reach: 45 } as const;
const CHECKPOINT_SPACING = 12;

/** The search begins again after this many tries in a row that did not help. It is more patient each time. */
const FIRST_PATIENCE = 200;
/** After this many tries in a row that did not help, single taps are tried in order. */
const TAPS_AFTER = 40;
const MAX_ANSWERS = { kept: 40, tried: 5 } as const;
const MAX_SIMPLIFICATIONS = 24;

export function survivalOf({ hit }: Attempt): number {
  return hit?.time ?? Infinity;
}

export class RandomSearch {
  private readonly random = new RandomStream(streamFor('escape'));
  private readonly picker: InputPicker;
  private readonly taps: readonly Input[];
  /** The most recently useful is first. */
  private answers: KnownAnswer[] = [];

  constructor(
    private readonly game: LiveGame,
    abilities: HeroAbilities,
    without: readonly string[],
    private readonly effort: Effort,
  ) {
    this.picker = new InputPicker(game, abilities, this.random, without);
    this.taps = abilities.moves.filter((move) => !without.includes(move)).map((move) => this.picker.holding([move]));
  }

  /** Plays some inputs in a trial, once for each of the `window` ticks on which they may begin. */
  attempt(
    trial: DodgeTrial,
    start: TrialSnapshot,
    window: number,
    inputs: readonly Input[] = [],
    companions: readonly Companion[] = [],
  ): Attempt {
    const plays = [{ start, until: Infinity }, ...companions].flatMap((each) =>
      Array.from({ length: window }, (_, delay) => ({ delay, until: each.until + delay, checkpoints: [each.start] })),
    );
    return this.replay({ trial, start, inputs, hit: undefined, plays }, inputs, start.tick) as Attempt;
  }

  /**
   * Searches for about `budget` ticks at most, and returns an escape or else the attempt that lasted longest. It changes no
   * input before the tick `earliest`. With `isFresh`, it does not begin with the answers that it knows, and does not simplify
   * its escape, so that each call finds another.
   */
  improve(first: Attempt, budget: number, { earliest = first.start.tick, isFresh = false } = {}): Attempt {
    if (!first.hit) return first;
    const limit = this.effort.ticks + budget;
    let [best, current] = [first, first];
    let passed: Hit[] = [];
    let [failures, patience] = [0, FIRST_PATIENCE];
    const answersTo = (hit: Hit | undefined): KnownAnswer[] => (hit && !isFresh ? this.answersTo(hit) : []);
    let answers = answersTo(first.hit);
    let isNew = false;
    while (current.hit && best.hit && best.hit.tick - best.hit.delay > earliest && this.effort.ticks < limit) {
      const { hit } = current;
      const answer = answers.shift();
      const mayTap = failures === TAPS_AFTER && !isFresh;
      const next = answer
        ? this.withAnswer(current, answer, earliest, 0)
        : (mayTap && this.withTap(current, earliest, limit)) || this.vary(current, earliest, failures);
      isNew ||= next !== undefined && !answer;
      failures++;
      if (next && survivalOf(next) > hit.time + this.ticks(PROGRESS)) {
        passed = [...passed.filter(({ tick }) => tick < hit.tick), hit];
        answers = answersTo(next.hit);
        if (survivalOf(next) > survivalOf(best)) failures = 0;
      }
      current = next ?? current;
      if (survivalOf(current) > survivalOf(best)) best = current;
      if (failures < patience) continue;
      // The present inputs may lead to a dead end, so the search begins again without them.
      current = this.replay(first, first.inputs.slice(0, earliest), earliest) as Attempt;
      [failures, patience, passed] = [0, patience * 1.5, []];
      if (!current.hit) best = current;
    }
    if (best.hit || !isNew || isFresh) return best;
    const simple = this.simplify(best, earliest);
    for (const hit of passed) this.remember(simple, hit);
    return simple;
  }

  /**
   * Puts off each move of an escape for as long as it still works, and drops the moves that are not needed. A hero who acts
   * at the last moment has seen the most by then. It changes no input before the tick `earliest`.
   */
  postpone(found: Attempt, earliest = found.start.tick): Attempt {
    if (found.hit) return found;
    let latest = this.simplify(found, earliest);
    const isActing = (tick: number): boolean => inputAt(latest, tick) !== NO_INPUT;
    let nextMove = Infinity;
    for (let end = latest.inputs.length; end > earliest; end--) {
      if (!isActing(end - 1)) continue;
      let from = end - 1;
      while (from > earliest && isActing(from - 1)) from--;
      const [base, move] = [latest, latest.inputs.slice(from, end)];
      let delay = 0;
      for (let step = this.ticks(MAX_POSTPONEMENT); step > 0; step >>= 1) {
        if (end + delay + step > nextMove) continue;
        const inputs = [...base.inputs];
        inputs.splice(from, move.length + delay + step, ...Array<Input>(delay + step).fill(NO_INPUT), ...move);
        const later = this.replay(base, inputs, from, Infinity);
        if (later) [latest, delay] = [later, delay + step];
      }
      [nextMove, end] = [from + delay, from];
    }
    return latest;
  }

  /**
   * Makes one random change to an attempt that fails, and returns the result unless it is worse. The more `failures`
   * there have been, the earlier the change may be.
   */
  private vary(attempt: Attempt, earliest: number, failures: number): Attempt | undefined {
    const { random, picker } = this;
    const hit = attempt.hit as Hit;
    const room = hit.tick - hit.delay - earliest;
    if (room < 1) return undefined;
    if (this.answers.length > 0 && random.chance(0.1)) {
      const shift = this.ticks(MAX_SHIFT);
      return this.withAnswer(attempt, random.pick(this.answers), earliest, random.integer(-shift, shift));
    }
    const reach = Math.min(this.ticks(FIRST_REACH + 3 * failures), room);
    // Some escapes take all the time that there is, so the earliest tick is tried more often than any other.
    const back = random.chance(0.1) ? reach : random.chance(0.5) ? picker.upTo(reach) : random.integer(1, reach);
    const cut = earliest + room - back;
    const inputs = [...attempt.inputs];
    while (inputs.length < cut) inputs.push(NO_INPUT);
    const isActing = inputs.slice(cut, hit.tick).some((input) => input !== NO_INPUT);
    const change = isActing ? random.pick(CHANGES) : 'replace';
    if (change === 'replace') {
      inputs.length = cut;
      do {
        const ticks = random.chance(0.25) ? back + picker.holdTicks() : picker.holdTicks();
        const isPause = inputs.length > cut && random.chance(0.3);
        inputs.push(...Array<Input>(ticks).fill(isPause ? NO_INPUT : picker.input()));
      } while (random.chance(0.4));
    } else if (change === 'add') {
      const extra = picker.input();
      const end = cut + picker.holdTicks();
      while (inputs.length < end) inputs.push(NO_INPUT);
      const holds = holdsOf(inputs.slice(cut, end)).map(({ input, ticks }) => ({
        input: extra.pointer ? extra : picker.combining(input, extra),
        ticks,
      }));
      inputs.splice(cut, end - cut, ...inputsOf(holds));
    } else if (change === 'delay')
      inputs.splice(cut, 0, ...Array<Input>(picker.upTo(this.ticks(MAX_SHIFT))).fill(inputs[cut]));
    else inputs.splice(cut, picker.upTo(this.ticks(MAX_SHIFT)));
    // Taking some changes that are no better lets the search cross a stretch in which nothing helps by itself.
    return this.replay(attempt, inputs, cut, hit.time + (random.chance(0.25) ? 0 : 1e-6));
  }

  /**
   * Plays other inputs, which are the same as the attempt's up to the tick `cut`. It returns undefined as soon as the hero
   * is hit before the game time `needed`.
   */
  private replay(base: Attempt, inputs: readonly Input[], cut: number, needed = 0): Attempt | undefined {
    const { trial, start } = base;
    const spacing = this.ticks(CHECKPOINT_SPACING);
    let hit: Hit | undefined;
    let end = 0;
    for (let i = 0; i < base.plays.length; i++) {
      // The play that failed last time is the likeliest to fail again.
      const play = (i + (base.hit?.play ?? 0)) % base.plays.length;
      const { delay, until, checkpoints } = base.plays[play];
      trial.rewind(checkpoints.findLast(({ tick }) => tick <= cut) ?? checkpoints[0]);
      let status: TrialStatus = 'going';
      // A play that has lasted longer than another cannot change the result.
      while (status === 'going' && trial.tick < until && trial.time < (hit?.time ?? Infinity)) {
        if (trial.tick <= cut && trial.tick >= checkpoints[checkpoints.length - 1].tick + spacing)
          checkpoints.push(trial.save());
        status = trial.step(inputs[trial.tick - delay] ?? NO_INPUT);
      }
      end = Math.max(end, trial.tick);
      if (status !== 'hit') continue;
      if (trial.time < needed) return undefined;
      hit = { tick: trial.tick, time: trial.time, play, delay, name: trial.harm.name ?? trial.harm.type };
    }
    const plays = base.plays.map(({ delay, until, checkpoints }) => ({
      delay,
      until,
      checkpoints: checkpoints.filter(({ tick }, i) => i === 0 || tick <= cut),
    }));
    return { trial, start, hit, plays, inputs: hit ? inputs : inputs.slice(0, end) };
  }

  /** Taps each button on each tick before the hit, the latest first. Random changes can miss a tap that must be well timed. */
  private withTap(attempt: Attempt, earliest: number, limit: number): Attempt | undefined {
    const hit = attempt.hit as Hit;
    const first = Math.max(hit.tick - this.ticks(TAP.reach), earliest);
    const before = Array.from({ length: hit.tick }, (_, t) => (t < first ? inputAt(attempt, t) : NO_INPUT));
    for (let tick = hit.tick - 1; tick >= first && this.effort.ticks < limit; tick--) {
      for (const tap of this.taps) {
        const inputs = [...before.slice(0, tick), ...Array<Input>(this.ticks(TAP.hold)).fill(tap)];
        const result = this.replay(attempt, inputs, first, hit.time + this.ticks(PROGRESS) + 1);
        if (result) return result;
      }
    }
    return undefined;
  }

  private answersTo({ name }: Hit): KnownAnswer[] {
    return this.answers.filter((answer) => answer.name === name).slice(0, MAX_ANSWERS.tried);
  }

  /** Plays a known answer, begun as long before this hit as it was before its own. */
  private withAnswer(attempt: Attempt, answer: KnownAnswer, earliest: number, shift: number): Attempt | undefined {
    const hit = attempt.hit as Hit;
    const cut = Math.max(Math.min(hit.tick - answer.lead + shift, hit.tick - 1), earliest);
    const inputs = [...Array.from({ length: cut }, (_, t) => inputAt(attempt, t)), ...answer.inputs];
    const result = this.replay(attempt, inputs, cut, hit.time + this.ticks(PROGRESS));
    if (result) this.answers = [answer, ...this.answers.filter((other) => other !== answer)];
    return result;
  }

  private remember({ inputs }: Attempt, { name, tick }: Hit): void {
    const isActing = (t: number): boolean => (inputs[t] ?? NO_INPUT) !== NO_INPUT;
    const gap = this.ticks(ANSWER_GAP);
    let first = inputs.findLastIndex((_, t) => t < tick && isActing(t));
    if (first < 0) return;
    for (let t = first; t >= 0 && t > first - gap; t--) if (isActing(t)) first = t;
    let last = tick;
    for (let t = last; t < last + gap; t++) if (isActing(t)) last = t;
    const answer = { name, lead: tick - first, inputs: inputs.slice(first, last + 1) };
    this.answers = [answer, ...this.answers].slice(0, MAX_ANSWERS.kept);
  }

  /** Drops the inputs that an escape does not need, so that it is easy to read and leaves the hero at rest early. */
  private simplify(found: Attempt, earliest: number): Attempt {
    let simplest = found;
    let tries = MAX_SIMPLIFICATIONS;
    const replace = (from: number, to: number, input: Input): boolean => {
      if (tries-- <= 0) return false;
      const simpler = this.replay(simplest, [...simplest.inputs].fill(input, from, to), from, Infinity);
      simplest = simpler ?? simplest;
      return simpler !== undefined;
    };
    let end = found.inputs.length;
    for (const { input, ticks } of holdsOf(found.inputs.slice(earliest)).reverse()) {
      const from = end - ticks;
      if (input !== NO_INPUT && !replace(from, end, NO_INPUT)) {
        const controls = Object.keys(input);
        for (const control of controls.length > 1 ? controls : [])
          replace(from, end, this.picker.releasing(simplest.inputs[from] ?? input, control));
        for (let kept = ticks >> 1; kept > 2 && replace(from + kept, end, NO_INPUT); ) kept >>= 1;
      }
      end = from;
    }
    return simplest;
  }

  private ticks(atSixty: number): number {
    return scaledTicks(this.game, atSixty);
  }
}

/** The ways to change inputs after the cut. Each entry is equally likely. */
const CHANGES = ['replace', 'replace', 'replace', 'add', 'delay', 'hasten'] as const;

export function inputAt({ inputs }: Pick<Attempt, 'inputs'>, tick: number): Input {
  return inputs[tick] ?? NO_INPUT;
}

/** An attempt's moves from the trial's first tick. If it fails, they are delayed as in the play that failed. */
export function movesOf({ inputs, hit }: Attempt): InputHold[] {
  return holdsOf([...Array<Input>(hit?.delay ?? 0).fill(NO_INPUT), ...inputs]);
}
