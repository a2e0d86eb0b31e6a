// Names and paths stay text, whatever characters they hold.
// REQUIRES: browser
// RUN: %pta graph %S/Inputs/odd-names.ll -o %t.html
// RUN: iconv -f UTF-8 -t UTF-8 %t.html > /dev/null
// RUN: node %s %t.html

const {deepStrictEqual : same} = require('assert');
const {withPage} = require('./Inputs/browser.js');

const NAMES = [
  '__proto__', 'a</script><img src=x onerror=alert(1)>', 'b<!--<script>',
  'c"\'&amp; #=%41+{{data}}', 'd\\x0a\\x0d\\x09\\x1b\\x7f', 'e\ufffd\ufffd',
  'f<\\\\/\u00e9</SCRIPT <'
];

withPage(process.argv[2], async page => {
  same((await page.texts('.box .base')).sort(), [ '<root>', ...NAMES, 'main' ]);
  same(await page.texts('#panel .linkage'),
       [ '<!--</script>"\\x0a\ufffd.c:1' ]);
  for (const name of NAMES) {
    await page.search(name);
    await page.reload();
    same(await page.texts('#panel h1'), [ name ]);
    same(await page.arrows(), [ `main -> ${name}: direct` ]);
    same(await page.texts('img'), []);
  }
});
