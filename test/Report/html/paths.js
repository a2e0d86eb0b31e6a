// The shortest paths are listed hop by hop, and no path is never a bare no.
// REQUIRES: browser
// RUN: cd %S/Inputs && %clangxx -g -S -emit-llvm zoo.cpp -o %t.ll
// RUN: %pta graph %t.ll -o %t.html
// RUN: node %s %t.html

const {deepStrictEqual : same} = require('assert');
const {withPage} = require('./Inputs/browser.js');

withPage(process.argv[2], async page => {
  const choose = async (field, name) => {
    await page.click(field);
    await page.type(name);
    await page.press('Enter');
  };
  await page.follow('#tab-paths');
  await choose('#to', 'outing');
  same(await page.texts('.path .name'), [ '<root>', 'main', 'outing' ]);

  await choose('#from', 'main');
  await choose('#to', 'purr');
  same(await page.texts('#caption'), [ '2 shortest paths, 3 calls long.' ]);
  same(await page.texts('#panel h2'),
       [ 'Path 1: exact', 'Path 2: 1 call through pointers' ]);

  await choose('#to', 'bark');
  same(await page.texts('.path .name'),
       [ 'main', 'greet', 'zoo::Dog::speak', 'zoo::bark' ]);
  await page.follow('#panel .hint a');
  same(await page.texts('.path .name'),
       [ 'main', 'outing', 'longWalk', 'walk', 'zoo::bark' ]);
  await page.back();

  await choose('#from', 'greet');
  same(await page.texts('.path .badge'), [ 'virtual', 'direct' ]);
  await page.run(() => document.getElementById('edges').focus());
  await page.run(() => {
    document.activeElement.value = 'direct';
    document.activeElement.dispatchEvent(new Event('change'));
  });
  same(await page.texts('#caption'),
       [ 'No path with direct calls only. Other calls may still lead there.' ]);
  await page.back();

  await choose('#to', 'outing');
  same(await page.texts('#caption'), [ 'Not reachable under andersen.' ]);
  same(await page.texts('#panel .gap'), []);
  await choose('#from', 'findTrick');
  await page.follow('#panel .gap a');
  same(await page.arrows(), [ 'findTrick() -> <external>: open' ]);
});
