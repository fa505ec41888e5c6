// The inspector's colours, sizes and style sheet.

export const COLOURS = {
  night: '#0a0c18',
  panel: '#11142a',
  raised: '#1c2040',
  line: '#2a3057',
  dim: '#4b5488',
  soft: '#9aa4c8',
  text: '#eef0e6',
  lit: '#4fe0cc',
  harm: '#ff4569',
  warning: '#ffd166',
  change: '#b79bff',
} as const;

export const MONO_FONT = 'ui-monospace, Menlo, Consolas, monospace';
export const TRACK_HEIGHT = 17;
export const RULER_HEIGHT = 15;

const { night, panel, raised, line, dim, soft, text, lit, harm, warning, change } = COLOURS;

const BASE = `
:host { all: initial; display: block; height: 100%; color-scheme: dark; color: ${text}; font: 12px/1.4 system-ui, sans-serif; accent-color: ${lit} }
* { box-sizing: border-box; min-width: 0; margin: 0; padding: 0; scrollbar-width: thin; scrollbar-color: ${dim} transparent }
ol, ul { list-style: none }
b { font-weight: 600 }
time, code, textarea { font: 11px ${MONO_FONT} }
:focus-visible { outline: 2px solid ${lit}; outline-offset: -2px }
button, select, textarea, input[type=text] { border: 1px solid ${line}; border-radius: 5px; background: ${raised}; color: inherit }
button, select, input { font: inherit }
button, select, input[type=text] { height: 24px; padding: 0 7px }
textarea, input[type=text] { background: ${night} }
button { white-space: nowrap; cursor: pointer }
button:hover { border-color: ${soft} }
h3, caption { padding: 8px 0 4px; color: ${soft}; font-size: 11px; font-weight: 600; text-align: left }
header { display: flex; gap: 6px; align-items: center }
header > * { flex: none }
.empty { padding: 8px 10px; color: ${soft} }
.fold { width: 26px; height: 26px; border-radius: 5px 0 0 5px }
`;

const PANEL = `
.panel, .time, [role=tabpanel] { display: flex; flex-direction: column; height: 100%; min-height: 0; background: ${panel} }
.panel { border-left: 1px solid ${line} }
.panel > header { height: 47px; flex: none; padding: 0 6px 0 10px; border-bottom: 1px solid ${line} }
.panel > header select { flex: 1; height: 30px; font-weight: 600 }
[role=tab] { height: 46px; padding: 0 8px; border: 0; border-bottom: 2px solid transparent; border-radius: 0; background: none; color: ${soft}; font-size: 13px }
[role=tab][aria-selected=true] { border-color: ${lit}; color: ${text} }
[role=alert] { padding: 6px 10px; border-top: 2px solid ${harm}; overflow-wrap: anywhere }
.scroll { flex: 1; padding: 0 10px 8px; overflow: auto }
.foot, .latest, .changes { flex: none; padding: 6px 10px; border-top: 1px solid ${line} }
.foot { height: 21%; overflow: auto; color: ${soft} }
.foot b { color: ${text} }
.foot header span { flex: 1; overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.foot header b { max-width: 50%; overflow: hidden; font-size: 13px }
.foot [aria-pressed=true] { border-color: ${harm}; color: ${text} }
.foot li { margin-top: 2px; overflow-wrap: anywhere }
.foot li b { font-weight: 400 }
.countdown { display: flex; gap: 8px; align-items: center }
.countdown progress { flex: 1; height: 12px }
.countdown span { font: 11px ${MONO_FONT} }
.latest { height: 80px; padding-block: 2px; overflow: hidden }
.reasons button, .goals li button { display: grid; gap: 0 8px; align-items: baseline; width: 100%; height: auto; border-color: transparent; background: none; text-align: left }
.reasons button { grid-template-columns: auto 1fr; padding: 1px 4px }
.reasons button:hover, .goals li button:hover { background: ${raised} }
.reasons time, .reasons span, .goals li span, small { color: ${soft} }
.reasons span { grid-column: 2 }
.scroll .reasons button { margin-top: 3px; white-space: normal }
.reasons :is(b, span), .goals li :is(b, span), .tunable span, .view li button { overflow: hidden; text-overflow: ellipsis }
.reasons .hit b { color: ${harm} }
.reasons .defended b { color: ${lit} }
table { width: 100%; border-collapse: collapse; table-layout: fixed }
th { width: 34%; color: ${soft}; font-weight: 400; text-align: left; vertical-align: top }
td { font: 11px/17px ${MONO_FONT} }
th, td { overflow-wrap: anywhere }
tr.lit > * { color: ${lit} }
`;

