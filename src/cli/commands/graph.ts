import type { Command } from 'commander';
import type { OwnGame } from '../../game/index.js';
import { graph } from '../../lab/index.js';
import { loadScene } from '../load-scene.js';
import { ignoreSpawnFlag, loadLevelFlag, type SceneFlags, sceneCommand, watchdogOption } from '../options.js';
import { print, redirectConsoleToStderr } from '../output.js';
import { setUpSeconds, withWatchdog } from '../runners/watchdog.js';

interface GraphFlags extends SceneFlags {
  readonly kind?: readonly string[];
  readonly watchdog: number;
  readonly json?: boolean;
}

export function addGraph(program: Command): void {
  const addKind = (kind: string, kinds: string[] = []): string[] => [...kinds, kind];
  sceneCommand(program, 'graph', "print a Mermaid diagram of a scene's brains")
    .option('--kind <name>', 'draw only this kind (repeatable; default: all but the hero)', addKind)
    .addOption(watchdogOption())
    .option('--json', 'print the diagram as JSON')
    .action(draw);
}

async function draw(nameOrFile: string, flags: GraphFlags): Promise<void> {
  const { set, kind, json } = flags;
  // What a scene logs would spoil a diagram that is sent to a file.
  redirectConsoleToStderr();
  const { scene } = await loadScene(nameOrFile);
  // No level changes a diagram, but a wrong file is still refused.
  await loadLevelFlag(flags);
  ignoreSpawnFlag(scene, flags, 'every kind is drawn, in the level or not');
  const mermaid = await withWatchdog(setUpSeconds(flags.watchdog), (heartbeat) =>
    graph(scene.withHeartbeat(heartbeat) as unknown as OwnGame, { set, kinds: kind }),
  );
  print(json ? JSON.stringify({ scene: scene.name, mermaid }) : mermaid.trimEnd());
}
