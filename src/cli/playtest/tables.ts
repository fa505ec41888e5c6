// Formats a playtest's result as tables for the terminal.
import type { PlaytestResult } from '../../lab/index.js';
import {
  assignments,
  attackResultTable,
  type BotResult,
  type BotScore,
  counted,
  damageByAttack,
  heroTable,
  type PickResult,
  percent,
  percentRange,
  progressOf,
  rerunCommand,
  sumOf,
  type TextTable,
  tickRateOf,
} from '../../lab/internal.js';
import { type Column, columns } from '../columns.js';
import { describeWarnings, paint, printable } from '../output.js';

const EMPTY_CELL = '–';
const BAR_WIDTH = 10;
const SPARKLINE = ' ▁▂▃▄▅▆▇█';
const MAX_POINTS_SHOWN = 100;
const MAX_CAUSES_SHOWN = 4;

/** `source` is the scene as the user typed it, for the command that plays a fight again. */
export async function describePlaytest(source: string, result: PlaytestResult): Promise<string> {
  const { sweep, bots, picks } = result;
  const harm = [textTable(heroTable(bots)), damageTable(bots), textTable(attackResultTable(bots)), endingTable(bots)];
  const sections =
    sweep.length > 0
      ? [sweepTable(result), ...harm]
      : [scoreTable(bots), lengthTable(bots), ...harm, pickTable(picks), notableTable(source, result)];
  return [heading(result), ...(await Promise.all(sections)), describeWarnings(result.warnings)]
    .filter((section) => section !== undefined)
    .join('\n\n');
}

function heading(result: PlaytestResult): string {
  const { scene, seeds, settings, sweep, complete } = result;
  const { first, count } = seeds;
  const where = sweep.length > 0 ? ` at ${counted(sweep.length, 'point')}` : '';
  const { played, total } = progressOf(result);
  return [
    `${paint.bold(scene)}: ${counted(count, 'fight')} a bot${where}, seeds ${first} to ${first + count - 1}`,
    ...(settings.heroes ? [`${settings.heroes.length} heroes counted together`] : []),
    ...assignments(settings.set),
  ]
    .join(', ')
    .concat(
      complete ? '' : paint.yellow(`\nStopped after ${played.toLocaleString('en')} of ${counted(total, 'fight')}.`),
    );
}

async function scoreTable(bots: readonly BotScore[]): Promise<string> {
  const heads: Column[] = [
    ['bot'],
    ['win rate', true],
    [''],
    ['95% interval', true],
    ...['won', 'lost', 'timeout', 'median', 'hits taken'].map((name): Column => [name, true]),
  ];
  const rows = bots.map(({ name, fights, wins, losses, timeouts, winRate, interval, medianSeconds, hitsTaken }) => {
    if (fights === 0) return [name, EMPTY_CELL];
    const filled = Math.round(winRate * BAR_WIDTH);
    return [
      name,
      paint.bold(percent(winRate)),
      paint.green('█'.repeat(filled)) + paint.dim('░'.repeat(BAR_WIDTH - filled)),
      percentRange(interval),
      ...[wins, losses, timeouts].map(String),
      `${medianSeconds?.toFixed(1)} s`,
      hitsTaken.toFixed(1),
    ];
  });
  return columns(heads, rows);
}

async function lengthTable(bots: readonly BotResult[]): Promise<string | undefined> {
  const played = bots.filter(({ fights }) => fights > 0);
  if (played.length === 0) return undefined;
  const { binSeconds, won: bins } = played[0].lengths;
  const rows = played.map(({ name, lengths: { won, lost, timeout } }) => {
    const counts = won.map((wins, i) => wins + lost[i] + timeout[i]);
    const max = Math.max(...counts);
    return [
      name,
      paint.cyan(counts.map((count) => SPARKLINE[Math.ceil((count / max) * (SPARKLINE.length - 1))]).join('')),
    ];
  });
  const end = `${Number((bins.length * binSeconds).toFixed(2))} s`;
  return columns([['fight length'], [`0 ${end.padStart(bins.length - 2)}`]], rows);
}

async function damageTable(bots: readonly BotScore[]): Promise<string | undefined> {
  const damage = bots.map(({ damageBy }) => new Map(Object.entries(damageBy)));
  const attacks = damageByAttack(bots).map(([attack]) => attack);
  if (attacks.length === 0) return undefined;
  const rows = attacks.map((attack) => [
    attack,
    ...bots.map(({ fights }, i) =>
      damage[i].has(attack) ? ((damage[i].get(attack) ?? 0) / fights).toFixed(2) : EMPTY_CELL,
    ),
  ]);
  return columns([['damage a fight'], ...bots.map(({ name }): Column => [name, true])], rows);
}

