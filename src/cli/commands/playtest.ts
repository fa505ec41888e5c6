import { type Command, InvalidArgumentError } from 'commander';
import { type PlaytestResult, playtestReport } from '../../lab/index.js';
import {
  assignments,
  botNamesOf,
  MAX_ABANDONED_IN_A_ROW,
  playtestOn,
  sumOf,
  sweepValues,
  type TunableValues,
} from '../../lab/internal.js';
import { EXIT } from '../errors.js';
import { levelFileOf } from '../level-file.js';
import { BOT_NAMES_HELP, collectNames } from '../options.js';
import { paint, print, printNotes } from '../output.js';
import { checkReportFile, writeFile } from '../output-file.js';
import { collectVaried, type FightFlags, fightCommand, parseRange, type VaryFlag } from '../playtest/flags.js';
import { loadSceneWithLevel, reportFailures, reportStop, withRunner } from '../playtest/session.js';
import { describePlaytest } from '../playtest/tables.js';

type Rates = readonly [low: number, high: number];

interface PlaytestFlags extends FightFlags {
  readonly bot?: readonly string[];
  readonly vary?: readonly VaryFlag[];
  readonly expectWin?: Rates;
  readonly report?: string;
}

interface Expectation {
  readonly range: Rates;
  readonly ok: boolean;
  readonly misses: readonly { readonly bot: string; readonly values: TunableValues; readonly winRate: number }[];
}

const MAX_MISSES_SHOWN = 10;

export function addPlaytest(program: Command): void {
  fightCommand(program, 'playtest', 'have bots play many fights, and see how hard they are', 'each bot')
    .option('--bot <names>', `who plays: ${BOT_NAMES_HELP} (repeatable; default: all)`, collectNames)
    .option('--vary <name=values>', 'sweep a tunable over A,B,C or LO..HI or LO..HI:STEP (repeatable)', collectVaried)
    .option('--expect-win <lo..hi>', 'exit 1 unless every win rate is in this range', parseRates)
    .option('--report <file>', 'write the result as an HTML page, with charts')
    .action(run);
}

async function run(source: string, flags: PlaytestFlags): Promise<void> {
  const loaded = await loadSceneWithLevel(source, flags);
  checkReportFile(flags.report, [loaded.file, levelFileOf(flags.level)]);
  const vary = Object.fromEntries(
    (flags.vary ?? []).map((each) => [each.name, 'values' in each ? each.values : sweepValues(loaded.scene, each)]),
  );
  const shape = { bots: new Set(flags.bot ?? botNamesOf(loaded.scene)).size, isRepeated: false };
  const work = await withRunner(loaded, flags, shape, (runner, options) =>
    playtestOn(runner, loaded.scene, { ...options, bots: flags.bot, vary }),
  );
  const { result } = work;
  const expectation = flags.expectWin && expectationOf(result, flags.expectWin);

  if (flags.json) print(JSON.stringify({ ...result, expectation }));
  else print((await describePlaytest(source, result)) + (expectation ? `\n\n${describeExpectation(expectation)}` : ''));
  printNotes(result.notes);
  const failed = sumOf(result.bots.map((bot) => bot.failed));
  reportFailures(source, result.settings, result.failures, failed);
  if (!result.complete && !work.stoppedBy)
    process.stderr.write(`Stopped, since ${MAX_ABANDONED_IN_A_ROW} fights in a row had to be given up.\n`);
  if (failed > 0 || expectation?.ok === false) process.exitCode = EXIT.found;
  reportStop(work);
  // The report is written last, so that the results are printed even if the disk has filled up.
  if (flags.report === undefined) return;
  writeFile(flags.report, playtestReport(result, { source }));
  if (!flags.json) print(`\nThe report is in ${flags.report}`);
}

function parseRates(text: string): Rates {
  const ends = parseRange(text);
  if (ends && ends[0] >= 0 && ends[0] <= ends[1] && ends[1] <= 1) return ends;
  throw new InvalidArgumentError('Give two rates from 0 to 1, the lower first, such as 0.4..0.6.');
}

function expectationOf({ sweep, bots: totals, complete }: PlaytestResult, range: Rates): Expectation {
  const points = sweep.length > 0 ? sweep : [{ values: {}, bots: totals }];
  const misses = points.flatMap(({ values, bots: scores }) =>
    scores
      .filter(({ fights, winRate }) => fights > 0 && (winRate < range[0] || winRate > range[1]))
      .map(({ name, winRate }) => ({ bot: name, values, winRate })),
  );
  const isWhole = complete && totals.every(({ failed }) => failed === 0);
  return { range, ok: isWhole && misses.length === 0, misses };
}

function describeExpectation({ range, ok, misses }: Expectation): string {
  const wanted = `the expected ${range.join('..')}`;
  if (ok) return `${paint.green('passed:')} every win rate is within ${wanted}`;
  if (misses.length === 0)
    return `${paint.red('missed:')} not every fight was finished, so ${wanted} is not shown to hold`;
  const lines = misses.slice(0, MAX_MISSES_SHOWN).map(({ bot, values, winRate }) => {
    const side = winRate < range[0] ? 'below' : 'above';
    const who = [bot, ...assignments(values)].join(', ');
    return `${paint.red('missed:')} ${who}: a win rate of ${Number(winRate.toFixed(4))} is ${side} ${wanted}`;
  });
  return [...lines, ...(misses.length > lines.length ? [`and ${misses.length - lines.length} more`] : [])].join('\n');
}
