// Drives headless Chromium with real key presses and clicks, over the DevTools
// protocol on a pipe. An error or a request from the page fails the test.

const {spawn} = require('child_process');
const {once} = require('events');
const fs = require('fs');
const os = require('os');
const path = require('path');
const {pathToFileURL} = require('url');

const FLAGS = [
  '--headless', '--disable-gpu', '--disable-quic', '--no-first-run',
  '--disable-background-networking', '--disable-component-update',
  '--disable-sync', '--remote-debugging-pipe',
  ...(process.getuid() === 0 ? [ '--no-sandbox' ] : [])
];

class Page {
  constructor(browser) {
    Object.assign(this, {browser, calls : [], faults : [], onLoad : () => {}});
    let unread = '';
    browser.stdio[4].setEncoding('utf8').on('data', text => {
      const messages = (unread + text).split('\0');
      unread = messages.pop();
      messages.forEach(message => this.receive(JSON.parse(message)));
    });
  }

  receive({id, error, result, method, params}) {
    if (id && error)
      this.calls[id - 1].reject(new Error(error.message));
    else if (id)
      this.calls[id - 1].resolve(result);
    else if (method === 'Page.loadEventFired')
      this.onLoad();
    else if (method === 'Runtime.exceptionThrown' ||
             method === 'Log.entryAdded' ||
             method === 'Network.requestWillBeSent' &&
                 params.type !== 'Document')
      this.faults.push(JSON.stringify(params));
  }

  send(method, params = {}) {
    return new Promise((resolve, reject) => {
      const id = this.calls.push({resolve, reject});
      this.browser.stdio[3].write(
          JSON.stringify({id, method, params, sessionId : this.session}) +
          '\0');
    });
  }

  async attach() {
    const {targetId} =
        await this.send('Target.createTarget', {url : 'about:blank'});
    this.session =
        (await this.send('Target.attachToTarget', {targetId, flatten : true}))
            .sessionId;
    for (const domain of ['Page', 'Runtime', 'Log', 'Network'])
      await this.send(`${domain}.enable`);
    await this.resize(1360, 800);
    // Or the blank page's load could pass for the next one's.
    await this.run(
        () => document.readyState === 'complete' ||
              new Promise(done => addEventListener('load', () => done())));
  }

  /** Unlike a signal, this lets Chromium's other processes finish first. */
  close() {
    this.session = undefined;
    this.browser.stdio[3].on('error', () => {}); // It may have ended already.
    this.send('Browser.close');
  }

  resize(width, height) {
    return this.send('Emulation.setDeviceMetricsOverride',
                     {width, height, deviceScaleFactor : 1, mobile : false});
  }

  async load(method, params) {
    const loaded = new Promise(resolve => this.onLoad = resolve);
    await this.send(method, params);
    await loaded;
  }

  open(file) {
    return this.load('Page.navigate', {url : pathToFileURL(file).href});
  }
  reload() { return this.load('Page.reload'); }

  /** Runs a function in the page. */
  async run(action, ...args) {
    const {result, exceptionDetails} = await this.send('Runtime.evaluate', {
      expression : `(${action})(...${JSON.stringify(args)})`,
      returnByValue : true,
      awaitPromise : true
    });
    if (exceptionDetails)
      throw new Error(`${exceptionDetails.exception.description} with ${args}`);
    return result.value;
  }

  texts(selector) {
    return this.run(selector => [...document.querySelectorAll(selector)].map(
                        each => each.textContent),
                    selector);
  }

  /** The full names in the drawing's boxes, sorted. */
  boxes(selector = '.box') {
    return this.run(selector => [...document.querySelectorAll(selector)]
                                    .map(box => box.title || box.textContent)
                                    .sort(),
                    selector);
  }

  /** The drawing's arrows, as `from -> to: style`, sorted. */
  arrows() {
    return this.run(
        () => [...document.querySelectorAll('#drawing g')]
                  .map(group => {
                    const name = id =>
                        document.getElementById(id).title || 'more';
                    return `${name(group.dataset.from)} -> ${
                        name(group.dataset.to)}: ${group.classList[0]}`;
                  })
                  .sort());
  }

  /** Runs `action`, and waits until the page has shown the address that it leads to. */
  async navigating(action) {
    await this.run(() => {
      window.moved =
          new Promise(done => addEventListener('popstate', () => done()));
    });
    await action();
    await this.run(() => window.moved);
  }

  back() { return this.navigating(() => this.run(() => history.back())); }
  follow(selector) { return this.navigating(() => this.click(selector)); }

  async click(selector, clicks = 1) {
    const [x, y] = await this.run(selector => {
      const element = document.querySelector(selector);
      element.scrollIntoView({block : 'nearest', inline : 'nearest'});
      const {left, top, width, height} = element.getBoundingClientRect();
      return [ left + width / 2, top + height / 2 ];
    }, selector);
    for (let clickCount = 1; clickCount <= clicks; ++clickCount)
      for (const type of ['mousePressed', 'mouseReleased'])
        await this.send('Input.dispatchMouseEvent',
                        {type, x, y, button : 'left', clickCount});
  }

  async press(...keys) {
    for (const key of keys)
      for (const type of ['keyDown', 'keyUp'])
        await this.send('Input.dispatchKeyEvent', {type, key});
  }

  type(text) { return this.send('Input.insertText', {text}); }

  async search(text) {
    await this.press('/');
    await this.type(text);
    await this.press('Enter');
  }
}

/** Opens `file`, and passes the page to `test`. */
async function withPage(file, test) {
  const profile = fs.mkdtempSync(path.join(os.tmpdir(), 'pta-browser-'));
  // A sanitizer's runtime is preloaded for the plugin, and is not for Chromium.
  const browser = spawn('chromium', [...FLAGS, `--user-data-dir=${profile}` ], {
    stdio : [ 'ignore', 'ignore', 'ignore', 'pipe', 'pipe' ],
    env : {...process.env, LD_PRELOAD : ''}
  });
  const page = new Page(browser), exited = once(browser, 'exit');
  process.exitCode = 1;
  try {
    await Promise.race([
      page.attach().then(() => page.open(file)).then(() => test(page)),
      exited.then(() => Promise.reject(new Error('Chromium ended early')))
    ]);
    process.exitCode = page.faults.length ? 1 : 0;
  } catch (fault) {
    console.error(fault);
  }
  page.faults.forEach(fault => console.error(fault));
  page.close();
  await exited;
  await fs.promises.rm(profile,
                       {recursive : true, force : true, maxRetries : 10});
}

module.exports = {withPage};
