// Callers and callees unfold by mouse and by key, and the back button undoes it.
// REQUIRES: browser
// RUN: cd %S/Inputs && %clangxx -g -S -emit-llvm zoo.cpp -o %t.ll
// RUN: %pta graph %t.ll -o %t.html
// RUN: node %s %t.html

const {deepStrictEqual : same} = require('assert');
const {withPage} = require('./Inputs/browser.js');

withPage(process.argv[2], async page => {
  same(await page.boxes('.selected'), [ 'main' ]);

  await page.search('longWalk');
  const first = [ 'longWalk()', 'outing()', 'walk()' ];
  await page.click('.box[title="walk()"] .handle.callees');
  same(await page.boxes(), [...first, 'zoo::bark()' ]);
  await page.press('ArrowRight', 'ArrowLeft');
  const all = [...first, 'zoo::Dog::speak()', 'zoo::bark()' ];
  same(await page.boxes(), all);
  await page.reload();
  same(await page.boxes(), all);
  same(await page.boxes('.selected'), [ 'zoo::bark()' ]);

  await page.back();
  await page.back();
  same(await page.boxes(), first);
  await page.press('Backspace');
  same(await page.boxes(), [ 'longWalk()' ]);
  await page.click('.handle.callers');
  await page.click('.box[title="outing()"]', 2);
  same(await page.boxes(), [ 'longWalk()', 'main', 'outing()' ]);

  await page.search('steps');
  same(await page.boxes('.box.more'), [ '4 more callees' ]);
  await page.click('.box.more');
  same((await page.boxes('.box[title^="void step<"]')).length, 14);
  same(await page.boxes('.box.more'), []);
});
