//===- Names.js - Short forms of demangled names --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The page shortens only the names that it shows. The writer would have to do
// them all, and store each a second time.

// These stand for the brackets of template arguments while a name is cut up.
const OPEN = '\ue000', CLOSE = '\ue001';
const BRACKET =
    /\boperator(?:\(\)|<=>|<<=?(?=[(<]|$)|>>=?|->\*?|[<>]=?)|->|\([*&]|[<>()]/g;

/** Drops parameters, and all but the shortest template arguments. */
function outline(name) {
  let result = '', from = 0, angles = 0, parentheses = 0;
  for (const {0 : token, index} of name.matchAll(BRACKET)) {
    if (token.length > 1 && token[0] !== '(')
      continue;
    const wasOutside = !angles && !parentheses;
    const passed = name.slice(from, index);
    if (token[0] === '(') // `(*` wraps a function that returns a pointer.
      parentheses += wasOutside && token.length > 1 ? 0 : 1;
    else if (token === ')')
      parentheses = Math.max(0, parentheses - 1);
    else if (!parentheses)
      angles = Math.max(0, angles + (token === '<' ? 1 : -1));
    if (wasOutside)
      result += passed;
    else if (angles || parentheses)
      continue;
    else if (token === '>')
      result += OPEN +
                (/^[\w ,*-]{0,12}$/.test(passed) ? passed.replace(/ /g, '\xa0')
                                                 : '…') +
                CLOSE;
    from = index + token.length;
  }
  return angles || parentheses ? result : result + name.slice(from);
}

/**
 * `void ns::List<std::string>::add<int>(int) const` has the scope
 * `ns::List<…>`, the base `add<int>` and the plain name `ns::List::add`.
 */
function shorten(name) {
  const [, special = '', rest] =
      /^(?:[\w -]*(thunk to |vtable for ))?(.*)$/s.exec(name);
  const bare =
      outline(rest.replace(/\(anonymous namespace\)::|\[abi:\w+\]/g, ''))
          .replace(/ (const|volatile|&&?)(?=::| |$)/g, '')
          .replace(/\bstd::(__cxx11|__1)::/, 'std::')
          .trim();
  const operator = bare.search(/\boperator\b/);
  const end = operator < 0 ? bare.length : operator;
  const qualified = bare.slice(bare.lastIndexOf(' ', end) + 1) || name;
  const split =
      qualified.lastIndexOf('::', end - (bare.length - qualified.length));
  const show = text => text.replace(/\ue000/g, '<').replace(/\ue001/g, '>');
  return {
    scope : special + show(qualified.slice(0, Math.max(0, split))),
    base : show(qualified.slice(split < 0 ? 0 : split + 2)),
    label : special + show(qualified),
    plain : qualified.replace(/\ue000.*?\ue001/g, ''),
  };
}

/** What functions and classes share. */
class Named {
  constructor(name, isDemangled) {
    this.name = name;
    this.isDemangled = isDemangled;
    this.shortened = null;
  }

  get short() {
    const name = this.name;
    if (!this.shortened)
      this.shortened =
          this.isDemangled
              ? shorten(name)
              : {scope : '', base : name, label : name, plain : name};
    return this.shortened;
  }

  get isStandard() {
    return /^(std|__gnu_cxx)::|^__cxa_/.test(this.short.plain);
  }
}

/** The user's own code comes before the C++ library's; else the order stays. */
function ownFirst(items, namedOf = item => item) {
  return items.slice().sort((a, b) =>
                                namedOf(a).isStandard - namedOf(b).isStandard);
}

function counted(count, noun, plural = noun + 's') {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;
}
