//===- CallsView.js - Callers and callees, expanded step by step ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// In the address, `f` is where the drawing starts and `at` is selected. Each
// `callers` or `callees` shows one more page of that function's neighbours, and
// `closed` says that `f` does not begin with a page of each.

const PAGE = 10;
const SIDES = [ 'callers', 'callees' ];
const STATUS_TEXT = {
  model : 'A library function. A model says what it does.',
  external :
      'Stands for all code that PTA cannot see. It may call whatever escapes to it.',
  root : 'Stands for the start of the program. Its callees are the roots.',
};

function startOf(address) {
  return byLinkage.get(address.get('f')) || entryPoint();
}

function pagesOf(address, center, side) {
  const isOpenAtFirst =
      center === startOf(address) && !address.getAll('closed').includes(side);
  return isOpenAtFirst +
         address.getAll(side).filter(name => name === center.linkage).length;
}

function expand(center, side) {
  const address = currentAddress();
  address.append(side, center.linkage);
  address.set('at', center.linkage);
  go(hrefOf(address));
}

function collapse(center, sides) {
  const address = currentAddress();
  address.set('at', center.linkage);
  for (const side of sides) {
    const kept = address.getAll(side).filter(name => name !== center.linkage);
    address.delete(side);
    kept.forEach(name => address.append(side, name));
    if (pagesOf(address, center, side))
      address.append('closed', side);
  }
  go(hrefOf(address));
}

function functionBox(center) {
  const calls = callee => center.sites.some(
      site => site.list.targets.some(target => target.callee === callee));
  const mark = (style, text, title) =>
      html('span', {class : `badge ${style}`, title}, text);
  const marks = [ 'open', 'coarsened' ].map(kind => {
    const site = center.sites.find(each => each[kind]);
    return site && mark(kind, kind, site[kind].message);
  });
  const box = boxFor(
      center, center.status, marks,
      center.unseen && mark('open', 'unseen', center.unseen.message),
      calls(center) && mark('direct', 'recursive', 'It may call itself'));

  return box;
}

function callEdge(site, callee) {
  const title = [
    site.kind, site.kind !== 'direct' && `(${site.provenance})`, placeOf(site)
  ];
  return {
    from : site.caller,
    to : callee,
    style : styleOf(site, callee),
    title : title.filter(Boolean).join(' ')
  };
}

function handle(center, side, count, isOpen) {
  const onclick = event => {
    event.stopPropagation();
    isOpen ? collapse(center, [ side ]) : expand(center, side);
  };
  const title =
      `${isOpen ? 'Hide' : 'Show'} ${counted(count, side.slice(0, -1))}`;
  return html('button', {
    class : `handle ${side}`,
    tabindex : -1,
    title,
    'aria-label' : title,
    'aria-expanded' : isOpen,
    onclick,
    ondblclick : event => event.stopPropagation()
  },
              isOpen       ? '−'
              : count > 99 ? '99+'
                           : String(count));
}

/**
 * Unseen code comes first, and no site's many targets crowd out the other
 * sites.
 */
function inDrawingOrder(all) {
  const taken = new Map();
  const turns = [...all ].map(([ other, [ site ] ]) => {
    taken.set(site, (taken.get(site) || 0) + 1);
    return {other, turn : other.status === 'external' ? 0 : taken.get(site)};
  });
  return ownFirst(
      turns.sort((a, b) => a.turn - b.turn).map(each => each.other));
}

function moreBox(center, side, count) {
  const key = {}, text = counted(count, `more ${side.slice(0, -1)}`);
  const [from, to] = side === 'callees' ? [ center, key ] : [ key, center ];
  return {
    node : {
      key,
      activate : () => expand(center, side),
      box : html('div', {class : 'box more', role : 'button'},
                 html('div', {class : 'base'}, text))
    },
    edge : {from, to, style : 'more', title : text}
  };
}

/** A side has no handle if it is closed and has nothing to add. */
function addHandles(address, {key : center, box}, edges) {
  for (const side of SIDES) {
    const [near, far] =
        side === 'callees' ? [ 'from', 'to' ] : [ 'to', 'from' ];
    const drawn = new Set(
        edges.filter(edge => edge[near] === center).map(edge => edge[far]));
    const all = neighbours(center, side),
          isOpen = pagesOf(address, center, side) > 0;
    if (all.size && (isOpen || all.size > drawn.size))
      box.append(handle(center, side, all.size, isOpen));
  }
}