async function textTable(table: TextTable | undefined): Promise<string | undefined> {
  if (!table) return undefined;
  const heads = table.heads.map((head, i): Column => (i < table.labels ? [head] : [head, true]));
  return columns(
    heads,
    table.rows.map((row) => row.map(printable)),
  );
}

async function endingTable(bots: readonly BotScore[]): Promise<string | undefined> {
  const causes = (counts: BotScore['lossesBy']): string => {
    const all = Object.entries(counts).sort(([, a], [, b]) => b - a);
    const shown = all.slice(0, MAX_CAUSES_SHOWN).map(([cause, count]) => `${cause} ${count}`);
    return [...shown, ...(all.length > shown.length ? ['…'] : [])].join(', ') || EMPTY_CELL;
  };
  const played = bots.filter(({ fights }) => fights > 0);
  if (played.length === 0) return undefined;
  const hasBoss = played.some(({ bossHealthLeft }) => bossHealthLeft !== null);
  const rows = played.map(({ name, lossesBy, killsBy, bossHealthLeft: left }) => [
    name,
    causes(lossesBy),
    ...(hasBoss ? [left === null ? EMPTY_CELL : percent(left)] : []),
    causes(killsBy),
  ]);
  return columns(
    [['endings'], ['lost to'], ...(hasBoss ? [['boss had left', true] as const] : []), ['foes died of']],
    rows,
  );
}

async function pickTable(picks: readonly PickResult[]): Promise<string | undefined> {
  if (picks.length === 0) return undefined;
  const rows = picks.map(({ kind, state, branch, conditional, draws, targets }) => [
    [kind, state, branch].filter((part) => part !== null).join(' › '),
    String(draws),
    targets
      .map(
        ({ to, observed, declared }) =>
          `${to} ${percent(observed)} ${paint.dim(`(${declared === null ? '?' : percent(declared)})`)}`,
      )
      .join('  ') + (conditional ? paint.dim('  conditional odds') : ''),
  ]);
  return columns([['pick'], ['draws', true], ['observed (declared)']], rows);
}

async function notableTable(source: string, { bots, settings }: PlaytestResult): Promise<string | undefined> {
  const reasons = [...new Set(bots.flatMap(({ notable }) => notable.map(({ why }) => why)))].sort(
    (a, b) =>
      Number(b.endsWith('win')) - Number(a.endsWith('win')) || Number(a === 'longest') - Number(b === 'longest'),
  );
  const example = bots.findLast(({ notable }) => notable.length > 0);
  if (!example) return undefined;
  const rows = bots.map(({ name, notable }) => [
    name,
    ...reasons.map((why) => {
      const fight = notable.find((each) => each.why === why);
      return fight
        ? `${fight.seed} ${paint.dim(`(${(fight.ticks / tickRateOf(settings)).toFixed(0)} s)`)}`
        : EMPTY_CELL;
    }),
  ]);
  const command = rerunCommand(source, settings, { bot: example.name, ...example.notable[0] });
  return `${await columns([['seed of the'], ...reasons.map((why): Column => [why])], rows)}\n${paint.dim('To play one again:')} ${command}`;
}

async function sweepTable({ sweep, settings, bots }: PlaytestResult): Promise<string> {
  const heads = [
    ...Object.keys(settings.vary).map((name): Column => [name, true]),
    ...bots.flatMap(({ name }): Column[] => [[name, true], ['95%'], ['hits', true]]),
  ];
  const rows = sweep
    .slice(0, MAX_POINTS_SHOWN)
    .map(({ values, bots: scores }) => [
      ...Object.values(values).map(String),
      ...scores.flatMap(({ fights, winRate, interval, hitsTaken }) =>
        fights === 0
          ? [EMPTY_CELL, '', '']
          : [paint.bold(percent(winRate)), paint.dim(percentRange(interval)), hitsTaken.toFixed(1)],
      ),
    ]);
  const timeouts = sumOf(bots.map((bot) => bot.timeouts));
  return [
    await columns(heads, rows),
    ...(sweep.length > rows.length
      ? [`and ${counted(sweep.length - rows.length, 'more point')}, which --json has`]
      : []),
    ...(timeouts > 0 ? [`${counted(timeouts, 'fight')} ran out of time, and count as not won.`] : []),
  ].join('\n');
}
