// The hierarchy comes from type information, or from the plugin even without it.
// REQUIRES: browser
// RUN: %clangxx -S -emit-llvm %S/Inputs/zoo.cpp -o %t.ll
// RUN: %clangxx -c -O2 -fplugin=%pta_plugin %S/Inputs/zoo.cpp -o %t.o
// RUN: %clangxx -c -fno-rtti -fplugin=%pta_plugin %S/Inputs/zoo.cpp -o %t.bare.o
// RUN: %pta graph %t.ll -o %t.html && node %s %t.html direct
// RUN: %pta graph %t.o -o %t.html && node %s %t.html virtual
// RUN: %pta graph %t.bare.o -o %t.html && node %s %t.html virtual

const {deepStrictEqual : same} = require('assert');
const {withPage} = require('./Inputs/browser.js');

withPage(process.argv[2], async page => {
  const virtualBase = process.argv[3];
  await page.follow('#tab-classes');
  same(await page.arrows(), [
    `zoo::Animal -> zoo::Guard: ${virtualBase}`,
    `zoo::Animal -> zoo::Pet: ${virtualBase}`,
    'zoo::Guard -> zoo::Dog: direct',
    'zoo::Pet -> zoo::(anonymous namespace)::Cat<int>: direct',
    'zoo::Pet -> zoo::Dog: direct',
  ]);
  same(await page.texts('.selected .badge'), [ 'abstract' ]);

  await page.click('.box[title="zoo::Dog"]');
  same(await page.texts('#panel .unreached'), [ 'zoo::Animal::sleep' ]);
  await page.follow('#panel a[title="zoo::Dog::speak()"]');
  same(await page.texts('nav [aria-current=true]'), [ 'Calls' ]);
  same(await page.boxes('.selected'), [ 'zoo::Dog::speak()' ]);
});
