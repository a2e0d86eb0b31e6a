//===- PathsView.js - How one function reaches another --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The address has `from`, `to`, `edges` (a filter), `max` and `at`.

const PATHS_AT_FIRST = 3, MAX_PATHS = 48;

const allowsAll = filter =>
    filter === EDGE_FILTERS.best || filter === EDGE_FILTERS.all;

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
  return allowsAll(filter)
             ? `Not reachable under ${requestedTier}.`
             : `No path with ${
                   filter.label}. Other calls may still lead there.`;
}

/** A hop through unseen code is nearly always the shortest, and says little. */
function choosePaths(from, to, filter, limit) {
  if (!to || to === from)
    return {paths : [], total : 0};
  const seen = filter === EDGE_FILTERS.best &&
               findPaths(from, to, EDGE_FILTERS.seen.allows, limit);
  return seen.total ? seen : findPaths(from, to, filter.allows, limit);
}

/** What else a reader should know about the answer. */
function caveat(from, to, filter, {paths}) {
  const reaches = (goal, allows) => stepsTowards(from, goal, allows).has(from);
  if (!to || to === from)
    return null;
  if (paths.length)
    return !paths[0].every(step => isExact(step.site)) &&
           reaches(to, isExact) &&
           hint(html('a', {href : hrefWith({edges : 'direct', at : ''})},
                     'A longer path has direct calls only.'));
  const external = functions.find(each => each.status === 'external');
  return allowsAll(filter) && external && reaches(external, filter.allows) &&
         html(
             'p', {class : 'gap open'},
             'But it reaches unseen code, and what that does inside is not known. ',
             html('a', {href : hrefWith({to : external.linkage, at : ''})},
                  'Show the way there'));
}

function showPaths(address) {
  const from = byLinkage.get(address.get('from')) || root,
        to = byLinkage.get(address.get('to'));
  const filter =
      new Map(Object.entries(EDGE_FILTERS)).get(address.get('edges')) ||
      EDGE_FILTERS.best;
  const limit = Math.min(
      MAX_PATHS, Math.max(PATHS_AT_FIRST, Number(address.get('max')) || 0));
  const found = choosePaths(from, to, filter, limit);
  const steps = found.paths.flat();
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

  });
  showCallLegend();
  replace('caption', verdict(from, to, filter, found));
  replace('panel', pathForm(from, to, filter), caveat(from, to, filter, found),
          found.paths.map((path, index) => pathList(from, path, index)),
          found.paths.length < found.total && limit < MAX_PATHS &&
              html('a', {class : 'button', href : hrefWith({max : limit * 2})},
                   'Show more paths'));
  if (!to)
    byId('to').focus();
  return to ? `Paths to ${to.short.label}` : 'Paths';
}