function buildCalls(address) {
  const shown = new Set([ startOf(address) ]), edges = [], rest = [];
  for (const center of shown) {
    for (const side of SIDES.filter(each => pagesOf(address, center, each))) {
      const all = neighbours(center, side),
            limit = PAGE * pagesOf(address, center, side);
      // A box for "1 more" would take the room of that one.
      const visible = inDrawingOrder(all).slice(
          0, all.size === limit + 1 ? all.size : limit);
      for (const other of visible) {
        shown.add(other);
        for (const site of all.get(other))
          edges.push(callEdge(site, side === 'callees' ? other : center));
      }
      if (visible.length < all.size)
        rest.push(moreBox(center, side, all.size - limit));
    }
  }
  const nodes = [...shown ].map(key => ({key, box : functionBox(key)}));
  nodes.forEach(node => addHandles(address, node, edges));
  return {
    nodes : [...nodes, ...rest.map(more => more.node) ],
    edges : [...edges, ...rest.map(more => more.edge) ]
  };
}

function calleeRow(site) {
  if (isExact(site))
    return html('div', {class : 'title'},
                site.list.targets.map(target => link(target.callee)),
                site.kind === 'root' ? badge('root', site.provenance)
                                     : place(site));
  return html('div', {class : 'card'}, siteLine(site), gapNote(site.open),
              gapNote(site.coarsened),
              site.list.targets.length
                  ? longList(site.list.targets,
                             target => [link(target.callee), evidence(target)],
                             5)
                  : hint('No function reaches this call.'));
}

function functionPanel(center) {
  const callers = neighbours(center, 'callers');
  const computed = center.sites.filter(site => !isExact(site));
  const direct = center.sites.filter(isExact);
  const action = (text, fields) =>
      html('a', {class : 'button', href : hrefOf(fields)}, text);
  return [
    heading(center),
    center.isDemangled &&
        html('p', {class : 'linkage', title : 'Linkage name'}, center.linkage),
    placeOf(center) && html('p', {class : 'linkage'}, placeOf(center)),
    STATUS_TEXT[center.status] && hint(STATUS_TEXT[center.status]),
    gapNote(center.unseen),
    html('div', {class : 'actions'},
         action('Start here', {view : 'calls', f : center.linkage}),
         center !== root &&
             action('Paths to here', {view : 'paths', to : center.linkage}),
         action('Paths from here', {view : 'paths', from : center.linkage})),
    computed.length &&
        section(`${counted(computed.length, 'call')} through pointers`,
                longList(computed, calleeRow, 10)),
    direct.length && section(counted(direct.length,
                                     center === root ? 'root' : 'direct call'),
                             longList(direct, calleeRow, PAGE)),
    callers.size &&
        section(
            counted(callers.size, 'caller'),
            longList([...callers ],
                     ([
                       caller, calls
                     ]) => [link(caller), calls.slice(0, 3).map(siteLine),
                            calls.length > 3 &&
                                hint(`and ${
                                    counted(calls.length - 3, 'more site')}`)],
                     PAGE)),
  ];
}

function onCallsKey(key, center) {
  const side = {ArrowLeft : 'callers', ArrowRight : 'callees'}[key];
  const beside = side ? [...neighbours(center, side).keys() ] : [];
  if (beside.some(other => !drawing.boxes.has(other)) &&
      !pagesOf(currentAddress(), center, side))
    expand(center, side);
  else if (key === 'Backspace' || key === 'Delete')
    collapse(center, SIDES);

  else
    return false;
  return true;
}

function showCalls(address) {
  const start = startOf(address), wanted = address.get('f');
  const selected = byLinkage.get(address.get('at')) || start;
  draw({
    shape : hrefWith({at : ''}),
    build : () => buildCalls(address),
    selected,
    onkey : onCallsKey,
    select : center => go(hrefWith({at : center.linkage}), {minor : true}),
  });
  showCallLegend();
  replace(
      'caption',
      wanted && !byLinkage.has(wanted)
          ? `${wanted} is not in this report.`
          : 'Click a number to show callers (left) or callees (right). Double-click a box to start from it.');
  replace('panel', functionPanel(selected));
  return start.short.label;
}
