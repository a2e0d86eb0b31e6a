// Each provenance has its colour in the legend, and gaps give their reason.
// REQUIRES: browser
// RUN: cd %S/Inputs && %clangxx -g -S -emit-llvm zoo.cpp -o %t.ll
// RUN: %pta graph %t.ll -o %t.html
// RUN: %pta graph %t.ll --budget=1 -o %t.coarse.html
// RUN: node %s %t.html %t.coarse.html

const {deepStrictEqual : same} = require('assert');
const {withPage} = require('./Inputs/browser.js');

withPage(process.argv[2], async page => {
  const computed = async () =>
      (await page.arrows())
          .filter(arrow => !/: (direct|root|more)$/.test(arrow));
  same(await computed(), [ 'main -> <external>: open' ]);
  same(await page.texts('.selected .badge'), [ 'open' ]);
  same(await page.texts('#panel .gap'), [
    'unseen-pointer: the pointer or receiver may come from code without facts'
  ]);
  same(await page.texts('#legend span'), [
    'direct', 'virtual, by andersen', 'indirect, by andersen', 'callback',
    'open: to unseen code'
  ]);
  const colours = () =>
      page.run(() => [...document.querySelectorAll('#legend path')].map(
                   line => getComputedStyle(line).stroke));
  const light = await colours();
  await page.click('#theme');
  same(new Set([...light, ...await colours() ]).size, 10);

  await page.search('qsort');
  same(await computed(),
       [ 'qsort -> compare(void const*, void const*): callback' ]);
  await page.search('greet');
  same((await computed()).map(arrow => arrow.split(': ')[1]),
       [ 'virtual', 'virtual' ]);

  await page.follow('#tab-gaps');
  same(await page.texts('#panel h2'), [ '1 open site', '1 unseen function' ]);
  same(await page.texts('#panel .name'), [ 'main', 'findTrick' ]);

  await page.open(process.argv[3]);
  await page.search('greet');
  same((await computed()).map(arrow => arrow.split(': ')[1]),
       [ 'open', 'coarsened', 'coarsened' ]);
  same(await page.texts('#panel .gap.coarsened b'), [ 'budget' ]);
  same(await page.texts('#legend span:has(.coarsened)'),
       [ 'coarsened to xta' ]);
});
