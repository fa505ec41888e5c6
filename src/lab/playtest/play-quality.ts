// Says whether a bot can play the hero at all. A win rate means little if the bot never hurts an enemy, never escapes
// an attack, or never touches the control that the fight is about.
import { CONTACT_ATTACK, type GameTraceEntry, type Input, isHitTaken, type LiveGame } from '../../game/internal.js';
import { BOT_SEPARATOR } from '../bots/index.js';
import { enemiesIn, isHeroId, wholeOf } from '../game-queries.js';
import { counted, percent, quoted } from '../text.js';
import type { BotResult } from './result.js';
import { addCount, type Counts, type Tally, toAmount } from './tally.js';

/** Watches one fight, and counts what the hero presses, deals and escapes. */
export class PlayWatcher {
  private readonly pressed = new Set<string>();
  /** The enemies that are winding up or attacking, by id, with whether each is still winding up. */
  private attackers = new Map<number, boolean>();
  private dealt = 0;
  private faced = 0;
  private landed = 0;
  /** Whether the latest attack has yet to hit. An attack that hits many times counts once. */
  private mayLand = false;

  constructor(private readonly game: LiveGame) {}

  onTrace(entry: GameTraceEntry): void {
    if (!isHitTaken(entry) || entry.throughPart) return;
    const { game } = this;
    if (!isHeroId(game, entry.actor)) {
      const victim = game.actor(entry.actor);
      if (victim?.team !== game.hero.team && !victim?.projectile) this.dealt += entry.damage;
    } else if (this.mayLand && entry.name !== CONTACT_ATTACK) {
      this.landed++;
      this.mayLand = false;
    }
  }

  /** Call this after each tick, with the tick's input. */
  afterTick(input: Input): void {
    for (const control in input) if (input[control]) this.pressed.add(control);
    const before = this.attackers;
    const { actors, hero } = this.game;
    this.attackers = new Map();
    for (const actor of actors) {
      if (actor.projectile || actor.team === hero.team) continue;
      const isWindingUp = actor.telegraph !== undefined;
      if (!isWindingUp && actor.attack === undefined) continue;
      // An owner's wind-up and its part's blow are one attack.
      const { id } = wholeOf(actor);
      this.attackers.set(id, isWindingUp || this.attackers.get(id) === true);
    }
    for (const [id, isWindingUp] of this.attackers) {
      if (before.has(id) && (!isWindingUp || before.get(id))) continue;
      this.faced++;
      this.mayLand = true;
    }
  }

  /** The fight's part of a tally. `avoided` lists the controls that the bot leaves alone on purpose. */
  counts(avoided: readonly string[]): Pick<Tally, 'pressed' | 'avoided' | 'dealt' | 'enemyCounts'> {
    const onceEach = (controls: Iterable<string>): Counts => {
      const counts: Counts = {};
      for (const control of controls) addCount(counts, JSON.stringify(control));
      return counts;
    };
    return {
      pressed: onceEach(this.pressed),
      avoided: onceEach(avoided),
      dealt: { total: toAmount(this.dealt) },
      enemyCounts: { attacks: this.faced, landed: this.landed, survived: Number(enemiesIn(this.game).length > 0) },
    };
  }
}

/** What the warnings need to know about a bot. */
export type BotPlay = Pick<
  BotResult,
  'name' | 'fights' | 'wins' | 'damageDealt' | 'attacksFaced' | 'attacksLanded' | 'unusedControls' | 'avoidedControls'
>;

/** How one bot played in two playtests together. */
export function combinedPlay(earlier: BotPlay | undefined, later: BotPlay): BotPlay {
  if (!earlier) return later;
  const fights = earlier.fights + later.fights;
  const damage = (earlier.damageDealt ?? 0) * earlier.fights + (later.damageDealt ?? 0) * later.fights;
  return {
    name: later.name,
    fights,
    wins: earlier.wins + later.wins,
    damageDealt: (earlier.damageDealt ?? later.damageDealt) === null ? null : damage / fights,
    attacksFaced: earlier.attacksFaced + later.attacksFaced,
    attacksLanded: earlier.attacksLanded + later.attacksLanded,
    unusedControls: earlier.unusedControls.filter((control) => later.unusedControls.includes(control)),
    avoidedControls: earlier.avoidedControls.filter((control) => later.unusedControls.includes(control)),
  };
}

