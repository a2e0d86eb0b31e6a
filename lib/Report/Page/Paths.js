//===- Paths.js - The shortest call paths between two functions -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

const isExact = site => site.kind === 'direct' || site.kind === 'root';

const EDGE_FILTERS = {
  best : {label : 'unseen code as a last resort', allows : () => true},
  all : {label : 'all calls', allows : () => true},
  seen : {
    label : 'no unseen code',
    allows : site => site.caller.status !== 'external'
  },
  direct : {label : 'direct calls only', allows : isExact},
};

/**
 * Searches backwards from `to`, breadth first, until the level of `from` is
 * done. Gives each function's hops, and its steps that lead one hop nearer.
 */
function stepsTowards(from, to, allows) {
  const known = new Map([ [ to, {hops : 0, steps : []} ] ]);
  const listHops = new Map();
  for (const [callee, {hops}] of known) {
    if (known.has(from) && known.get(from).hops <= hops)
      break;
    for (const list of callee.lists) {
      if (!listHops.has(list))
        listHops.set(list, hops);
      if (listHops.get(list) < hops)
        continue;
      for (const site of list.sites.filter(allows)) {
        if (!known.has(site.caller))
          known.set(site.caller, {hops : hops + 1, steps : []});
        const entry = known.get(site.caller);
        if (entry.hops !== hops + 1)
          continue;
        const last = entry.steps[entry.steps.length - 1];
        if (!last || last.callee !== callee)
          entry.steps.push({site, callee});
        else if (isExact(site) && !isExact(last.site))
          last.site = site;
      }
    }
  }
  return known;
}

/**
 * Gives up to `limit` of the shortest paths, each an array of steps, and the
 * number that there are. Those with the fewest inexact calls come first.
 */
function findPaths(from, to, allows, limit) {
  const known = stepsTowards(from, to, allows);
  if (!known.has(from))
    return {paths : [], total : 0};
  const onPaths = new Set([ from ]);
  for (const each of onPaths)
    known.get(each).steps.forEach(step => onPaths.add(step.callee));

  const best = new Map([ [ to, {total : 1, ways : [ {inexact : 0} ]} ] ]);
  for (const each of [...onPaths].reverse().slice(1)) {
    const ways = [];
    let total = 0;
    for (const step of known.get(each).steps) {
      total += best.get(step.callee).total;
      for (const rest of best.get(step.callee).ways)
        ways.push({step, rest, inexact : rest.inexact + !isExact(step.site)});
    }
    ways.sort((a, b) => a.inexact - b.inexact);
    best.set(each, {total, ways : ways.slice(0, limit)});
  }
  const paths = best.get(from).ways.map(way => {
    const steps = [];
    for (; way.step; way = way.rest)
      steps.push(way.step);
    return steps;
  });
  return {paths, total : best.get(from).total};
}
