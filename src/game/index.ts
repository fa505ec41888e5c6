// The interface through which the tools see any game, and `defineGame`, which puts a user's own game behind it.
export type {
  ActorKey,
  ActorReport,
  ControlInput,
  GameConfig,
  GameInstance,
  GameStartContext,
  HitReport,
  OwnGame,
  RunningOwnGame,
} from './config.js';
export { defineGame } from './define.js';
export type {
  Divergence,
  Effect,
  Game,
  GameActor,
  GameReplay,
  GameStartOptions,
  GameTraceEntry,
  Input,
  Outcome,
  Perspective,
  ReplayResult,
  RunningGame,
} from './game.js';
export { playReplay } from './tools.js';
