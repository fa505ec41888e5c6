import { html } from './html.js';

/** The playground's palette on a screen, and dark ink on paper. */
export const REPORT_STYLE = html`
  :root {
    color-scheme: dark;
    --night: #0a0c18; --panel: #11142a; --raised: #1c2040; --line: #2a3057; --wall: #3a4274;
    --text: #eef0e6; --soft: #9aa4c8; --hero: #4fe0cc; --cloak: #9a75e8; --harm: #ff4569; --warning: #ffd166;
    --water: #6cb2ff; --ember: #ff9552; --mono: ui-monospace, Menlo, Consolas, monospace;
  }
  * { box-sizing: border-box; margin: 0; print-color-adjust: exact; -webkit-print-color-adjust: exact }
  body {
    max-width: 1080px; margin: auto; padding: clamp(16px, 4vw, 44px); background: var(--night); color: var(--text);
    font: 15px/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: anywhere;
  }
  h1 { margin: 6px 0 14px; font-size: clamp(24px, 4vw, 36px); line-height: 1.2; text-wrap: balance }
  h1 b { color: var(--hero); font-weight: inherit }
  h1 b.harm { color: var(--harm) }
  h1 b.warning { color: var(--warning) }
  h2 { font-size: 20px }
  h3 { margin: 18px 0 8px; font-size: 15px }
  section { margin-top: 40px }
  small { color: var(--soft); font-size: 12px; font-weight: 400 }
  a { color: var(--hero) }
  code, kbd { font: 12px/1.6 var(--mono) }
  kbd { padding: 1px 5px; border: 1px solid var(--wall); border-radius: 4px; background: var(--night) }
  :focus-visible, :target.case { outline: 2px solid var(--hero); outline-offset: 1px }
  nav, .chips, .legend { display: flex; flex-wrap: wrap; gap: 6px 18px; padding: 0; list-style: none; font-size: 13px }
  nav { padding-top: 14px; border-top: 1px solid var(--line) }
  .kicker { color: var(--soft) }
  .kicker b { color: var(--text) }
  .chips { gap: 6px; margin-bottom: 18px }
  .chips li { padding: 2px 10px; border-radius: 12px; background: var(--raised) }
  .bullets { margin: 12px 0; padding-left: 20px }
  .bullets li { margin: 4px 0 }
  .bullets ::marker { color: var(--cloak) }
  .note { max-width: 110ch; margin: 2px 0 14px; color: var(--soft); font-size: 13px }
  .alert { margin: 12px 0; padding: 10px 14px; border-left: 3px solid var(--warning); background: var(--panel) }
  .alert.harm { border-color: var(--harm) }
  .message { white-space: pre-wrap }
  .legend { margin: 10px 0; color: var(--soft) }
  .legend li, .ramp { display: inline-flex; gap: 6px; align-items: center }
  .legend svg { flex: none }
  .ramp { color: var(--soft); font-size: 13px }
  .ramp i { width: 96px; height: 10px; background: linear-gradient(90deg, var(--raised), var(--tone)) }

  .cards { display: grid; gap: 12px; margin: 12px 0; grid-template-columns: repeat(auto-fit, minmax(min(100%, var(--least, 340px)), 1fr)) }
  .cards.small { grid-template-columns: repeat(auto-fit, minmax(min(100%, max(260px, 30%)), 1fr)) }
  figure, details { min-width: 0; padding: 12px 16px; border: 1px solid var(--line); border-radius: 8px; background: var(--panel) }
  figcaption, summary { font-weight: 600 }
  figcaption { margin-bottom: 8px }
  figcaption small, summary small { margin-left: 4px }
  .small figcaption small { display: block; margin: 0 }
  details { margin-top: 8px }
  summary { cursor: pointer }
  .case { margin-top: 10px; padding-top: 10px; border-top: 1px solid var(--line) }
  .command { display: flex; gap: 8px; align-items: baseline; margin-top: 4px }
  .command small { flex: 0 0 40px }
  .command code { padding: 3px 8px; border-radius: 4px; background: var(--raised); white-space: pre-wrap; user-select: all; -webkit-user-select: all }
  .command span { display: inline-block }

  .scroll { overflow-x: auto }
  table { width: 100%; border-collapse: collapse; font-size: 13px }
  th, td { padding: 5px 8px; text-align: left; font-weight: 400; overflow-wrap: normal }
  thead th { color: var(--soft) }
  tr > :first-child { padding-left: 0 }
  tbody th { min-width: 6em; max-width: 16em; overflow-wrap: anywhere }
  td { white-space: nowrap }
  .ruled tbody tr { border-top: 1px solid var(--line) }
  .amounts { table-layout: fixed }
  .amounts th:first-child { width: 10em }
  .amounts .bar { height: 6px }

  .hero { --tone: var(--hero) } .harm { --tone: var(--harm) } .warning { --tone: var(--warning) }
  .cloak { --tone: var(--cloak) } .wall { --tone: var(--wall) } .ledge { --tone: var(--soft) } .terrain { --tone: var(--water); opacity: .22 }
  .route { --tone: var(--cloak); opacity: .3 } .track { --tone: var(--raised) } .sky { fill: var(--night); stroke: var(--wall); vector-effect: non-scaling-stroke }
  rect, circle, path, polygon { fill: var(--tone) }
  svg { overflow: visible }
  text { fill: var(--soft); font-size: 11px }
  text.figure { fill: var(--text); font-size: 12px }
  text.figure.bright { fill: var(--night) }
  .bars { display: grid; grid-template-columns: fit-content(35%) minmax(48px, 1fr) auto; gap: 7px 12px; align-items: center; font-size: 14px }
  .bars > :nth-child(3n) { text-align: right; white-space: nowrap }
  .bars small { display: inline-block; min-width: 4.6em }
  .bar { display: block; width: 100%; height: 14px }
  .bar .hero { fill-opacity: .6 }
  .notch { stroke: var(--text); stroke-width: 2 }
  .notch.harm { stroke: var(--harm); stroke-width: 4 }
  .notch.median { stroke-width: 1; stroke-dasharray: 3 3 }
  .plot { padding: 8px 12px 22px 0; font-size: 11px }
  .plot > svg { display: block }
  .rule { stroke: var(--line) }
  .axis { color: var(--soft); font-size: 12px }
  .axis.across { text-align: right }
  .band { opacity: .16 }
  .line { fill: none; stroke: var(--tone); stroke-width: 2; stroke-dasharray: var(--dash, none); vector-effect: non-scaling-stroke }
  .series0 { --tone: var(--hero) } .series1 { --tone: var(--warning); --dash: 9 4 }
  .series2 { --tone: var(--cloak); --dash: 4 3 } .series3 { --tone: var(--harm); --dash: 10 3 2 3 }
  .series4 { --tone: var(--water); --dash: 2 2 } .series5 { --tone: var(--soft); --dash: 2 5 }
  .series6 { --tone: var(--ember); --dash: 16 4 } .series7 { --tone: var(--text); --dash: 6 3 2 3 2 3 }
  .cells { fill: none; stroke: color-mix(in srgb, var(--tone) var(--heat), var(--raised)); stroke-linecap: square; shape-rendering: crispEdges }
  .map { display: block; width: 100%; max-height: 440px; shape-rendering: crispEdges }
  .map .cells { stroke-width: .92; stroke-linecap: round; shape-rendering: auto }
  .places circle, .places .dots { shape-rendering: auto }
  .places .dots { fill: none; stroke: var(--hero); stroke-linecap: round; opacity: .7 }
  .places .marker { fill: var(--night); font-weight: 700; text-anchor: middle; dominant-baseline: central }

  .verdicts table { table-layout: fixed; border-collapse: separate; border-spacing: 3px }
  .verdicts thead th { width: 74px; padding: 0; text-align: center }
  .verdicts tr > :first-child { width: 76px; padding: 0; text-align: left }
  .verdicts td { height: 46px; padding: 0; text-align: center }
  .verdict {
    display: grid; place-content: center; height: 100%; border-radius: 4px; color: var(--text);
    font-size: 12px; font-weight: 600; line-height: 1.3; text-decoration: none; white-space: nowrap;
  }
  .verdict small { color: inherit; font-size: 11px }
  span.verdict { display: inline-grid; flex: none; width: 84px; height: 24px; margin-right: 4px }
  .safe { background: var(--raised); color: var(--soft) }
  .escape { background: color-mix(in srgb, var(--hero) var(--heat, 60%), var(--warning)); color: var(--night) }
  .none, .instant { background: var(--harm); color: var(--night) }
  .unknown { border: 1px dashed var(--soft); background: repeating-linear-gradient(135deg, var(--line) 0 4px, var(--panel) 4px 8px) }
  .ramp .spare { background: linear-gradient(90deg, var(--warning), var(--hero)) }
  .keys { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 300px), 1fr)) }
  .keys ul { display: contents }
  .keys li { margin: 3px 12px 3px 0; font-size: 13px; color: var(--soft) }
  .dodge { display: grid; grid-template-columns: 240px minmax(0, 1fr); gap: 6px 16px; align-items: start; font-size: 14px }
  .dodge .bar { margin: 4px 0 8px }
  @media screen { .dodge .bar .hero { fill-opacity: 1 } }
  @media (max-width: 640px) {
    figure, details { padding: 10px }
    th, td { padding: 5px 3px; font-size: 12px }
    .amounts tr { display: flex; flex-wrap: wrap }
    .amounts tr > * { flex: 1 1 0; min-width: 0; padding: 0 4px 0 0; font-size: 11px }
    .amounts tr > :first-child { flex: 0 0 100%; max-width: none; padding-top: 6px; font-size: 13px }
    .amounts thead th:first-child { display: none }
    .dodge { grid-template-columns: minmax(0, 1fr) }
    .verdicts table { border-spacing: 2px }
    .verdicts thead th { width: 54px }
    .verdicts tr > :first-child { width: 68px }
    a.verdict { font-size: 10px; font-weight: 400 }
  }
  @media print {
    :root {
      color-scheme: light;
      --night: #fff; --panel: #fff; --raised: #eceef6; --line: #d0d4e4; --wall: #a9afc9; --text: #11142a; --soft: #555d80;
      --hero: #08806f; --cloak: #7a52d1; --harm: #d4173f; --warning: #a86a00; --water: #1f6fd0; --ember: #d2560b;
    }
    body { max-width: none; padding: 0; zoom: .8 }
    nav { display: none }
    .plot rect.hero, .legend rect.hero { fill-opacity: .5 }
    section { margin-top: 24px }
    figure, tr, .case, .alert { break-inside: avoid }
    figure:has(.case) { break-inside: auto }
    h2, h3, summary, figcaption, section > .note, section > .legend { break-after: avoid }
    .scroll { overflow: visible }
    ::details-content { content-visibility: visible }
  }
`;
