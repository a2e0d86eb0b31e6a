//===- ClassesView.js - The class hierarchy -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// In the address, the drawing is around `class`, and `at` is selected.

/**
 * How many derived classes are drawn for the centre, and for those below it.
 */
const MAX_DERIVED = 10, MAX_FURTHER = 3;

/** `start` and all that `next` leads to, nearest first. */
function closure(start, next) {
  const found = new Set([ start ]);
  for (const each of found)
    next(each).forEach(other => found.add(other));
  return [...found ];
}

const withDerived = center => closure(center, each => each.derived);
const withBases = center =>
    closure(center, each => each.bases.map(edge => edge.base));

/**
 * The classes that have no base: the user's own first, and then the largest.
 */
function hierarchies() {
  const tops = classes.filter(each => !each.bases.length).map(top => {
    const members = withDerived(top);
    return {
      top,
      size : members.length,
      own : members.filter(each => !each.isStandard).length
    };
  });
  return tops.sort((a, b) => b.own - a.own || b.size - a.size);
}

function classMarks(each) {
  return [
    each.isAbstract && badge('virtual', 'abstract'),
    each.isFinal && badge('direct', 'final')
  ];
}

function buildClasses(center) {
  const largestDerived = each =>
      each.derived.slice()
          .sort((a, b) => b.derived.length - a.derived.length)
          .slice(0, each === center ? MAX_DERIVED : MAX_FURTHER);
  const shown =
      new Set([...withBases(center), ...closure(center, largestDerived) ]);
  const nodes = [], edges = [];
  for (const each of shown) {
    const hidden = each.derived.filter(other => !shown.has(other)).length;
    const box = boxFor(each, '', classMarks(each),
                       hidden && badge('direct', `+${hidden} derived`));

    nodes.push({key : each, box});
    for (const {base,
                isVirtual} of each.bases.filter(edge => shown.has(edge.base)))
      edges.push({
        from : base,
        to : each,
        style : isVirtual ? 'virtual' : 'direct',
        title : isVirtual ? 'virtual base' : 'base'
      });
  }
  return {nodes, edges};
}

function methodRow(method) {
  return method instanceof Callable
             ? link(method)
             : html('div', {class : 'title'},
                    html('span',
                         {class : 'name unreached', title : method.name},
                         method.short.label),
                    html('span', {class : 'place'}, 'not reached'));
}

function classPanel(each) {
  return [
    heading(each),
    html('div', {class : 'site'}, classMarks(each)),
    each.bases.length &&
        section(counted(each.bases.length, 'base'),
                longList(each.bases, ({base, isVirtual}) => html(
                                         'div', {class : 'title'}, link(base),
                                         isVirtual && badge('virtual')))),
    each.derived.length &&
        section(
            counted(each.derived.length, 'derived class', 'derived classes'),
            longList(each.derived, other => link(other), 8)),
    each.methods.length &&
        section(counted(each.methods.length, 'virtual function'),
                longList(each.methods, methodRow, 8)),
  ];
}

function showClasses(address) {
  const tops = hierarchies();
  const center = classByKey.get(address.get('class')) ||
                 (tops.length ? tops[0].top : classes[0]);
  const selected = classByKey.get(address.get('at')) || center;
  draw({
    shape : hrefWith({at : ''}),
    selected,
    build : () => center ? buildClasses(center) : {nodes : [], edges : []},
    select : each => go(hrefWith({at : each.key}), {minor : true}),

  });
  showLegend([
    [ 'direct', 'from a base to a derived class' ],
    [ 'virtual', 'virtual inheritance' ]
  ]);
  if (!center) {
    replace('caption',
            'The program has no class with a vtable or type information.');
    replace('panel');
    return 'Classes';
  }
  const derived = withDerived(center).length - 1;
  replace('caption', `${center.short.label} has `,
          counted(derived, 'class', 'classes'), ' below it',

          '. Double-click a box to start from it.');
  replace('panel', classPanel(selected),
          section(counted(tops.length, 'hierarchy', 'hierarchies'),
                  longList(tops,
                           ({top, size}) =>
                               html('div', {class : 'title'}, link(top),
                                    html('span', {class : 'place'},
                                         counted(size, 'class', 'classes'))))));
  return center.short.label;
}
