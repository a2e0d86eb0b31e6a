//===- Search.js - Finds functions and classes by name --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

const MAX_SUGGESTIONS = 50;

/**
 * Every word must occur in the name, in any letter case; `::` and `*` separate
 * words. A linkage name matches from its start. The best matches come first.
 */
function search(query, candidates) {
  const typed = query.trim(), lower = typed.toLowerCase();
  const patterns =
      typed.split(/::|[\s*]+/)
          .filter(Boolean)
          .map(word =>
                   new RegExp(word.replace(/[\\^$.+?()[\]{}|]/g, '\\$&'), 'i'));
  if (!patterns.length)
    return [];
  const hasAll = text => patterns.every(pattern => pattern.test(text));
  const isLinkage = each =>
      typed.startsWith('_Z') && each.linkage && each.linkage.startsWith(typed);
  const distance = each => {
    const plain = each.short.plain.toLowerCase();
    return [
      each.linkage === typed || each.name === typed, plain === lower,
      plain.endsWith('::' + lower), ('::' + plain).includes('::' + lower),
      hasAll(each.short.label), true
    ].indexOf(true);
  };
  return candidates.filter(each => hasAll(each.name) || isLinkage(each))
      .map(each => ({
             each,
             key : (distance(each) * 2 + each.isStandard) * 1e6 +
                       each.short.plain.length
           }))
      .sort((a, b) => a.key - b.key)
      .map(match => match.each);
}

function suggestion(named) {
  return [
    html('div', {class : 'title'},
         html('span', {class : 'name'}, named.short.label),
         named instanceof Class ? badge('direct', 'class') : place(named)),
    named.name !== named.short.label &&
        html('div', {class : 'evidence'}, named.name),
  ];
}

/** A text field that suggests `candidates`, and passes one to `choose`. */
function searchBox({id, label, placeholder, value = '', candidates, choose}) {
  let matches = [], active = 0;
  const list = html('ul', {
    id : `${id}-matches`,
    class : 'matches',
    role : 'listbox',
    tabindex : -1,
    hidden : '',
    onmousedown : event => event.preventDefault()
  });
  const input = html('input', {
    id,
    value,
    placeholder,
    'aria-label' : label,
    role : 'combobox',
    'aria-controls' : list.id,
    'aria-expanded' : false,
    autocomplete : 'off',
    spellcheck : false
  });
  const setOpen = isOpen => {
    list.hidden = !isOpen;
    input.setAttribute('aria-expanded', isOpen);
  };
  const activate = index => {
    active = (index + matches.length) % matches.length;
    matches.forEach((_, at) => list.children[at].setAttribute('aria-selected',
                                                              at === active));
    input.setAttribute('aria-activedescendant', list.children[active].id);
    list.children[active].scrollIntoView({block : 'nearest'});
  };
  const accept = named => {
    input.blur();
    choose(named);
  };
  input.oninput = () => {
    const all = search(input.value, candidates);
    matches = all.slice(0, MAX_SUGGESTIONS);
    const remark =
        !all.length
            ? 'No match. Functions that no root reaches are not in the report.'
            : all.length > matches.length &&
                  `${
                      counted(all.length, 'match',
                              'matches')}; add a word to narrow them.`;
    list.textContent = '';
    fill(list, {}, [
      matches.map((named, at) => html('li', {
                    id : `${id}-${at}`,
                    role : 'option',
                    title : named.name,
                    onclick : () => accept(named)
                  },
                                      suggestion(named))),
      remark && html('li', {class : 'hint'}, remark)
    ]);
    setOpen(input.value.trim() !== '');
    if (matches.length)
      activate(0);
  };
  input.onfocus = () => input.select();
  input.onblur = () => {
    setOpen(false);
    input.value = value;
  };
  input.onkeydown = event => {
    const isChoosing = !list.hidden && matches.length;
    if (event.key === 'Escape')
      input.blur();
    else if (event.key === 'Enter' && isChoosing)
      accept(matches[active]);
    else if (/^Arrow(Up|Down)$/.test(event.key) && isChoosing)
      activate(active + (event.key === 'ArrowUp' ? -1 : 1));
    else
      return;
    event.preventDefault();
  };
  return html('div', {class : 'search'}, input, list);
}
