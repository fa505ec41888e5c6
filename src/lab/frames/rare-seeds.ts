// Finds seeds that give an attack's random draws their rare outcomes, which sampling would miss.
import { type Draw, drawsDuring, outcomesOf, purposeKey, SeedFinder } from '../draws.js';

/** Only this many of an attack's draws are looked at. */
const MAX_DRAWS = 4;
const MAX_TRIES = 1000;
/** An outcome that is at least this likely is left to sampling. */
const COMMON = 0.15;
/** The ends of a range are widened to this share of it, which is close enough for a time in whole ticks. */
const END_SHARE = 0.005;
/** The draws are listed with the first seed up to this one that begins the attack. */
const MAX_FIRST_SEED = 32;

export class RareSeeds {
  private readonly finder = new SeedFinder(MAX_TRIES);

  /** `step` plays one tick of the game. */
  constructor(private readonly step: () => void) {}

  /**
   * Returns a seed for each rare outcome of the first draws that are made within some ticks. `begin` must bring the game
   * to the attack's tick 0 with a seed, and return false if that seed does not lead to the attack.
   */
  find(ticks: number, begin: (seed: number) => boolean): number[] {
    let draws: Draw[] | undefined;
    for (let seed = 1; seed <= MAX_FIRST_SEED && !draws; seed++) draws = this.play(ticks, MAX_DRAWS, () => begin(seed));
    const seeds = (draws ?? []).flatMap(({ purpose }, index) => {
      const key = purposeKey(purpose);
      const wanted = outcomesOf(purpose)
        .filter(({ from, to, isMinor }) => to - from < COMMON && !(isMinor && purpose.type === 'between'))
        .map((outcome) => ({
          ...outcome,
          from: Math.min(outcome.from, 1 - END_SHARE),
          to: Math.max(outcome.to, END_SHARE),
        }));
      const redraw = (seed: number): Draw | undefined => {
        const draw = this.play(ticks, index + 1, () => begin(seed))?.[index];
        return draw && purposeKey(draw.purpose) === key ? draw : undefined;
      };
      return wanted.length > 0 ? [...this.finder.find(`${index} ${key}`, wanted, redraw).values()] : [];
    });
    return [...new Set(seeds.map(({ seed }) => seed))];
  }

  /** Begins the attack, and plays until `count` draws have been made or the ticks are over. */
  private play(ticks: number, count: number, begin: () => boolean): Draw[] | undefined {
    let hasBegun = false;
    const draws = drawsDuring(() => {
      hasBegun = begin();
    });
    if (!hasBegun) return undefined;
    for (let tick = 0; tick < ticks && draws.length < count; tick++) draws.push(...drawsDuring(this.step));
    return draws.slice(0, count);
  }
}
