import type { Command } from 'commander';
import { type FramesOptions, type FramesResult, frames } from '../../lab/index.js';
import { againstHero, describeSoloHeroes } from '../../lab/internal.js';
import type { SceneSpec } from '../../world/internal.js';
import { type Column, columns } from '../columns.js';
import { loadScene } from '../load-scene.js';
import { anyNumber, collectNames, type SceneFlags, sceneCommand, startOptions, watchdogOption } from '../options.js';
import { paint, print, printable, redirectConsoleToStderr } from '../output.js';
import { ProgressBar } from '../progress-bar.js';
import { withWatchdog } from '../runners/watchdog.js';

interface FramesFlags extends SceneFlags {
  readonly attack?: readonly string[];
  readonly reaction?: number;
  readonly skip?: FramesOptions['skip'];
  readonly watchdog: number;
  readonly json?: boolean;
}

type AttackFrames = FramesResult['attacks'][number];

/** Each time's field, and its heading in the table. */
const TIMES = [
  ['startup', 'startup'],
  ['active', 'active'],
  ['recovery', 'recovery'],
  ['nextAttack', 'next attack'],
  ['hitStop', 'hit-stop'],
  ['hold', 'hold'],
  ['dodgeWindow', 'dodge'],
  ['punishWindow', 'punish'],
] as const;
type Time = (typeof TIMES)[number];
const NOT_MEASURED = '–';
/** Only some attacks have these times, so a column is shown only if one does. */
const OPTIONAL_TIMES: readonly Time[0][] = ['hitStop', 'hold'];

export function addFrames(program: Command): void {
  sceneCommand(program, 'frames', "measure each attack's timing, reach, dodge window and punish window")
    .option('--attack <name>', 'measure only this attack (repeatable; default: all)', collectNames)
    .option('--reaction <s>', 'seconds before the hero may dodge (default: 0.25)', anyNumber)
    .option('--skip <window>', 'leave out the dodge or the punish window, to save time (repeatable)', collectNames)
    .addOption(watchdogOption())
    .option('--json', 'print the result as JSON')
    .action(run);
}

async function run(source: string, flags: FramesFlags): Promise<void> {
  if (flags.json) redirectConsoleToStderr();
  const { scene } = await loadScene(source);
  const start = await startOptions(scene, flags);
  const bar = new ProgressBar({ whenPiped: true });
  const result = await withWatchdog(flags.watchdog, (heartbeat) =>
    // The function takes a user's game too, but the types of the two do not overlap.
    frames(scene.withHeartbeat(heartbeat) as SceneSpec, {
      ...start,
      attacks: flags.attack,
      reaction: flags.reaction,
      skip: flags.skip,
      onProgress: ({ done, total, kind, attack }) =>
        bar.say(`attack ${done + 1} of ${total}: ${printable(`${kind} › ${attack}`)}`),
    }),
  ).finally(() => bar.clear());
  print(flags.json ? JSON.stringify(result) : await describeFrames(result));
}

/** Two rows for an attack: one in seconds, and a dimmed one in ticks. */
function rowsOf(attack: AttackFrames, times: readonly Time[]): string[][] {
  const { kind, name, harm, reach } = attack;
  const cells = (unit: 'seconds' | 'ticks', digits: number): (string | undefined)[] =>
    times
      .map(([field]) => attack[field] && [...new Set(attack[field][unit].map((end) => end.toFixed(digits)))])
      .map((ends) => ends?.join('–'));
  return [
    [
      printable(`${kind} › ${name}${againstHero(attack)}`),
      's',
      ...cells('seconds', 2).map((cell, i) => cell ?? (OPTIONAL_TIMES.includes(times[i][0]) ? '' : NOT_MEASURED)),
      reach ? `${reach.isLowerBound ? '≥' : ''}${reach.tiles.toFixed(2)}` : NOT_MEASURED,
    ],
    [`  ${harm.join(', ')}`, 'ticks', ...cells('ticks', 0)].map((cell) => (cell ? paint.dim(cell) : '')),
  ];
}

/** Formats frame data for the terminal: a table, what its marks mean, and then the notes. */
async function describeFrames({ scene, settings, attacks, notes }: FramesResult): Promise<string> {
  const times = TIMES.filter(([field, heading]) =>
    OPTIONAL_TIMES.includes(field)
      ? attacks.some((attack) => attack[field])
      : !settings.skip.some((name) => name === heading),
  );
  const rows = attacks.flatMap((attack) => rowsOf(attack, times));
  const heads: Column[] = [['attack'], ['in'], ...times.map(([, heading]): Column => [heading, true]), ['reach', true]];
  const legend = [
    attacks.some((attack) => !attack.reach || times.some(([field]) => attack[field] === null)) &&
      `${NOT_MEASURED} could not be measured: a note says why`,
    attacks.some(({ reach }) => reach?.isLowerBound) &&
      '≥ the hero was not tried further away, so it may reach further',
    attacks.some(({ harm }) => harm.includes('reported')) &&
      'reported: active for as long as the game reports the attack, as its hitboxes cannot be seen',
    settings.heroes !== undefined && printable(`measured against ${describeSoloHeroes(settings.heroes)}`),
  ].filter((line) => line !== false);
  return [
    `${paint.bold(printable(scene))}: frame data at ${settings.ticksPerSecond} ticks a second, with reach in tiles`,
    attacks.length > 0 && [await columns(heads, rows), ...legend.map(paint.dim)].join('\n'),
    notes.map(({ where, message }) => `${paint.yellow('note:')} ${printable(`${where}: ${message}`)}`).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
