// Plays all the heroes of a scene, each with a bot of his own.
import { inArgument, isRecord } from '../../core/index.js';
import { type GameBot, type Input, joinInputs, type LiveGame } from '../../game/internal.js';
import { inputOf } from '../abilities.js';
import { heroViewsOf } from '../heroes.js';
import { controlsAvoidedBy } from './planner.js';

type StartBot = (game: LiveGame) => GameBot<LiveGame>;

const membersOfTeams = new WeakMap<GameBot<LiveGame>, readonly GameBot<LiveGame>[]>();

/** `starts` has a bot for each hero, or one for them all. In a fight with one hero, that bot is started as it is. */
export function teamBot(starts: readonly StartBot[]): StartBot {
  return (first) => {
    // A program may start a bot that needs nothing of its fight with no argument.
    if (!first?.heroes || heroViewsOf(first).length === 1) return starts[0](first);
    const members = heroViewsOf(first).map((view, i) => (starts[i] ?? starts[0])(view));
    const team: GameBot<LiveGame> = (game) => {
      const inputs = heroViewsOf(game).map((view, i) => (view.hero.health > 0 ? members[i](view) : {}));
      return inputs.some((input) => input instanceof Promise) ? Promise.all(inputs).then(join) : join(inputs);
    };
    membersOfTeams.set(team, members);
    return team;
  };
}

function join(inputs: readonly unknown[]): Input {
  for (const [i, input] of inputs.entries())
    if (input !== undefined && !isRecord(input))
      inArgument.wrong(input, `the bot of hero ${i + 1}`, 'the controls that he holds, such as { jump: true }');
  return joinInputs(inputs as Input[]);
}

/** The controls that a bot or a team leaves alone on purpose, named as in a joined input. */
export function controlsAvoidedByTeam(bot: GameBot<LiveGame>): string[] {
  const members = membersOfTeams.get(bot) ?? [bot];
  return Object.keys(joinInputs(members.map((member) => inputOf(controlsAvoidedBy(member)))));
}