/** These two bots press their buttons blindly, or not at all, so they show nothing about the hero's controls. */
const BLIND_BOTS = ['idle', 'random'];
/** A bot cannot defend the hero if this share of the attacks hit, out of at least this many. */
const DEFENCELESS = { share: 0.9, attacks: 10 } as const;

/** In fewer fights than this, a bot may leave out a control that is seldom of use by mere chance. */
const LEAST_FIGHTS_FOR_UNUSED = 20;

/** The bots that are judged: those that have played, but `idle` and `random` only if no other bot has. */
function judged<Bot extends BotPlay>(bots: readonly Bot[]): Bot[] {
  const played = bots.filter(({ fights }) => fights > 0);
  const sighted = played.filter(({ name }) => !BLIND_BOTS.includes(name));
  return sighted.length > 0 ? sighted : played;
}

export function controlsNoBotUsed(bots: readonly BotPlay[]): string[] {
  const [first, ...others] = judged(bots);
  return (first?.unusedControls ?? []).filter((control) =>
    others.every(({ unusedControls }) => unusedControls.includes(control)),
  );
}

function isHarmless({ wins, damageDealt }: BotPlay): boolean {
  return wins === 0 && damageDealt === 0;
}

/** The warnings of a playtest. */
export function playtestWarnings(bots: readonly BotPlay[]): string[] {
  const warnings = judged(bots)
    .filter(isHarmless)
    .map(
      ({ name, fights }) =>
        `The ${name} bot dealt no damage in ${counted(fights, 'fight')}, so its win rate says little about the enemies.`,
    );
  const isAvoided = (control: string): boolean => bots.some(({ avoidedControls }) => avoidedControls.includes(control));
  const unused = controlsNoBotUsed(bots);
  const [avoided, missed] = [unused.filter(isAvoided), unused.filter((control) => !isAvoided(control))];
  const hasRandom = bots.some(({ name }) => name === 'random') && !judged(bots).some(({ name }) => name === 'random');
  const nobody = hasRandom ? 'No bot but random' : 'No bot';
  if (missed.length > 0)
    warnings.push(`${nobody} used ${quoted(missed)}. A player who does may find the fight easier.`);
  if (avoided.length > 0) warnings.push(`${nobody} used ${quoted(avoided)}. Bots slow time only to outrun an attack.`);
  return warnings;
}

/** The reasons to doubt a value that was tuned for this bot. */
export function tuneWarnings(bot: BotPlay): string[] {
  const { name, attacksFaced, attacksLanded, unusedControls, avoidedControls } = bot;
  const unused = unusedControls.filter((control) => !avoidedControls.includes(control));
  const isDefenceless = attacksFaced >= DEFENCELESS.attacks && attacksLanded >= attacksFaced * DEFENCELESS.share;
  const faults = [
    ...(isHarmless(bot) ? ['dealt no damage'] : []),
    ...(isDefenceless ? [`was hit by ${percent(attacksLanded / attacksFaced)} of the attacks`] : []),
  ];
  // The masher is meant to use only its attack, and an idle partner nothing, so what they leave out is no fault by itself.
  const members = name.split(BOT_SEPARATOR);
  const leavesOutByDesign = members.includes('masher') || (members.length > 1 && members.includes('idle'));
  const isUnusedAFault = !leavesOutByDesign && bot.fights >= LEAST_FIGHTS_FOR_UNUSED;
  if (unused.length > 0 && (faults.length > 0 || isUnusedAFault)) faults.push(`never used ${quoted(unused)}`);
  if (faults.length === 0) return [];
  return [
    `The ${name} bot may be unable to play this hero: it ${faults.join(', and ')}. ` +
      'This answer may not hold for a player. Try a better bot, or one of your own.',
  ];
}
