// Search finds functions and classes as people type them, best match first.
// REQUIRES: browser
// RUN: cd %S/Inputs && %clangxx -g -S -emit-llvm zoo.cpp -o %t.ll
// RUN: %pta graph %t.ll -o %t.html
// RUN: node %s %t.html

const {deepStrictEqual : same} = require('assert');
const {withPage} = require('./Inputs/browser.js');

withPage(process.argv[2], async page => {
  const suggest = async text => {
    await page.press('Escape', '/');
    await page.type(text);
    return page.texts('.matches .name');
  };
  same(await suggest('WALK'), [ 'walk', 'longWalk' ]);
  same(await suggest('Cat::speak'), [ 'zoo::Cat<int>::speak' ]);
  same(await suggest('zoo*bar'), [ 'zoo::bark' ]);
  same(await suggest('_Z6outingv'), [ 'outing' ]);
  same(await suggest('(['), []);
  same(await page.texts('.matches li'),
       [ 'No match. Functions that no root reaches are not in the report.' ]);

  await suggest('walk');
  await page.press('ArrowDown', 'Enter');
  same(await page.boxes(), [ 'longWalk()', 'outing()', 'walk()' ]);
  same(await page.texts('#panel h1'), [ 'longWalk' ]);

  await suggest('zoo::Pet');
  await page.click('.matches li');
  same(await page.texts('nav [aria-current=true]'), [ 'Classes' ]);
  same(await page.boxes('.selected'), [ 'zoo::Pet' ]);
});
