import type { Timeline } from 'foekit/inspector';
import type { Scene, View, World } from 'foekit/world';
import type { PlayedMap } from '../art/level-art.js';
import type { ExploredMap } from '../dungeon/minimap.js';
import type { ProblemReport } from './messages.js';

/** During `planning`, the dungeon's map is shown and the world waits. The phase is `stopped` at a breakpoint. */
export type PlayPhase = 'planning' | 'ready' | 'playing' | 'paused' | 'stopped' | 'failed';

/** What a click on the game does in place of slashing: one of the scene's actions, at the pointer. */
export interface ClickTool {
  readonly label: string;
  readonly action: string;
  readonly payload: object;
}

/** What the page around the canvas shows. */
export interface PageState {
  readonly scenes: readonly Scene[];
  readonly scene: Scene;
  readonly world: World;
  /** The editor's map that the world's level came from, if it came from one. */
  readonly map: PlayedMap | undefined;
  readonly view: View;
  readonly exploredMap: ExploredMap | undefined;
  readonly bot: string | undefined;
  readonly hasSave: boolean;
  readonly phase: PlayPhase;
  readonly isInThePast: boolean;
  readonly boxes: boolean;
  readonly gizmos: boolean;
  readonly inspector: boolean;
  readonly muted: boolean;
  readonly set: Timeline['overrides'];
  readonly tool: ClickTool | undefined;
  readonly notice: string | undefined;
  readonly report: ProblemReport | undefined;
}
