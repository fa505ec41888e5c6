import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { MapMaker } from '../dungeon/map-maker.js';
import { Minimap } from '../dungeon/minimap.js';
import { onFileDrop } from '../game/files.js';
import { readLaunch } from '../game/launch.js';
import { type PageElements, type PageProps, Playground } from '../game/playground.js';
import type { PageState } from '../game/state.js';
import { fetchRevision, watchEdits } from '../game/user-code.js';
import { Banner, Failure, ReportBox } from './banner.js';
import { DroppedSheets } from './dropped-sheets.js';
import { Hud } from './hud.js';
import { Legend } from './legend.js';
import { SceneControls } from './scene-controls.js';
import { ArtNotes, LevelCard, SaveControls, Sidebar } from './sidebar.js';
import { Toolbar } from './toolbar.js';

/** Browsers refuse a page that changes its address as often as a slider moves. */
const ADDRESS_DELAY_MS = 150;

export function App(): JSX.Element {
  const canvas = useRef<HTMLDivElement>(null);
  const panel = useRef<HTMLDivElement>(null);
  const timeline = useRef<HTMLDivElement>(null);
  const [game, setGame] = useState<Playground>();
  const [state, setState] = useState<PageState>();
  const [failure, setFailure] = useState<unknown>();

  useEffect(() => {
    const elements = { canvas: canvas.current, panel: panel.current, timeline: timeline.current } as PageElements;
    const start = async (): Promise<void> => {
      const [revision, levelRevision] = await Promise.all([fetchRevision(), fetchRevision('level-revision')]);
      const started = await readLaunch(new URLSearchParams(location.search))
        .then((launch) => Playground.start(launch, elements, setState))
        .catch(setFailure);
      if (started) setGame(started);
      onFileDrop((files) => started && files.length > 0 && void started.library.open(files));
      if (revision) void watchEdits(revision, () => (started ? started.library.reload() : location.reload()));
      if (levelRevision)
        void watchEdits(
          levelRevision,
          () => (started ? started.library.reloadLevel() : location.reload()),
          'level-revision',
        );
    };
    void start();
  }, []);

  useEffect(() => {
    if (!state) return undefined;
    const { scene, world, bot, set } = state;
    const query = Object.entries({ scene: scene.name, seed: world.seed, ...(bot && { bot }), ...set });
    const address = `?${new URLSearchParams(query.map(([name, value]) => [name, String(value)]))}`;
    document.title = `${scene.name} · foekit`;
    const timer = setTimeout(() => history.replaceState(null, '', address), ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [state?.scene, state?.world.seed, state?.bot, state?.set]);

  const shown = game && state && { game, state };
  return (
    <>
      <Sidebar state={state}>
        {shown && <ArtNotes />}
        {shown && <LevelCard {...shown} />}
        {shown && <DroppedSheets {...shown} />}
        {shown && <SceneControls {...shown} />}
        {shown && <SaveControls {...shown} />}
      </Sidebar>
      <main class={state?.inspector ? 'inspected' : undefined}>
        {shown && <Toolbar {...shown} />}
        <section class="stage" aria-label="Game" data-phase={shown?.state.phase} data-tick={shown?.state.view.tick}>
          <div class="canvas" ref={canvas} />
          {shown && <Overlay {...shown} />}
          {failure !== undefined && <Failure error={failure} />}
        </section>
        {state && <Legend scene={state.scene} world={state.world} />}
        <div class="inspector" ref={panel} />
        <div class="timeline" ref={timeline} />
      </main>
    </>
  );
}

function Overlay({ game, state }: PageProps): JSX.Element {
  const { view, exploredMap, phase, notice, report } = state;
  const dismiss = (): void => {
    game.messages.report = undefined;
  };
  return (
    <>
      <Hud view={view} />
      {exploredMap && <Minimap exploredMap={exploredMap} view={view} />}
      {phase === 'planning' && <MapMaker game={game} state={state} />}
      <Banner state={state} restart={() => game.command('restart')} />
      {report && <ReportBox report={report} dismiss={dismiss} />}
      {notice && (
        <p class="notice" role="alert">
          {notice}
        </p>
      )}
    </>
  );
}
