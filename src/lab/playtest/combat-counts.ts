// Counts what defences, poise and grabs did to each attack in a fight, and what each of several heroes took and dealt.
import { type GameTraceEntry, isHarmless, type LiveGame, type LiveGameActor } from '../../game/internal.js';
import { wholeOf } from '../game-queries.js';
import type { AttackResults, HeroResult } from './result.js';
import { addCount, type Counts, compareText, fromAmount, type Tally, toAmount } from './tally.js';

type HitEntry = Extract<GameTraceEntry, { event: 'hit' }>;
type Side = AttackResults['by'];
export type ResultName = Exclude<keyof AttackResults, 'attack' | 'by'>;

/** The counts of an attack's results, with the heading that each has in a table. */
export const RESULT_HEADINGS: Readonly<Record<ResultName, string>> = {
  landed: 'landed',
  blocked: 'blocked',
  parried: 'parried',
  reflected: 'reflected',
  absorbed: 'absorbed',
  grabs: 'grabs',
  stanceBreaks: 'broke stance',
  attackerStanceBreaks: "broke attacker's stance",
};

/** Watches the hits of one fight. */
export class CombatCounter {
  private readonly results: Counts = {};
  private readonly ofHeroes: Counts = {};
  private readonly heroIds: readonly number[];

  constructor(private readonly game: LiveGame) {
    this.heroIds = (game.heroes ?? []).map(({ id }) => id);
  }

  onTrace(entry: GameTraceEntry): void {
    // An owner's share of a hit on its part is not another hit.
    if (entry.event !== 'hit' || entry.throughPart || !this.game.staging) return;
    const victim = this.game.actor(entry.actor);
    if (!victim || victim.projectile) return;
    const isOnHero = this.heroIds.includes(victim.id);
    const dealer = this.heroBehind(entry.attacker);
    const isDealt = dealer !== undefined && victim.team !== dealer.team;
    if (isOnHero || isDealt) this.countResults(entry, isOnHero ? 'enemy' : 'hero');
    if (this.heroIds.length === 1) return;
    if (isDealt) addCount(this.ofHeroes, `${dealer.id} dealt`, entry.damage);
    if (!isOnHero || isHarmless(entry)) return;
    addCount(this.ofHeroes, `${victim.id} hits`);
    addCount(this.ofHeroes, `${victim.id} taken`, entry.damage);
  }

  /** The fight's part of a tally. */
  counts(): Pick<Tally, 'results' | 'heroes'> {
    const { heroIds, game, ofHeroes } = this;
    const dead = heroIds.length > 1 ? heroIds.filter((id) => game.actor(id)?.health === 0) : [];
    const all = [...Object.entries(ofHeroes), ...dead.map((id) => [`${id} dead`, 1] as const)];
    return { results: this.results, heroes: Object.fromEntries(all.map(([key, sum]) => [key, toAmount(sum)])) };
  }

  private countResults({ name, result, grabs, breaksStance, breaksAttackersStance }: HitEntry, by: Side): void {
    const count = (what: ResultName): void => addCount(this.results, JSON.stringify([by, name, what]));
    count(result ?? 'landed');
    if (grabs) count('grabs');
    if (breaksStance) count('stanceBreaks');
    if (breaksAttackersStance) count('attackerStanceBreaks');
  }

  /** The hero who made a hit, or who fired or summoned what made it. */
  private heroBehind(attacker: number): LiveGameActor | undefined {
    for (let actor = this.game.actor(attacker); actor; actor = actor.summoner)
      if (this.heroIds.includes(wholeOf(actor).id)) return wholeOf(actor);
    return undefined;
  }
}

/** The results of each attack, with the enemies' attacks first. It is undefined if every hit simply landed. */
export function attackResultsIn({ results }: Tally): AttackResults[] | undefined {
  const attacks = new Map<string, AttackResults>();
  let isSpecial = false;
  for (const key of Object.keys(results).sort(compareText)) {
    const [by, attack, what]: [Side, string, ResultName] = JSON.parse(key);
    const zeros = Object.fromEntries(Object.keys(RESULT_HEADINGS).map((name) => [name, 0]));
    const known = attacks.get(`${by} ${attack}`) ?? ({ attack, by, ...zeros } as AttackResults);
    attacks.set(`${by} ${attack}`, { ...known, [what]: results[key] });
    isSpecial ||= what !== 'landed';
  }
  return isSpecial ? [...attacks.values()] : undefined;
}

/** A world's heroes have the ids from 1 up. */
export function heroResultsIn({ heroes }: Tally, kinds: readonly string[], fights: number): HeroResult[] {
  return kinds.map((kind, i) => {
    const total = (what: string): number => fromAmount(heroes[`${i + 1} ${what}`] ?? '0');
    const mean = (what: string): number => total(what) / Math.max(fights, 1);
    return {
      kind,
      hitsTaken: mean('hits'),
      damageTaken: mean('taken'),
      damageDealt: mean('dealt'),
      deaths: total('dead'),
    };
  });
}