const BRAIN = `
.graph { margin: 0 -8px; overflow-x: auto }
.graph svg { display: block; width: 100%; margin: 4px auto; font: 11px ${MONO_FONT} }
.graph text { dominant-baseline: central; text-anchor: middle }
.arrow { fill: none; stroke: ${dim} }
.arrow.open { stroke: ${text} }
.arrow.failure { stroke: ${harm} }
.arrow.taken { stroke: ${lit}; stroke-width: 2 }
.odds { fill: ${soft}; stroke: ${panel}; stroke-width: 3; paint-order: stroke; font-size: 9px }
.odds.open { fill: ${text} }
.odds.taken { fill: ${lit} }
.initial { fill: ${soft} }
.any rect { fill: none; stroke: ${soft}; stroke-dasharray: 2 2 }
.any text { fill: ${soft}; font-size: 9px }
.state { --edge: ${dim}; cursor: pointer; outline: none }
.state.attack { --edge: ${harm} }
.state.telegraph { --edge: ${warning} }
.state rect { fill: ${raised}; stroke: var(--edge) }
.state text { fill: ${text} }
.state[aria-current] rect { fill: ${lit} }
.state[aria-current] text { fill: ${night}; font-weight: 700 }
.state[aria-current] .timer { fill: ${night}; stroke: none }
.state.outer rect { fill: ${night}50 }
.state.outer text { fill: ${soft}; text-anchor: start }
.state.outer[aria-current] rect { stroke: ${lit} }
.state.outer[aria-current] :is(text, .timer) { fill: ${lit} }
.state:is([aria-pressed=true], :focus-visible) rect:first-child { stroke: ${text}; stroke-width: 2 }
.state:focus-visible rect:first-child { stroke-dasharray: 4 2 }
.break { fill: ${harm}; stroke: ${panel} }
.controls { display: flex; flex-wrap: wrap; gap: 4px; margin-bottom: 4px }
.chip { padding: 0 7px; border: 1px solid ${line}; border-radius: 9px; color: ${soft}; font-size: 11px }
.chip.lit { border-color: ${lit}; color: ${lit} }
.goals li button { grid-template-columns: 12px 94px 1fr; padding: 0 4px }
.goals li b { font-weight: 400 }
.goals li .breaks::before { content: '● '; color: ${harm} }
.goals li[aria-current] button { background: ${lit}22 }
.goals li[aria-current] :is(b, span) { color: ${lit}; font-weight: 600 }
.goals li [aria-pressed=true] { border-color: ${text} }
`;

const TREE = `
.tree samp { color: ${soft}; font: 10px/19px ${MONO_FONT}; text-align: right; white-space: nowrap }
.node samp { font-size: 11px }
.tree samp.done { color: ${lit} }
.tree samp.failed { color: ${harm} }
.tree li > ul { margin-left: 8px; padding-left: 3px; border-left: 1px solid ${line} }
.tree .running > ul { border-color: ${lit}80 }
.row { --edge: ${soft}; display: flex; border-radius: 4px }
.row.attack { --edge: ${harm} }
.row.telegraph { --edge: ${warning} }
.row:hover { background: ${raised} }
.running > .row { background: ${lit}22 }
.running > .row.plain { --edge: ${lit} }
.kind { display: grid; flex: none; place-items: center; width: 17px; height: 21px; padding: 0; border: 0; background: none }
.kind[aria-expanded=false] { background: ${dim} }
.kind svg { width: 12px; overflow: visible; fill: none; stroke: var(--edge); stroke-width: 1.4; stroke-linecap: round; stroke-linejoin: round }
.row:not(.plain) span.kind svg { fill: var(--edge) }
.node { display: grid; flex: 1; grid-template-columns: 1fr 48px; height: auto; padding: 0 3px 0 1px; border-color: transparent; background: none; text-align: left }
.node[aria-pressed=true] { border-color: ${text} }
.node > span { display: flex; flex-wrap: wrap; gap: 1px 4px; align-items: center; padding: 1px 0 }
.node > span > * { overflow: hidden; text-overflow: ellipsis }
.node b { font-weight: 400 }
.node small { font-size: 10px }
.node .breaks::before { content: '● '; color: ${harm} }
.node[aria-current] :is(b, samp) { color: ${lit} }
.term { padding: 0 4px; border-radius: 3px; background: ${raised}; color: ${soft}; font-size: 10px; line-height: 15px; white-space: normal }
.term.blamed { background: ${harm}30; color: #ff9db0 }
.term.counts { --fill: ${lit}70; background: linear-gradient(90deg, var(--fill) var(--share), ${night} 0); color: ${text} }
.term.timeout { --fill: ${warning}70 }
.term.cooldown { --fill: ${change}80 }
.scoring { margin: 0 4px 3px 19px; color: ${soft}; font-size: 10px }
.scoring.stale { opacity: 0.55 }
.scoring > * { display: grid; grid-template-columns: 1fr 44px 44px 30px; gap: 4px; align-items: center; height: 16px }
.scoring span { overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.scoring samp { line-height: 16px }
.scoring label samp { color: ${text} }
.scoring progress { grid-column: span 2; width: 100%; height: 12px; accent-color: ${soft} }
.running > .scoring progress { accent-color: ${lit} }
.scoring svg { height: 15px; border-radius: 2px; background: ${night} }
.scoring polyline { fill: none; stroke: ${soft} }
.scoring circle { fill: ${lit} }
`;

