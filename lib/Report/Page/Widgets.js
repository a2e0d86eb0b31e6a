//===- Widgets.js - The elements that the views share ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Text only ever enters the page as a text node or an attribute's value.

const byId = id => document.getElementById(id);

function fill(element, attributes, children) {
  for (const [key, value] of Object.entries(attributes))
    key.startsWith('on') ? element[key] = value
                         : element.setAttribute(key, value);
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag),
              attributes, children);
}

function replace(id, ...children) {
  byId(id).textContent = '';
  fill(byId(id), {}, children);
}

function link(named, href = hrefTo(named)) {
  return html('a', {class : 'name', href, title : named.name},
              named.short.label);
}

function badge(style, text = style) {
  return html('span', {class : `badge ${style}`}, text);
}

function hint(...text) { return html('p', {class : 'hint'}, text); }

/** Shows the file's name, and its folder on hovering. */
function place(item) {
  const full = placeOf(item);
  return full && html('span', {class : 'place', title : full},
                      full.slice(full.lastIndexOf('/') + 1));
}

/** Makes rows as they are asked for, because a list may have thousands. */
function longList(items, makeRow, first = 20) {
  const list = html('ul', {});
  const extend = (from, count) => {
    const rows = items.slice(from, from + count)
                     .map(item => html('li', {}, makeRow(item)));
    fill(list, {}, rows);
    const left = items.length - from - count;
    if (left > 0) {
      const onclick = () => {
        list.lastChild.remove();
        const next = extend(from + count, 200)[0].querySelector('a');
        if (next)
          next.focus();
      };
      list.append(html('li', {},
                       html('button', {class : 'quiet', onclick},
                            `Show more (${left.toLocaleString('en')} left)`)));
    }
    return rows;
  };
  extend(0, first);
  return list;
}

function section(title, ...children) {
  return html('section', {}, html('h2', {}, title), children);
}

function heading(named) {
  return [
    html('h1', {class : 'name'},
         named.short.label.split(/(?<=::)/).map(
             part => [part, html('wbr', {})])),
    named.name !== named.short.label &&
        html('p', {class : 'signature', tabindex : 0}, named.name),
  ];
}

/** A site's kind, what justifies its targets, and where it is. */
function siteLine(site) {
  return html('div', {class : 'site'}, badge(site.kind),
              site.kind !== 'direct' &&
                  html('span', {},
                       (site.kind === 'root' ? '' : 'by ') + site.provenance),
              site.open && badge('open'), site.coarsened && badge('coarsened'),
              place(site));
}

function gapNote(gap) {
  return gap && html('p', {
           class :
               `gap ${gap.kind === 'coarsened site' ? 'coarsened' : 'open'}`,
           title : `Remedy: ${gap.remedy}`
         },
                     html('b', {}, gap.reason), `: ${gap.message}`);
}

/** Why a call has this target. The class is left out if it is the callee's. */
function evidence(target) {
  const vtable = strings[target.vtable], origin = strings[target.origin];
  const from = place(target) || origin && shorten(origin).label;
  const owner = vtable && shorten(vtable).label.replace('vtable for ', '');
  const isNews = owner && owner !== target.callee.short.scope;
  return (isNews || from) &&
         html('div', {class : 'evidence'}, isNews && `class ${owner} `,
              from && [ 'from ', from ]);
}

function showLegend(entries) {
  replace('legend',
          entries.map(
              ([ style, text ]) => html(
                  'span', {},
                  svg('svg', {width : 26, height : 8},
                      svg('path', {class : `edge ${style}`, d : 'M0 4H26'})),
                  text)));
}

function showCallLegend() {
  showLegend([
    [ 'direct', 'direct' ],
    [ 'virtual', `virtual, by ${requestedTier}` ],
    [ 'indirect', `indirect, by ${requestedTier}` ],
    [ 'callback', 'callback' ],
    ...(answeredTier === requestedTier
            ? []
            : [ [ 'coarsened', `coarsened to ${answeredTier}` ] ]),
    [ 'open', 'open: to unseen code' ],
  ]);
}
