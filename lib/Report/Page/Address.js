//===- Address.js - The state of the page, in its address -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Every view is drawn from the fragment alone, so the back button and bookmarks
// work. Functions go by linkage name, which outlasts a rebuild.

function currentAddress() {
  return new URLSearchParams(location.hash.slice(1));
}

function hrefOf(fields) { return '#' + new URLSearchParams(fields); }

function hrefTo(named) {
  return named instanceof Class ? hrefOf({view : 'classes', class : named.key})
                                : hrefOf({view : 'calls', f : named.linkage});
}

/** A minor step, such as a move of the selection, leaves no history. */
function go(href, {minor = false} = {}) {
  if (href === location.hash)
    return;
  history[minor ? 'replaceState' : 'pushState'](null, '', href);
  dispatchEvent(new Event('addresschange'));
}

/** The current address with some fields replaced, or removed by ''. */
function hrefWith(fields) {
  const address = currentAddress();
  for (const [key, value] of Object.entries(fields))
    value ? address.set(key, value) : address.delete(key);
  return hrefOf(address);
}