const TUNING = `
.filter { flex: none; margin: 8px 10px 4px }
.group { width: 100%; margin-top: 4px; border-color: transparent; font-weight: 600; text-align: left }
.group::before { content: '▸ ' / '' }
.group[aria-expanded=true]::before { content: '▾ ' / '' }
.tunable { display: grid; grid-template-columns: 1fr 92px 54px 20px; gap: 5px; align-items: center; height: 25px; color: ${soft}; white-space: nowrap }
.tunable > span + :not([type=range]) { grid-column: span 2 }
.tunable input[type=checkbox] { justify-self: end }
.tunable :is(input[type=text], select) { height: 21px; padding: 0 4px; color: ${text}; font: 11px ${MONO_FONT} }
.tunable input[type=range] { accent-color: ${soft} }
.tunable button { padding: 0; border: 0; background: none }
.tunable [aria-disabled=true] { color: transparent; pointer-events: none }
.tunable.changed, .tunable.changed input { color: ${change}; accent-color: ${change} }
.changes textarea { display: block; width: 100%; padding: 4px 6px; resize: none }
.changes p { display: flex; gap: 6px; align-items: center; margin-top: 6px }
.changes output { flex: 1; color: ${lit} }
`;

const TIME = `
.time { border-top: 1px solid ${line} }
.time > header { flex: none; padding: 5px 10px 2px }
.time > input { flex: none; height: 16px; margin: 0 10px }
.time .gap { flex: 1 }
.time code, .stopped { flex: 0 1 auto; overflow: hidden; color: ${soft}; text-overflow: ellipsis; white-space: nowrap }
.time code { flex-shrink: 100 }
.stopped { color: ${harm} }
.icon { display: grid; place-items: center; width: 26px; padding: 0 }
.icon svg { width: 12px; fill: currentColor }
.primary { border-color: ${lit}; color: ${lit} }
.primary[aria-disabled=true] { border-color: ${line}; color: ${dim}; cursor: default }
.tracks { position: relative; flex: 1; overflow: hidden auto }
.extent { position: absolute; top: 0; width: 1px }
.view { position: sticky; top: 0; display: grid; grid-template: 100% / 104px 1fr; height: 100%; padding-right: 10px; overflow: clip }
.view ul { padding-top: ${RULER_HEIGHT}px }
.view li button { display: block; width: 100%; height: ${TRACK_HEIGHT}px; padding-left: 10px; border: 0; background: none; color: ${soft}; font-size: 11px; text-align: left }
.view li [aria-pressed=true] { color: ${lit} }
.track { position: relative }
canvas { position: absolute; width: 100%; height: 100%; cursor: ew-resize; touch-action: pan-y }
.mark { position: absolute; top: 2px; width: 10px; height: 10px; margin-left: -5px; padding: 0; border-color: ${panel}; border-radius: 2px; background: ${change}; rotate: 45deg }
.mark.reload { background: ${warning} }
.mark.divergence, .mark.error { background: ${harm} }
`;

const GAME = `
.bar { padding: 6px 10px; border-bottom: 1px solid ${line}; background: ${panel} }
.bar header, .bar ul { display: flex; flex-wrap: wrap }
.bar header b { margin-right: 4px; font-size: 14px }
.bar [aria-pressed=true] { border-color: ${lit}; color: ${lit} }
.bar p { margin-top: 4px; overflow: hidden; color: ${lit}; text-overflow: ellipsis; white-space: nowrap }
.bar ul { gap: 2px 10px; margin-top: 3px; color: ${soft}; font-size: 11px }
kbd { margin-right: 3px; padding: 0 4px; border-radius: 3px; background: ${raised}; color: ${text}; font: 11px ${MONO_FONT} }
@media (max-height: 420px) { .bar ul { display: none } .bar header { flex-wrap: nowrap; overflow-x: auto } }
.notices { max-height: 28vh; overflow: auto; border-left: 1px solid ${line}; background: ${panel} }
[role=note] { padding: 6px 10px; border-top: 2px solid ${warning}; color: ${soft}; overflow-wrap: anywhere }
.reported li { display: flex; gap: 8px; align-items: center; padding: 3px 3px 3px 8px; border-radius: 5px }
.reported li b { flex: 1; overflow-wrap: anywhere; font-weight: 400 }
.reported [aria-current] { background: ${lit}22; color: ${lit} }
.reported button { color: ${soft} }
.reported [aria-pressed=true] { border-color: ${harm}; color: ${text} }
.reported p { color: ${soft} }
.reported input { width: 100%; margin-top: 8px }
`;

export const STYLE = [BASE, PANEL, BRAIN, TREE, TUNING, TIME, GAME].join('');
