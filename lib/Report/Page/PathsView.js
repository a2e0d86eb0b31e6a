//===- PathsView.js - How one function reaches another --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The address has `from`, `to`, `edges` (a filter), `max` and `at`.

const PATHS_AT_FIRST = 3, MAX_PATHS = 48;

function pathForm(from, to, filter) {
  const end = (key, label, chosen, placeholder) =>
      html('label', {}, label, searchBox({
             id : key,
             label,
             placeholder,
             candidates : functions,
             value : chosen && chosen !== root ? chosen.short.label : '',
             choose : named =>
                 go(hrefWith({[key] : named.linkage, max : '', at : ''})),
           }));
  const options =
      Object.entries(EDGE_FILTERS)
          .map(([ value, each ]) => html(
                   'option', each === filter ? {value, selected : ''} : {value},
                   each.label));
  return html(
      'div', {class : 'form'}, end('from', 'From', from, 'any root'),
      end('to', 'To', to, 'a function, such as malloc'),
      html('label', {}, 'Using',
           html('select', {
             id : 'edges',
             onchange : event => go(hrefWith({edges : event.target.value}))
           },
                options)),
      from !== root &&
          html('a', {href : hrefWith({from : ''})}, 'Start from any root'));
}

function pathList(from, steps, index) {
  const inexact = steps.filter(step => !isExact(step.site)).length;
  return section(
      `Path ${index + 1}: ${
          inexact ? `${counted(inexact, 'call')} through pointers` : 'exact'}`,
      html('ol', {class : 'path'}, html('li', {}, link(from)),
           steps.map(({site, callee}) => html(
                         'li', {}, siteLine(site),
                         callee.status === 'external' && gapNote(site.open),
                         link(callee),
                         evidence(site.list.targets.find(
                             target => target.callee === callee))))));
}

function verdict(from, to, filter, {paths, total}) {
  if (!to)
    return 'Choose the function to reach.';
  if (from === to)
    return 'Choose two different functions.';
  if (total)
    return `${paths.length < total ? `${paths.length} of ` : ''}` +
           `${counted(total, 'shortest path')}, ${
               counted(paths[0].length - (from === root), 'call')} long.`;
  return filter === EDGE_FILTERS.all
             ? `Not reachable under ${requestedTier}.`
             : `No path with ${
                   filter.label}. Other calls may still lead there.`;
}

function showPaths(address) {
  const from = byLinkage.get(address.get('from')) || root,
        to = byLinkage.get(address.get('to'));
  const filter =
      new Map(Object.entries(EDGE_FILTERS)).get(address.get('edges')) ||
      EDGE_FILTERS.all;
  const limit = Math.min(
      MAX_PATHS, Math.max(PATHS_AT_FIRST, Number(address.get('max')) || 0));
  const found = to && to !== from ? findPaths(from, to, filter.allows, limit)
                                  : {paths : [], total : 0};
  const steps = found.paths.flat();
  const external = functions.find(each => each.status === 'external');
  const isUnknown = to && to !== from && !found.total &&
                    filter === EDGE_FILTERS.all && external &&
                    stepsTowards(from, external, filter.allows).has(from);
  draw({
    shape : hrefWith({at : ''}),
    isVertical : true,
    selected : byLinkage.get(address.get('at')) || from,
    build : () => ({
      nodes : [
        ...new Set(steps.flatMap(step => [step.site.caller, step.callee]))
      ].map(key => ({key, box : functionBox(key)})),
      edges : steps.map(step => callEdge(step.site, step.callee)),
    }),
    select : center => go(hrefWith({at : center.linkage}), {minor : true}),
    onkey : (key, center) => key === 'Enter' && (go(hrefTo(center)), true),
  });
  showCallLegend();
  replace('caption', verdict(from, to, filter, found));
  replace(
      'panel', pathForm(from, to, filter),
      isUnknown &&
          html(
              'p', {class : 'gap open'},
              'But it reaches an open site or an unseen function, and what unseen code does inside is not known. ',
              html('a', {href : hrefWith({to : external.linkage})},
                   'Show the way there')),
      found.paths.map((path, index) => pathList(from, path, index)),
      found.paths.length < found.total && limit < MAX_PATHS &&
          html('a', {class : 'button', href : hrefWith({max : limit * 2})},
               'Show more paths'));
  if (!to)
    byId('to').focus();
  return to ? `Paths to ${to.short.label}` : 'Paths';
}
