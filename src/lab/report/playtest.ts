// The HTML report of a playtest. The sweep and the map of hits have files of their own.
import { inArgument } from '../../core/index.js';
import { BOT_SEPARATOR, isBuiltInBot } from '../bots/index.js';
import { tickRateOf } from '../game-queries.js';
import { attackResultTable, heroTable, type TextTable } from '../playtest/combat-tables.js';
import {
  type BotResult,
  type BotScore,
  FALL,
  type FailedFight,
  type NotableFight,
  type PickResult,
  type PlaytestResult,
} from '../playtest/result.js';
import { sumOf } from '../playtest/statistics.js';
import { damageByAttack, distinctFailures, progressOf } from '../playtest/summary.js';
import { assignments, counted, groupBy, listed, percent, percentRange } from '../text.js';
import { axisTicks, bar, barList, cssPercent, hundredths, legend, maxOf, notch, plot, swatch } from './charts.js';
import { rerunCommand, watchCommand } from './commands.js';
import { hitMap } from './hit-map.js';
import { type Content, html } from './html.js';
import { bullets, card, cards, command, htmlTable, page, type ReportOptions, type Section } from './page.js';
import { sweepSection } from './sweep.js';

/** Returns the result of `playtest` as one HTML page, which needs no network and no scripts. */
export function playtestReport(result: PlaytestResult, options: ReportOptions = {}): string {
  if (!Array.isArray(result?.bots)) inArgument.wrong(result, 'playtestReport', 'the awaited result of playtest');
  inArgument.record(options, 'playtestReport › options', ['source']);
  const { source = result.scene } = options;
  const fought = result.bots.filter(({ fights }) => fights > 0);
  const charts = (): (Section | undefined)[] => [
    sweepSection(result),
    winRates(result.bots),
    fightLengths(fought),
    tableSection('Heroes', HEROES_NOTE, heroTable(fought)),
    damage(fought),
    tableSection('Results of attacks', RESULTS_NOTE, attackResultTable(fought)),
    hitMap(result.map, fought),
    odds(result.picks),
    notableFights(source, result),
  ];
  return page({
    scene: result.scene,
    kind: 'playtest',
    isOwnGame: result.settings.ticksPerSecond !== undefined,
    headline: headline(result),
    settings: settingsOf(result),
    summary: summary(result),
    sections: [failedFights(source, result), ...(fought.length > 0 ? charts() : [])],
  });
}

function settingsOf({ seeds, settings, sweep }: PlaytestResult): string[] {
  const { first, count } = seeds;
  const { set, spawn, level, seconds } = settings;
  return [
    `${counted(count, 'fight')} a bot${sweep.length > 1 ? ` at each of ${counted(sweep.length, 'point')}` : ''}`,
    count > 1 ? `seeds ${first} to ${first + count - 1}` : `seed ${first}`,
    `up to ${seconds} s each`,
    ...(settings.heroes ? [`${settings.heroes.length} heroes counted together`] : []),
    ...(level === null ? [] : [`level ${level}`]),
    ...assignments(spawn).map((pair) => `spawn ${pair}`),
    ...assignments(set),
  ];
}

/** Bots that do not look at what the enemy is doing. */
const BASELINES = ['idle', 'random', 'masher'];

