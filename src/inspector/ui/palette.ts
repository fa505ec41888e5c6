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

export const MONO = 'ui-monospace, Menlo, Consolas, monospace';
