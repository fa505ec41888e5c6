import type { Command } from 'commander';
import { type CheckResult, type CheckRule, check, type Finding } from '../../lab/index.js';
import { counted } from '../../lab/internal.js';
import type { SceneSpec } from '../../world/internal.js';
import { EXIT, findUserCodeLocation } from '../errors.js';
import { loadScene } from '../load-scene.js';
import { anyNumber, collectNames, type SceneFlags, sceneCommand, startOptions, watchdogOption } from '../options.js';
import { paint, print, redirectConsoleToStderr } from '../output.js';
import { withWatchdog } from '../runners/watchdog.js';

interface CheckFlags extends SceneFlags {
  readonly runs?: number;
  readonly seconds?: number;
  readonly ignore?: readonly CheckRule[];
  readonly watchdog: number;
  readonly strict?: boolean;
  readonly json?: boolean;
}

/** A finding with the user's file and line in place of the error that was thrown. */
type LocatedFinding = Omit<Finding, 'error'> & { readonly at?: string };

export function addCheck(program: Command): void {
  sceneCommand(program, 'check', 'find faults in the brains of a scene or a game')
    .option('--strict', 'exit with 1 for warnings too')
    .option('--ignore <rule>', "leave out a rule's findings (repeatable)", collectNames)
    .option(
      '--runs <n>',
      'how many short fights to play; 0 only reads the brains (default: 12, or 3 in a crowd)',
      anyNumber,
    )
    .option('--seconds <s>', 'the most game time of each (default: 60)', anyNumber)
    .addOption(watchdogOption())
    .option('--json', 'print the findings as JSON')
    .action(checkScene);
}

async function checkScene(nameOrFile: string, flags: CheckFlags): Promise<void> {
  const { runs, seconds, ignore, strict, json } = flags;
  if (json) redirectConsoleToStderr();
  const { scene } = await loadScene(nameOrFile);
  const start = await startOptions(scene, flags);
  const result = await withWatchdog(flags.watchdog, (heartbeat) =>
    check(scene.withHeartbeat(heartbeat) as SceneSpec, { ...start, runs, seconds, ignore, strict }),
  );
  const findings = result.findings.map(
    ({ error, ...finding }): LocatedFinding => ({ ...finding, at: findUserCodeLocation(error) }),
  );
  if (json) print(JSON.stringify({ ...result, findings }));
  else {
    const notes = result.notes.map(({ where, message }) => paint.dim(`note ${where}: ${message}`));
    print([...findings.map(describeFinding), ...notes, summary(result, scene.ticksPerSecond)].join('\n\n'));
  }
  if (!result.ok) process.exitCode = EXIT.found;
}

function describeFinding({ severity, rule, where, message, at }: LocatedFinding): string {
  const heading = `${(severity === 'error' ? paint.red : paint.yellow)(severity)} ${paint.bold(where)} ${paint.dim(`[${rule}]`)}`;
  return [heading, message, ...(at ? [`at ${at}`] : [])].join('\n  ');
}

function summary({ scene, findings, kinds, heroes, runs, ticks }: CheckResult, ticksPerSecond: number): string {
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const verdict =
    findings.length === 0
      ? paint.green('no faults')
      : `${counted(errors, 'error')} and ${counted(findings.length - errors, 'warning')}`;
  return `${scene}: ${verdict} in ${counted(kinds.length, 'brain')}, after ${counted(runs, 'run')}${heroes ? ` with ${heroes.length} heroes` : ''} (${Math.round(ticks / ticksPerSecond)} s of play)`;
}
