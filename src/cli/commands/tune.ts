import type { Command } from 'commander';
import { refuse } from '../../core/index.js';
import type { TuneResult } from '../../lab/index.js';
import { assignments, counted, percent, percentRange, tuneOn } from '../../lab/internal.js';
import { columns } from '../columns.js';
import { EXIT } from '../errors.js';
import { BOT_NAMES_HELP, numberWhere } from '../options.js';
import { describeWarnings, paint, print, printNotes } from '../output.js';
import { collectVaried, type FightFlags, fightCommand, type VaryFlag } from '../playtest/flags.js';
import { loadSceneWithLevel, reportFailures, reportStop, withRunner } from '../playtest/session.js';

interface TuneFlags extends FightFlags {
  readonly vary: readonly VaryFlag[];
  readonly bot: string;
  readonly win: number;
}

/** An interval that is wider than this includes the wanted rate too easily to mean much. */
const WIDE_INTERVAL = 0.3;
const FLAT_ADVICE = 'Every value gave the same: widen the range, or see with "playtest" what else decides the fights.';

export function addTune(program: Command): void {
  const rate = numberWhere('a rate from 0 to 1, such as 0.5', (value) => value >= 0 && value <= 1);
  fightCommand(program, 'tune', 'find the value of a tunable that gives a wanted win rate', 'each value that is tried')
    .requiredOption('--vary <name=lo..hi>', 'the tunable and its range; add :STEP to keep to steps', collectVaried)
    .requiredOption('--bot <name>', `who plays the hero: ${BOT_NAMES_HELP}`)
    .requiredOption('--win <rate>', 'the wanted win rate', rate)
    .action(run);
}

async function run(source: string, flags: TuneFlags): Promise<void> {
  const { bot, win } = flags;
  const [vary, another] = flags.vary;
  if (another) refuse('argument', '--vary', 'tune turns one tunable. To sweep several, use "playtest --vary".');
  if ('values' in vary) refuse('argument', '--vary', `tune needs a range, such as ${vary.name}=1..20.`);
  const loaded = await loadSceneWithLevel(source, flags);
  const work = await withRunner(loaded, flags, { bots: 1, isRepeated: true }, (runner, options) =>
    tuneOn(runner, loaded.scene, { ...options, vary, bot, win }),
  );
  const { result } = work;

  print(flags.json ? JSON.stringify(result) : await describeTuning(result));
  printNotes(result.notes);
  reportFailures(source, result.settings, result.failures, result.failed);
  if (!result.ok) process.exitCode = EXIT.found;
  reportStop(work);
}

async function describeTuning(result: TuneResult): Promise<string> {
  const { scene, bot, win, vary: range, probes } = result;
  const rows = probes.map(({ value, winRate, interval, firstSeed, fights, failed, purpose }) => [
    String(value),
    paint.bold(percent(winRate)),
    percentRange(interval),
    `${firstSeed} to ${firstSeed + fights + failed - 1}${purpose === 'confirm' ? ', to confirm' : ''}`,
  ]);
  return [
    `${paint.bold(scene)}: which ${range.name} from ${range.low} to ${range.high} lets ${bot} win ${percent(win)}?`,
    await columns([[range.name, true], ['win rate', true], ['95% interval', true], ['seeds']], rows),
    describeWarnings(result.warnings),
    describeVerdict(result),
  ]
    .filter((section) => section !== undefined)
    .join('\n\n');
}

function describeVerdict({ verdict, values, winRate, interval, fights, win, vary: range, probes }: TuneResult): string {
  const [setting] = assignments(values);
  const rateText = `${percent(winRate)} (${percentRange(interval)}) of ${counted(fights, verdict === 'stopped' ? 'fight' : 'fresh fight')}`;
  const nearest = setting ? ` The nearest is ${setting}, with ${rateText}.` : '';
  const loose =
    interval[1] - interval[0] > WIDE_INTERVAL
      ? ' So few fights settle little: give more --fights for a closer value.'
      : '';
  const isFlat = probes.every((probe) => probe.winRate === winRate);
  switch (verdict) {
    case 'found':
      return `${paint.green('found:')} --set ${setting} wins ${rateText}.${loose}`;
    case 'unreachable':
      return `${paint.red('unreachable:')} ${range.low}..${range.high} cannot reach ${percent(win)}.${nearest} ${isFlat ? FLAT_ADVICE : 'Widen the range, or vary another tunable.'}`;
    case 'missed':
      return `${paint.red('missed:')} the win rate passes ${percent(win)}, but no value could reach it.${nearest} Try smaller steps, or more --fights.`;
    case 'stopped':
      return `${paint.yellow('stopped:')} the search did not finish.${nearest}`;
  }
}
