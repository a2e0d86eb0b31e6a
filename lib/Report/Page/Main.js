//===- Main.js - Shows the view that the address names --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

const VIEWS = new Map([
  [ 'calls', showCalls ], [ 'paths', showPaths ], [ 'classes', showClasses ],
  [ 'gaps', showGaps ]
]);
const ZOOM_STEP = 1.25;
const KEYS = new Map([
  [ '?', 'help' ], [ '+', 'zoom-in' ], [ '=', 'zoom-in' ], [ '-', 'zoom-out' ],
  [ '0', 'zoom-fit' ],
  ...[...VIEWS.keys()].map((view, index) => [String(index + 1), `tab-${view}`])
]);

/** Each tab leads back to what it showed last. */
function render() {
  const address = currentAddress();
  const view = VIEWS.has(address.get('view')) ? address.get('view') : 'calls';
  const focused = document.activeElement.id;
  if (focused.startsWith('tab-'))
    document.activeElement.blur();
  document.body.dataset.view = view;
  for (const each of VIEWS.keys())
    byId(`tab-${each}`).setAttribute('aria-current', each === view);
  byId(`tab-${view}`).href = hrefOf(address);
  document.title = `${VIEWS.get(view)(address)} – PTA`;
  byId('panel').scrollTop = 0;
  if (focused === 'edges' && byId(focused))
    byId(focused).focus();
}

function onPageKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey ||
      event.target.closest('input, select, dialog'))
    return;
  const selected = document.querySelector('.box.selected');
  if (event.key === '/')
    byId('search').focus();
  else if (DIRECTIONS[event.key] && event.target.closest('header, #bar') &&
           selected)
    selected.focus();
  else if (KEYS.has(event.key))
    byId(KEYS.get(event.key)).click();
  else
    return;
  event.preventDefault();
}

function switchTheme() {
  const style = document.documentElement.style;
  const isDark = style.colorScheme
                     ? style.colorScheme === 'dark'
                     : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = isDark ? 'light' : 'dark';
}

function start() {
  for (const view of VIEWS.keys())
    byId(`tab-${view}`).href = hrefOf({view});
  if (gaps.length)
    byId('tab-gaps')
        .append(' ', badge('open', gaps.length.toLocaleString('en')));
  replace('finder', searchBox({
            id : 'search',
            label : 'Search',
            placeholder : 'Search functions and classes  ( / )',
            candidates : [...functions, ...classes ],
            choose : named => go(hrefTo(named)),
          }));
  replace('summary', [
    `Tier ${requestedTier}`,
    counted(functions.filter(each => each.status !== 'external').length,
            'reachable function'),
    counted(sites.length, 'call site'),
    counted(classes.length, 'class', 'classes'), gapSummary
  ].join('  ·  '));
  byId('help').onclick = () => byId('about').showModal();
  byId('theme').onclick = switchTheme;
  byId('zoom-in').onclick = () => chooseZoom(drawing.zoom * ZOOM_STEP);
  byId('zoom-out').onclick = () => chooseZoom(drawing.zoom / ZOOM_STEP);
  byId('zoom-fit').onclick = () => chooseZoom(fittingZoom());
  enablePanning();
  addEventListener('keydown', onPageKey);
  addEventListener('popstate', render);
  addEventListener('addresschange', render);
  render();
}

start();