function headline({ bots, sweep }: PlaytestResult): Content {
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

/** The few points that matter most, for the top of the page. */
function summary(result: PlaytestResult): Content {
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
    // A result that version 1.0 has stored has no warnings.
    result.warnings?.map((warning) => html`<p class="alert">${warning}</p>`),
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

/** Falls get their own lines, because they end a fight without showing up as damage. */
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

const OUTCOME_TONES = [
  ['won', 'hero'],
  ['lost', 'harm'],
  ['timeout', 'warning'],
] as const;

function winRates(bots: readonly BotScore[]): Section {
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

function fightLengths(bots: readonly BotResult[]): Section {
  const ticks = axisTicks(maxOf(bots.map(({ lengths }) => lengths.won.length * lengths.binSeconds)));
  const histograms = bots.map((bot) => histogram(bot, ticks));
  return {
    title: 'Fight lengths',
    note: 'How many fights ended at each time. The dashed line is the median.',
    body: [legend(OUTCOME_TONES.map(([outcome, tone]) => [swatch(tone), outcome])), cards('small', histograms)],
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

function damage(bots: readonly BotScore[]): Section | undefined {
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
    body: html`<figure>${htmlTable(['attack', ...bots.map(({ name }) => name)], rows, 'amounts')}</figure>`,
  };
}

const HEROES_NOTE =
  'What each hero takes and deals in an average fight. The other figures are of all the heroes together.';
const RESULTS_NOTE =
  'What becomes of the hits of each attack in an average fight. A hit that was stopped counts as a hit taken only if it cost health.';

function tableSection(title: string, note: string, table: TextTable | undefined): Section | undefined {
  return (
    table && { title, note, body: html`<figure>${htmlTable(['bot', ...table.heads.slice(1)], table.rows)}</figure>` }
  );
}

function odds(picks: readonly PickResult[]): Section | undefined {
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

type FightCommands = (fight: Pick<FailedFight, 'bot' | 'seed' | 'set'>) => Content;

function notableFights(source: string, result: PlaytestResult): Section | undefined {
  const bots = result.bots.filter(({ notable }) => notable.length > 0);
  if (bots.length === 0) return undefined;
  const commands = commandsFor(source, result);
  return {
    title: 'Fights to watch',
    note: 'Each command plays that very fight again: in the playground, or with no window. A click selects it.',
    body: bots.map((bot) => {
      const fights = distinctFights(bot);
      return html`<details ${bot === bots.at(-1) && 'open'}>
        <summary>${bot.name} <small>${counted(fights.length, 'fight')}</small></summary>
        ${fights.map(
          ({
            fight,
            reasons,
          }) => html`<div class="case"><p><b>The ${listed(reasons)}</b> <small>${describeFight(fight, tickRateOf(result.settings))}</small></p>
            ${commands({ ...fight, bot: bot.name })}</div>`,
        )}</details>`;
    }),
  };
}

function failedFights(source: string, result: PlaytestResult): Section | undefined {
  const { failures, bots } = result;
  if (failures.length === 0) return undefined;
  const failed = sumOf(bots.map((bot) => bot.failed));
  const commands = commandsFor(source, result);
  return {
    title: 'Failures',
    note: `The scene threw, or never ended a tick.${failed > failures.length ? ` These are the first ${failures.length} of ${counted(failed, 'fight')}.` : ''}`,
    body: distinctFailures(failures).map(
      ({ first, otherSeeds }) => html`<div class="alert harm"><p class="message">${first.message}</p>
        <p><small>Seed ${first.seed}, ${first.bot} bot, tick ${first.tick}${first.place && `, at ${first.place}`}.
        ${otherSeeds.length > 0 && `Also with seed ${otherSeeds.join(', ')}.`}</small></p>${commands(first)}</div>`,
    ),
  };
}

function commandsFor(source: string, { settings }: PlaytestResult): FightCommands {
  // The command knows only the built-in bots and the declared ones.
  const isKnown = (name: string): boolean => isBuiltInBot(name) || (settings.declaredBots?.includes(name) ?? false);
  return (fight) =>
    !isKnown(fight.bot) && !fight.bot.split(BOT_SEPARATOR).every(isKnown)
      ? html`<p>Start the scene with seed ${fight.seed}, and play it with your bot.</p>`
      : [
          command('watch', watchCommand(source, settings, fight)),
          command('run', rerunCommand(source, settings, fight)),
        ];
}

/** Lists each notable fight once, with all the reasons for which it is notable. */
function distinctFights({ notable }: BotResult): { fight: NotableFight; reasons: string[] }[] {
  return groupBy(notable, ({ seed, set }) => JSON.stringify([seed, set])).map((group) => ({
    fight: group[group.length - 1],
    reasons: group.map(({ why }) => (why === 'longest' ? 'longest fight' : why)),
  }));
}

function describeFight({ outcome, ticks, hitsTaken, health, foeHealth }: NotableFight, rate: number): string {
  const [hero, foes] = [health, foeHealth].map((amount) => Number(amount.toFixed(2)));
  const end = `${outcome === 'timeout' ? 'timed out' : outcome} after ${(ticks / rate).toFixed(1)} s`;
  return `${end} · ${counted(hitsTaken, 'hit')} taken · health left: hero ${hero}, foes ${foes}`;
}
