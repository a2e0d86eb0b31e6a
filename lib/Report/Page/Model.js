//===- Model.js - The graph, as HTMLData.cpp wrote it ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A site has a list of targets, which it may share with other sites. So the way
// from a function to its callers is through the lists that name it, and a
// search of the graph reads each list once.

const strings = document.getElementById('strings')
                    .textContent.replace(/<\\(?=[/!])/g, '<')
                    .split('\n');
const tables = JSON.parse(document.getElementById('tables').textContent);

/** Calls `make` with the cells of each row, of which there are `width`. */
function mapRows(cells, width, make) {
  const rows = [];
  for (let at = 0; at < cells.length; at += width)
    rows.push(make(...cells.slice(at, at + width)));
  return rows;
}

/**
 * `file:line:column` of a function, site, target or gap, as far as is known.
 */
function placeOf({file, line, column}) {
  return file >= 0
             ? [ strings[file], line, line && column ].filter(Boolean).join(':')
             : '';
}

class Callable extends Named {
  constructor(name, linkage, status, file, line, column) {
    super(name, name !== linkage);
    this.linkage = linkage;
    this.status = status;
    this.file = file;
    this.line = line;
    this.column = column;
    this.sites = [];
    this.lists = [];
  }
}

const functionOfName = new Map();
const functions =
    mapRows(tables.functions, 6, (name, linkage, status, ...place) => {
      const made = new Callable(strings[name], strings[linkage],
                                strings[status], ...place);
      functionOfName.set(name, made);
      return made;
    });

function makeList(targets) {
  const list = {targets, sites : []};
  for (const target of targets)
    target.callee.lists.push(list);
  return list;
}

function addSite(caller, kind, provenance, list, file, line, column) {
  const site = {
    caller,
    kind,
    provenance,
    list,
    file,
    line,
    column,
    open : null,
    coarsened : null
  };
  caller.sites.push(site);
  list.sites.push(site);
  return site;
}

const targetLists = tables.listEnds.map(
    (end, index) => makeList(
        mapRows(tables.targets.slice(tables.listEnds[index - 1] || 0, end), 6,
                (callee, vtable, origin, file, line, column) => ({
                  callee : functions[callee],
                  vtable,
                  origin,
                  file,
                  line,
                  column
                }))));

const sites =
    mapRows(tables.sites, 7,
            (caller, kind, provenance, list, file, line, column) =>
                addSite(functions[caller], strings[kind], strings[provenance],
                        targetLists[list], file, line, column));

/** Calls every root, so that "from anywhere" is one more function. */
const root = new Callable('<root>', '<root>', 'root');
mapRows(tables.roots, 2,
        (callee, kind) => addSite(root, 'root', strings[kind],
                                  makeList([ {callee : functions[callee]} ])));

const byLinkage = new Map([ [ root.linkage, root ] ]);
for (const each of functions)
  byLinkage.set(each.linkage, each);

const GAP_KINDS =
    [ 'open site', 'coarsened site', 'unseen function', 'unseen file' ];
const gaps = mapRows(
    tables.gaps, 10,
    (kind, reason, message, remedy, site, owner, path, file, line, column) => {
      const gap = {
        kind : GAP_KINDS[kind],
        reason : strings[reason],
        message : strings[message],
        remedy : strings[remedy],
        site : sites[site],
        owner : functions[owner],
        path : strings[path],
        file,
        line,
        column
      };
      if (gap.site)
        gap.site[gap.kind === 'open site' ? 'open' : 'coarsened'] = gap;
      else if (gap.owner)
        gap.owner.unseen = gap;
      return gap;
    });

class Class extends Named {
  constructor(name, key, isAbstract, isFinal) {
    super(name, true);
    Object.assign(
        this,
        {key, isAbstract, isFinal, bases : [], derived : [], methods : []});
  }
}

const classByKey = new Map();
const classes = mapRows(tables.classes, 3, (name, isAbstract, isFinal) => {
  let key = strings[name];
  while (classByKey.has(key)) // Local classes of two units may share a name.
    key += '\'';
  classByKey.set(key, new Class(strings[name], key, isAbstract, isFinal));
  return classByKey.get(key);
});
mapRows(tables.bases, 3, (derived, base, isVirtual) => {
  classes[derived].bases.push({base : classes[base], isVirtual});
  classes[base].derived.push(classes[derived]);
});
mapRows(tables.methods, 2,
        (owner, name) => classes[owner].methods.push(
            functionOfName.get(name) || new Named(strings[name], true)));

const [requestedTier, answeredTier, gapSummary] =
    tables.summary.map(line => strings[line]);
const notes = tables.notes.map(line => strings[line]);

/** The class of an edge in the style sheet and the legend. */
function styleOf(site, callee) {
  if (site.kind !== 'root' && callee.status === 'external')
    return 'open';
  return site.coarsened ? 'coarsened' : site.kind;
}

/** The sites by which `center` calls each function, or is called by it. */
function neighbours(center, direction) {
  const found = new Map();
  const add = (other, site) => found.has(other) ? found.get(other).push(site)
                                                : found.set(other, [ site ]);
  if (direction === 'callees')
    center.sites.forEach(
        site => site.list.targets.forEach(target => add(target.callee, site)));
  else
    center.lists.forEach(
        list => list.sites.forEach(site => add(site.caller, site)));
  return found;
}

/** Where a newcomer starts: `main`, or else the list of roots. */
function entryPoint() {
  const site = root.sites.find(each => each.provenance === 'main');
  return site ? site.list.targets[0].callee : root;
}
