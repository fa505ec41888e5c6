import type { Tunable, TunableValue } from 'foekit';
import { items } from 'foekit/bestiary';
import { dungeon } from 'foekit/scenes';
import type { PropMode, Scene } from 'foekit/world';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { PLAN_TUNABLES } from '../dungeon/map-maker.js';
import { botNamesOf } from '../game/fight.js';
import type { PageProps } from '../game/playground.js';
import type { ClickTool } from '../game/state.js';
import { Button } from './toolbar.js';

const YOU = 'you';
const MAX_SLIDER_STEPS = 200;
const MODES: readonly PropMode[] = ['dynamic', 'static', 'kinematic', 'upright'];

interface FieldProps {
  readonly tunable: Tunable;
  readonly value: string;
  readonly change: (value: TunableValue) => void;
}

function Field({ tunable, value, change }: FieldProps): JSX.Element {
  const { name, value: defaultValue, oneOf, min, max, integer } = tunable;
  const onChange = ({ currentTarget: field }: { currentTarget: HTMLInputElement | HTMLSelectElement }): void => {
    change(field.type === 'checkbox' ? (field as HTMLInputElement).checked : field.value);
    // Blurring the field gives the keyboard back to the game.
    field.blur();
  };
  // The page is drawn again on every frame, which would undo typing or dragging in a field with a controlled value.
  if (oneOf) {
    return (
      <select aria-label={name} value={value} onChange={onChange}>
        {oneOf.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    );
  }
  if (typeof defaultValue === 'boolean')
    return (
      <input aria-label={name} type="checkbox" defaultChecked={value.toLowerCase() === 'true'} onChange={onChange} />
    );
  const step = integer ? 1 : 0.05;
  return ((max ?? Infinity) - (min ?? -Infinity)) / step <= MAX_SLIDER_STEPS ? (
    <>
      <output>{value}</output>
      <input aria-label={name} type="range" min={min} max={max} step={step} defaultValue={value} onChange={onChange} />
    </>
  ) : (
    <input aria-label={name} type="text" defaultValue={value} onChange={onChange} />
  );
}

/** The playground knows four actions by name, and offers those that a scene has. */
function toolsOf({ actions, props, kinds: [, ...kinds] }: Scene): ClickTool[][] {
  const creatures = kinds.filter(({ isProjectile }) => !isProjectile).map(({ name }) => name);
  const groups: ClickTool[][] = [
    [{ label: 'take bow away', action: 'disarm', payload: {} }],
    [...creatures, ...props].map((name) => ({ label: name, action: 'place', payload: { kind: name } })),
    MODES.map((mode) => ({ label: `make ${mode}`, action: 'setMode', payload: { mode } })),
    Object.values(items).map((item) => ({ label: item.name, action: 'give', payload: { item } })),
  ];
  return groups.filter(([first]) => actions.includes(first?.action));
}

/** The scene's own tunables, and the hero's `pushes` if the scene has props to push. */
function fieldsOf({ tunables, kinds, props }: Scene): Tunable[] {
  const owners = [...kinds.map(({ name }) => name), ...props];
  const pushes = props.length > 0 && `${kinds[0].name}.pushes`;
  return tunables.filter(({ name }) => name === pushes || !owners.includes(name.split('.')[0]));
}

/**
 * The sidebar's controls for the bot, the seed, the scene's own tunables and its click tools. The inspector has the
 * other tunables.
 */
export function SceneControls({ game, state }: PageProps): JSX.Element {
  const { scene, set } = state;
  const own = useMemo(() => fieldsOf(scene), [scene]);
  const isUsed = ({ name }: Tunable): boolean =>
    scene !== dungeon || state.phase === 'planning' || !PLAN_TUNABLES.includes(name);
  // An uncontrolled field keeps what was typed in it. A new key recreates the field for a new world or value, or after
  // a refused value.
  const keys = useMemo(() => Math.random(), [state.world, set, state.notice]);
  const tools = useMemo(() => toolsOf(scene), [scene]);
  const choose = (tool: ClickTool) => (): void => {
    game.clicks.tool = state.tool === tool ? undefined : tool;
  };
  return (
    <>
      <section>
        <div class="field">
          Played by
          <Field
            tunable={{
              name: 'Played by',
              value: YOU,
              oneOf: [...new Set([YOU, ...botNamesOf(scene), state.bot ?? YOU])],
            }}
            value={state.bot ?? YOU}
            change={(name) => game.handOver(name === YOU ? undefined : String(name))}
          />
        </div>
        <div class="field">
          <span class="seed">seed {state.world.seed}</span>
          <Button act={() => game.newSeed()}>New seed</Button>
        </div>
        {own.filter(isUsed).map((tunable) => (
          <div key={`${keys} ${tunable.name}`} class="field">
            {tunable.name}
            <Field
              tunable={tunable}
              value={String(set[tunable.name] ?? tunable.value)}
              change={(value) => game.tune(tunable.name, value)}
            />
          </div>
        ))}
      </section>
      {tools.length > 0 && (
        <section>
          <h2>Pick, then click</h2>
          {tools.map((group) => (
            <div key={group[0].action} class="tools">
              {group.map((tool) => (
                <Button key={tool.label} act={choose(tool)} pressed={state.tool === tool}>
                  {tool.label}
                </Button>
              ))}
            </div>
          ))}
          <p>Esc gives the pointer back to the hero.</p>
        </section>
      )}
    </>
  );
}
