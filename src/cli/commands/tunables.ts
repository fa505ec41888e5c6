import type { Command } from 'commander';
import type { Tunable } from '../../brain/index.js';
import { refuse, unknownName } from '../../core/index.js';
import { columns } from '../columns.js';
import { loadScene } from '../load-scene.js';
import { watchdogOption } from '../options.js';
import { paint, print, redirectConsoleToStderr } from '../output.js';

export function addTunables(program: Command): void {
  program
    .command('tunables')
    .description('list what --set and --vary can change, with the defaults')
    .argument('<scene>', 'a built-in name, or your file')
    .argument('[text]', 'list only names that hold this')
    .addOption(watchdogOption())
    .option('--json', 'print the list as JSON')
    .action(list);
}

async function list(nameOrFile: string, text: string | undefined, { json }: { json?: boolean }): Promise<void> {
  if (json) redirectConsoleToStderr();
  const { scene } = await loadScene(nameOrFile);
  const tunables = scene.tunables.filter(({ name }) => name.toLowerCase().includes(text?.toLowerCase() ?? ''));
  const names = scene.tunables.map(({ name }) => name);
  if (tunables.length === 0) refuse('argument', scene.name, unknownName('tunable', text, names));
  const rows = tunables.map((each) => [each.name, String(each.value), paint.dim(limitsOf(each))]);
  if (json) print(JSON.stringify({ scene: scene.name, tunables }));
  else print(await columns([['name'], ['default'], ['takes']], rows));
}

function limitsOf({ min, max, integer, oneOf }: Tunable): string {
  const ends = [min !== undefined && `from ${min}`, max !== undefined && `up to ${max}`];
  return oneOf?.join(', ') ?? [integer && 'whole numbers', ...ends].filter(Boolean).join(' ');
}
