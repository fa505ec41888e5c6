import type { Timeline } from 'foekit/inspector';
import type { Scene, View, World } from 'foekit/world';
import type { Chart } from '../dungeon/chart.js';
import type { Report } from './messages.js';

/** While `planning`, the dungeon's map is shown and the world waits. A breakpoint makes it `stopped`. */
export type Phase = 'planning' | 'ready' | 'playing' | 'paused' | 'stopped' | 'failed';

/** What a click on the game does in place of slashing: one of the scene's actions, at the pointer. */
export interface Tool {
  readonly label: string;
  readonly action: string;
  readonly payload: object;
}

/** What the page around the canvas shows. */
export interface GameState {
  readonly scenes: readonly Scene[];
  readonly scene: Scene;
  readonly world: World;
  readonly view: View;
  readonly chart: Chart | undefined;
  readonly bot: string | undefined;
  readonly hasSave: boolean;
  readonly phase: Phase;
  readonly isInThePast: boolean;
  readonly boxes: boolean;
  readonly gizmos: boolean;
  readonly inspector: boolean;
  readonly muted: boolean;
  readonly set: Timeline['overrides'];
  readonly tool: Tool | undefined;
  readonly notice: string | undefined;
  readonly report: Report | undefined;
}
