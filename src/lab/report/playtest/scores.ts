import type { BotResult, BotScore, PickResult } from '../../playtest/result.js';
import { counted, percent, percentRange } from '../../words.js';
import { bar, barList, legend, notch, plot, swatch } from '../charts.js';
import { damageByAttack } from '../digest.js';
import { type Content, html } from '../html.js';
import { card, cards, type Section, table } from '../page.js';
import { maxOf, hundredths, cssPercent, axisTicks } from '../scale.js';

const OUTCOME_TONES = [
  ['won', 'hero'],
  ['lost', 'harm'],
  ['timeout', 'warning'],
] as const;

export function winRates(bots: readonly BotScore[]): Section {
  const maxHits = maxOf(bots.map(({ hitsTaken }) => hitsTaken)) || 1;
  const list = (row: (bot: BotScore) => readonly [Content, Content]): Content =>
    barList(bots.map((bot) => [bot.name, ...(bot.fights > 0 ? row(bot) : ([null, 'no fights'] as const))]));
  const rates = list(({ winRate, interval }) => [
    bar(winRate, 'hero', [
      interval.map((end) => notch(end)),
      html`<line class="notch" x1="${cssPercent(interval[0])}" x2="${cssPercent(interval[1])}" y1="50%" y2="50%"/>`,
    ]),
    html`<b>${percent(winRate)}</b> <small>${percentRange(interval)}</small>`,
  ]);
  const hits = list(({ hitsTaken }) => [bar(hitsTaken / maxHits, 'harm'), html`<b>${hitsTaken.toFixed(1)}</b>`]);
  return {
    title: 'Win rates',
    note: 'The bracket is the 95% interval: more fights narrow it. Where win rates stick at 0% or 100%, compare the hits taken.',
    body: cards('large', [card('Fights won', rates), card(html`Hits taken <small>in an average fight</small>`, hits)]),
  };
}

export function fightLengths(bots: readonly BotResult[]): Section {
  const ticks = axisTicks(maxOf(bots.map(({ lengths }) => lengths.won.length * lengths.binSeconds)));
  return {
    title: 'Fight lengths',
    note: 'How many fights ended at each time. The dashed line is the median.',
    body: [
      legend(OUTCOME_TONES.map(([outcome, tone]) => [swatch(tone), outcome])),
      cards(
        'small',
        bots.map((bot) => histogram(bot, ticks)),
      ),
    ],
  };
}

function histogram(bot: BotResult, ticks: readonly number[]): Content {
  const { name, lengths, medianSeconds, wins, losses, timeouts } = bot;
  const end = ticks[ticks.length - 1];
  const width = lengths.binSeconds / end;
  const tallest = maxOf(lengths.won.map((won, i) => won + lengths.lost[i] + lengths.timeout[i])) || 1;
  const shapes = lengths.won.map((_, i) => {
    let stacked = 0;
    return OUTCOME_TONES.map(([outcome, tone]) => {
      const fights = lengths[outcome][i];
      stacked += fights;
      return (
        fights > 0 &&
        html`<rect class="${tone}" x="${hundredths(i * width)}" y="${hundredths(1 - stacked / tallest)}"
          width="${hundredths(width * 0.85)}" height="${hundredths(fights / tallest)}"/>`
      );
    });
  });
  const median = cssPercent(Number(medianSeconds) / end);
  const outcomes = `${wins} won, ${losses} lost${timeouts > 0 ? `, ${timeouts} timed out` : ''}`;
  return card(html`${name} <small>median ${medianSeconds?.toFixed(1)} s · ${outcomes}</small>`, [
    plot({
      label: `Fight lengths of ${name}: ${outcomes}`,
      height: 80,
      xAxis: ticks.map((seconds) => [seconds / end, `${seconds} s`]),
      yAxis: [
        [0, '0'],
        [1, String(tallest)],
      ],
      shapes,
      marks: html`<line class="notch median" x1="${median}" x2="${median}" y1="-6" y2="100%"/>`,
    }),
  ]);
}

export function damage(bots: readonly BotScore[]): Section | undefined {
  const attacks = damageByAttack(bots).map(([attack]) => attack);
  if (attacks.length === 0) return undefined;
  const amounts = attacks.map((attack) =>
    bots.map(({ damageBy, fights }) => (Object.hasOwn(damageBy, attack) ? damageBy[attack] / fights : 0)),
  );
  const max = maxOf(amounts.flat()) || 1;
  const rows = attacks.map((attack, i) => [
    attack,
    ...amounts[i].map((amount) => [amount > 0 ? amount.toFixed(2) : '–', bar(amount / max, 'harm')]),
  ]);
  return {
    title: 'Damage by attack',
    note: 'The health that each attack takes from the hero in an average fight, the worst first.',
    body: html`<figure>${table(['attack', ...bots.map(({ name }) => name)], rows, 'amounts')}</figure>`,
  };
}

export function odds(picks: readonly PickResult[]): Section | undefined {
  if (picks.length === 0) return undefined;
  const pickCards = picks.map(({ kind, state, branch, conditional, draws, targets }) =>
    card(
      html`${kind}${state !== null && ` › ${state}`} <small>${branch.replace(/^after/, 'when its time is up')} · ${counted(draws, 'draw')}${conditional && ' · conditional odds'}</small>`,
      barList(
        targets.map(({ to, observed, declared }) => [
          to,
          bar(observed, 'cloak', declared !== null && !conditional && notch(declared)),
          html`<b>${percent(observed)}</b> <small>(${declared === null ? '?' : percent(declared)})</small>`,
        ]),
      ),
    ),
  );
  return {
    title: 'Enemy choices',
    note: `Bars show how often each move was drawn. The notch and the figure in brackets are its declared odds, or ? where a
      function gives them. The bots share seeds, so the two can differ by more than the number of draws suggests.
      Conditional odds have no notch: they hold only while no rule applies and every move can start.`,
    body: cards('small', pickCards),
  };
}
