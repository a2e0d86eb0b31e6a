// Long names are shortened, and overflow nothing even in a narrow window.
// REQUIRES: browser
// RUN: cd %S/Inputs && %clangxx -g -S -emit-llvm long-names.cpp -o %t.ll
// RUN: %pta graph %t.ll -o %t.html
// RUN: node %s %t.html

const {deepStrictEqual : same} = require('assert');
const {withPage} = require('./Inputs/browser.js');

const overflowing =
    () => [...document.querySelectorAll(
               'html, header, main, #panel, #bar, .card, .matches')]
              .filter(each => each.scrollWidth > each.clientWidth)
              .map(each => each.id || each.className || each.tagName);

withPage(process.argv[2], async page => {
  const bases = await page.texts('.box .base');
  for (const base of ['operator<', 'operator<<<int>', 'operator unsigned long',
                      'pick<int>', 'operator()'])
    same(bases.includes(base), true, `${base} is not in ${bases}`);

  for (const width of [1360, 420]) {
    await page.resize(width, 800);
    await page.search('Holder::fill');
    same(await page.texts('.selected .base'), [ 'fill' ]);
    same(await page.run(overflowing), []);
    for (const tab of ['#tab-classes', '#tab-gaps']) {
      await page.follow(tab);
      same(await page.run(overflowing), []);
    }
    await page.press('/');
    await page.type('_Rb_tree');
    same(await page.run(overflowing), []);
    await page.press('Escape');
  }
});
