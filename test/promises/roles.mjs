// How programs use the exported types, which decides the changes that each type allows.
//
// A type that is in neither list is one that programs may write themselves, such as options, a config or a capability.
// It may not gain a required member or accept less. If foekit also hands it out, it may not hold more than it did.

/** Only foekit makes these. They may gain members, but what a program reads from them may not become wider. */
const received = `
  Clock FoekitError Random Snapshot Limited Slot Tunable Tuned TunedTree
  Brain BrainDefinition BrainSave ClipPosition Context Guard Kit Machine Tree GoalSelector GoalContext Cause TraceEntry
  Description BehaviourDescription BranchDescription GoalDescription GoalSelectorDescription NodeDescription Span
  StateDescription TransitionDescription
  SpatialIndex Steering DistanceField Path PlatformPath Trip Dungeon RoomRoute Animations SheetFrame ClipSource MapLevel
  Actor World Scene Kind KindContext SceneContext WorldEvents Hit Drop Effect Physics WorldSave WorldTraceEntry
  View ActorView ClipView HitboxView PropView Recorder Replay ReplayResult Divergence
  BulletsView BulletStyle PatternInspection
  Prop PropKind Props Foe Foes FoeHit FoesSave Inspector Timeline VitePlugin
  CheckResult Finding DodgeResult PlaytestResult TuneResult`;

/**
 * These may accept more, even though foekit hands them out. They are lists of names that are expected to grow, and parts
 * of a brain that a program gets from foekit only to pass them back.
 */
const growing = `
  BotName CheckRule ErrorKind
  Duration Figure GoalConfig MachineConfig NodeConfig SharedGoal StateConfig`;

export const ROLES = { received: received.match(/\w+/g), growing: growing.match(/\w+/g) };
