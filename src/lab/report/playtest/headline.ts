import { FALL } from '../../playtest/endings.js';
import type { BotScore, PlaytestResult } from '../../playtest/result.js';
import { sumOf } from '../../playtest/statistics.js';
import { counted, listed, percent } from '../../words.js';
import { damageByAttack, progressOf } from '../digest.js';
import { type Content, html } from '../html.js';
import { bullets } from '../page.js';

/** Bots that do not look at what the enemy is doing. */
const BASELINES = ['idle', 'random', 'masher'];

export function headline({ bots, sweep }: PlaytestResult): Content {
  const played = bots.filter(({ fights }) => fights > 0).toSorted((a, b) => b.winRate - a.winRate);
  if (played.length === 0) return 'No fight was finished.';
  const [best] = played;
  if (played.length > 1 && best.wins === 0) return 'No bot wins a single fight.';
  if (played.length > 1 && played.every(({ winRate }) => winRate === 1)) return 'Every bot wins every fight.';
  const range = widestWinRange(sweep);
  if (range)
    return html`Over the sweep, ${range.name} wins from <b>${percent(range.low)}</b> to <b>${percent(range.high)}</b> of its fights.`;
  const others = played.slice(1);
  const worst = others.findLast(({ name }) => !BASELINES.includes(name)) ?? others[0];
  const contrast = worst && html`, and ${worst.name} wins <b>${percent(worst.winRate)}</b>`;
  return html`The ${best.name} bot wins <b>${percent(best.winRate)}</b> of its fights${contrast}.`;
}

/** What a reader with one minute should know. */
export function summary(result: PlaytestResult): Content {
  const { bots, complete, settings } = result;
  const { played, total } = progressOf(result);
  const failed = sumOf(bots.map((bot) => bot.failed));
  const timeouts = sumOf(bots.map((bot) => bot.timeouts));
  const fought = bots.filter(({ fights }) => fights > 0);
  return [
    !complete &&
      html`<p class="alert"><b>Stopped after ${played.toLocaleString('en')} of ${counted(total, 'fight')}.</b>
        The figures are of those that were finished.</p>`,
    failed > 0 &&
      html`<p class="alert harm"><b>${counted(failed, 'fight')} <a href="#failures">failed</a>.</b> The figures are of the others.</p>`,
    fought.length > 0 &&
      bullets([
        worstAttack(fought),
        typicalLength(fought),
        winsWithoutSkill(fought),
        bossesLeft(fought),
        ...falls(fought),
        timeouts > 0 && `${counted(timeouts, 'fight')} reached the limit of ${settings.seconds} s, which is not a win.`,
      ]),
    result.notes?.map((note) => html`<p class="alert">${note}</p>`),
  ];
}

function widestWinRange(sweep: PlaytestResult['sweep']): { name: string; low: number; high: number } | undefined {
  const ranges = (sweep[0]?.bots ?? []).map(({ name }, i) => {
    const rates = sweep.flatMap(({ bots }) => (bots[i].fights > 0 ? [bots[i].winRate] : []));
    return { name, low: Math.min(...rates), high: Math.max(...rates) };
  });
  return ranges.filter(({ low, high }) => low < high).sort((a, b) => b.high - b.low - (a.high - a.low))[0];
}

function worstAttack(bots: readonly BotScore[]): Content {
  const attacks = damageByAttack(bots);
  const total = sumOf(attacks.map(([, damage]) => damage));
  if (total === 0) return 'The hero never takes any damage.';
  const [name, damage] = attacks[0];
  return html`<b>${name}</b> hurts the hero most, with ${percent(damage / total)} of the damage in all the fights.`;
}

function typicalLength(bots: readonly BotScore[]): string {
  const sorted = bots.toSorted((a, b) => Number(a.medianSeconds) - Number(b.medianSeconds));
  const [shortest, longest] = [sorted[0], sorted[sorted.length - 1]];
  const [min, max] = [shortest, longest].map(({ medianSeconds }) => `${medianSeconds?.toFixed(1)} s`);
  if (min === max) return `A typical fight lasts ${min}.`;
  return `A typical fight lasts from ${min} for ${shortest.name} to ${max} for ${longest.name}.`;
}

function bossesLeft(bots: readonly BotScore[]): Content {
  const shares = bots.flatMap(({ name, bossHealthLeft: left }) =>
    left === null ? [] : `${percent(left)} against ${name}`,
  );
  return (
    shares.length > 0 && `In a fight that is not won, the boss keeps on average this much health: ${listed(shares)}.`
  );
}

/** They end a fight with no damage to show for it. */
function falls(bots: readonly BotScore[]): Content[] {
  const [losses, kills] = (['lossesBy', 'killsBy'] as const).map((by) => sumOf(bots.map((bot) => bot[by][FALL] ?? 0)));
  return [
    losses > 0 && html`The hero <b>falls out of the level</b> in ${counted(losses, 'fight')}.`,
    kills > 0 && html`<b>${counted(kills, 'foe')}</b> fell out of the level.`,
  ];
}

function winsWithoutSkill(bots: readonly BotScore[]): Content {
  const names = bots
    .filter(({ name, interval }) => BASELINES.includes(name) && interval[0] > 0.5)
    .map(({ name }) => name);
  const verb = names.length > 1 ? 'win' : 'wins';
  return names.length > 0 && html`<b>${listed(names)}</b> ${verb} most fights without even trying to dodge.`;
}
