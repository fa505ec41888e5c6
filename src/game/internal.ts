// What the world, the tools and the engine adapters use from this folder. None of it is published.
export { findPathIgnoringCase } from './asset-paths.js';
export { BUILT_IN_BOTS, checkedBot, declaredBots } from './bots.js';
export type { BulletOwner, BulletQueries } from './bullets.js';
export {
  Buttons,
  checkedPoint,
  type HeldInput,
  isSameInput,
  joinInputs,
  loadInputs,
  POINTER,
  POSITION_RANGE,
  saveInputs,
} from './buttons.js';
export type { OwnGame, RunningOwnGame } from './config.js';
export { type Coroutine, runCoroutine } from './coroutine.js';
export * from './game.js';
export { afterRealTime, runningEnvironment, stepDuringStart } from './own/environment.js';
export { CONTACT_ATTACK, UNKNOWN_CAUSE } from './own/events.js';
export { gapBetween, isFoe } from './own/frame.js';
export {
  checkGameReplayLength,
  GAME_REPLAY_FORMAT,
  GAME_REPLAY_VERSION,
  openReplay,
  playRecording,
} from './own/replay.js';
export { ObjectGraph, sizeOf } from './snapshots.js';
export * from './tools.js';
export { changedTunables, isSameValue, migrateTuning, type TunedGame, withTuning } from './tuning.js';
