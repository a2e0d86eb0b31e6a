//===- GapsView.js - What the graph does not know -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

function gapRow(gap) {
  return html('div', {class : 'title'}, gap.site && badge(gap.site.kind),
              gap.owner ? link(gap.owner)
                        : html('span', {class : 'signature'}, gap.path),
              place(gap));
}

function showGaps() {
  const byReason = new Map(gaps.map(gap => [gap.reason, []]));
  gaps.forEach(gap => byReason.get(gap.reason).push(gap));
  replace(
      'panel', html('h1', {}, gapSummary),
      hint(
          gaps.length
              ? 'A call that can happen is in the graph, or one of these says why it may not be. ' +
                    'A coarsened site misses nothing, but may have more false targets.'
              : 'No call may lead to code that PTA cannot see.'),
      notes.map(note => hint(`Note: ${note}`)),
      [...byReason.values() ].map(
          alike => section(
              counted(alike.length, alike[0].kind), gapNote(alike[0]),
              hint(`Remedy: ${alike[0].remedy}`), longList(alike, gapRow, 8))));
  return 'Gaps';
}
