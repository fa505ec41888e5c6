// The page elements that hold the inspector, and keep its styles and keys apart from those of the game.
import { STYLE } from './ui/style.js';

export interface Containers {
  readonly panel: HTMLElement;
  readonly timeline: HTMLElement;
  remove?(): void;
}

const PANEL_WIDTH = 'min(380px, 50vw)';
const TIMELINE_HEIGHT = '140px';
const ABOVE_ALL = 'position: fixed; z-index: 2147483000';

/** Adds containers at the right and the bottom of the page, and a button that hides them and gives the space back. */
export function createSidePanels(onToggle: () => void): Containers {
  const page = document.documentElement;
  const { paddingRight, paddingBottom, boxSizing } = page.style;
  const [panel, timeline, corner] = [
    `inset: 0 0 0 auto; width: ${PANEL_WIDTH}`,
    `inset: auto ${PANEL_WIDTH} 0 0; height: ${TIMELINE_HEIGHT}`,
    'top: 8px; width: 26px; height: 26px',
  ].map((style) => {
    const element = document.body.appendChild(document.createElement('div'));
    element.style.cssText = `${ABOVE_ALL}; ${style}`;
    return element;
  });
  const toggle = createShadowRoot(corner).appendChild(document.createElement('button'));
  toggle.className = 'fold';
  toggle.ariaLabel = 'Inspector';

  const show = (isOpen: boolean): void => {
    for (const { style } of [panel, timeline]) style.display = isOpen ? '' : 'none';
    const room = { paddingRight: PANEL_WIDTH, paddingBottom: TIMELINE_HEIGHT, boxSizing: 'border-box' };
    Object.assign(page.style, isOpen ? room : { paddingRight, paddingBottom, boxSizing });
    corner.style.right = isOpen ? PANEL_WIDTH : '0';
    Object.assign(toggle, { textContent: isOpen ? '›' : '‹', ariaExpanded: String(isOpen) });
  };
  toggle.addEventListener('click', () => {
    show(toggle.ariaExpanded !== 'true');
    onToggle();
  });
  show(true);
  return {
    panel,
    timeline,
    remove(): void {
      show(false);
      for (const element of [panel, timeline, corner]) element.remove();
    },
  };
}

/** Adds a shadow root, so that the page's styles do not reach the inspector. */
export function createShadowRoot(parent: HTMLElement): ShadowRoot {
  const root = parent.appendChild(document.createElement('div')).attachShadow({ mode: 'open' });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE);
  root.adoptedStyleSheets = [sheet];

  shareKeysWithGame(root);
  return root;
}

const TEXT_FIELDS = 'textarea, input[type=text]';
/** The keys that each type of form control needs for itself. The first selector that matches applies. */
const KEYS_BY_CONTROL: readonly [selector: string, keys: RegExp][] = [
  [TEXT_FIELDS, /./],
  ['select', /^(.|Enter|Arrow.*|Page.*|Home|End)$/],
  ['input[type=range]', /^(Arrow|Page|Home|End)/],
  ['[role=tab]', /^( |Enter|ArrowLeft|ArrowRight)$/],
  ['*', /^( |Enter)$/],
];

/**
 * Hides a key from the game only if the focused control needs that key. A control that was used with the pointer gives
 * up the focus, so that the game gets every key again.
 */
function shareKeysWithGame(root: ShadowRoot): void {
  let wasPointer = false;
  const targetMatches = ({ target }: Event, selector: string): boolean => (target as Element).matches(selector);
  const releaseFocus = (): void => (root.activeElement as HTMLElement | null)?.blur();

  root.addEventListener('pointerdown', () => {
    wasPointer = true;
  });
  root.addEventListener('click', (event) => {
    if (wasPointer && !targetMatches(event, `select, option, ${TEXT_FIELDS}`)) releaseFocus();
  });
  root.addEventListener('change', (event) => wasPointer && targetMatches(event, 'select') && releaseFocus());
  root.addEventListener('keydown', (event) => {
    const { key } = event as KeyboardEvent;
    // A drop-down list that was opened and dismissed keeps the focus, and sends no event.
    if (wasPointer && targetMatches(event, 'select') && key.length === 1) releaseFocus();
    else if (key === 'Tab' || KEYS_BY_CONTROL.find(([selector]) => targetMatches(event, selector))?.[1].test(key))
      event.stopPropagation();
    wasPointer = false;
  });
}
