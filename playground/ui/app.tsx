import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { MapMaker } from '../dungeon/map-maker.js';
import { Minimap } from '../dungeon/minimap.js';
import { Game, type GameState } from '../game/game.js';
import { type Launch, readLaunch } from '../game/launch.js';
import { Banner, Failure } from './banner.js';
import { Hud } from './hud.js';
import { Legend } from './legend.js';
import { Sidebar } from './sidebar.js';
import { Toolbar } from './toolbar.js';
import { Workbench } from './workbench.js';

export function App(): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const [launch, setLaunch] = useState<Launch>();
  const [game, setGame] = useState<Game>();
  const [state, setState] = useState<GameState>();
  const [failure, setFailure] = useState<unknown>();

  useEffect(() => {
    const start = async (): Promise<void> => {
      const asked = await readLaunch(new URLSearchParams(location.search));
      setLaunch(asked);
      setGame(await Game.start(asked, host.current as HTMLElement, setState));
    };
    start().catch(setFailure);
  }, []);

  useEffect(() => {
    if (!launch || !state) return;
    history.replaceState(
      null,
      '',
      `?${new URLSearchParams({ scene: launch.scene.name, seed: String(state.world.seed), ...(state.bot && { bot: state.bot }), ...state.tunables })}`,
    );
    document.title = `${launch.scene.name} · foekit`;
  }, [launch, state?.world.seed, state?.bot, state?.tunables]);

  return (
    <>
      <Sidebar launch={launch}>
        {launch && game && state && <Workbench scene={launch.scene} game={game} state={state} />}
      </Sidebar>
      <main>
        {game && state && <Toolbar game={game} state={state} />}
        <section class="stage" aria-label="Game" data-phase={state?.phase} data-tick={state?.view.tick}>
          <div class="canvas" ref={host} />
          {state && <Hud view={state.view} />}
          {state?.chart && <Minimap chart={state.chart} view={state.view} />}
          {game && state?.phase === 'planning' && <MapMaker game={game} state={state} />}
          {game && state && <Banner state={state} restart={() => game.command('restart')} />}
          {state?.notice && (
            <p class="notice" role="alert">
              {state.notice}
            </p>
          )}
          {failure !== undefined && <Failure error={failure} />}
        </section>
        {launch && <Legend scene={launch.scene} perspective={state?.view.perspective ?? launch.scene.perspective} />}
      </main>
    </>
  );
}
