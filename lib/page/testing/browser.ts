// The page without a browser: its real store talks to its real workers, over a database in memory.
import { IDBFactory } from 'fake-indexeddb';
import { nanoid } from 'nanoid';
import { expect, onTestFinished, vi } from 'vitest';
import { parseJson } from '../../core/json';
import { startFakeServer } from '../../models/providers/testing/fake-server';
import { writeFragment } from '../../scenario/link';
import { buildCatalog } from '../worker/catalog';
import { loadPage, loadWorker } from './bundle';
import { createThread, WebStorage } from './globals';

const ADDRESS = 'http://127.0.0.1/';
const CATALOG = buildCatalog();

/** Tries `check` until it stops throwing. */
export const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 5 });

export const linkTo = async (input) => `#${await writeFragment({ input }, () => undefined)}`;

/** Starts an OpenAI-compatible server on loopback, for the length of the test. */
export async function serve(script, options) {
  const server = await startFakeServer(script, options);
  onTestFinished(() => server.close());
  return server;
}

/** The `Worker` class of a tab. It lists in `workers` the latest one of each name. */
function workerClass(profile, tabThread, workers) {
  return class extends EventTarget {
    constructor(url) {
      super();
      const [, name] = /workers\/(\w+)\.js/.exec(url.pathname);
      const { globals, end } = createThread(profile, url);
      const { port1, port2 } = new globals.MessageChannel();
      port1.onmessage = ({ data }) => this.dispatchEvent(new MessageEvent('message', { data }));
      this.postMessage = (message, transfer) => port1.postMessage(message, transfer);
      const scope = { ...globals, globalThis: port2, postMessage: (message) => port2.postMessage(message) };
      const isMissing = profile.isUnreachable(url.pathname);
      const exports = isMissing ? {} : loadWorker[name](scope, profile.isUnreachable);
      if (isMissing) setTimeout(() => this.dispatchEvent(new Event('error')));
      this.terminate = () => {
        end();
        // It shares the test's thread, where its run would go on for ever.
        void exports.runApi?.close();
      };
      tabThread.onEnd(this.terminate);
      workers[name] = this;
    }
  };
}

async function openTab(profile, address, sessionStorage = new WebStorage()) {
  const thread = createThread(profile, new URL(address, ADDRESS));
  const { location, setTimeout } = thread.globals;
  const window = new EventTarget();
  const workers = {};
  const navigate = (_state, _title, to) => Object.assign(location, { href: new URL(to, location).href });
  const globals = {
    ...thread.globals,
    globalThis: window,
    addEventListener: window.addEventListener.bind(window),
    document: { baseURI: ADDRESS },
    history: { pushState: navigate, replaceState: navigate },
    localStorage: profile.localStorage,
    sessionStorage,
    requestAnimationFrame: (draw) => setTimeout(draw, 16),
    Worker: workerClass(profile, thread, workers),
  };
  const page = loadPage(globals, profile.isUnreachable);
  onTestFinished(thread.end);

  /** All that the store and the database export, and what a person does with a tab. */
  const tab = {
    ...page,
    location,
    sessionStorage,
    get run() {
      return page.useRun.getState();
    },
    get draft() {
      return page.useDraft.getState().draft;
    },
    get notice() {
      return page.useNotice.getState().notice;
    },
    get dialog() {
      return page.usePage.getState().dialog;
    },
    close() {
      window.dispatchEvent(new Event('pagehide'));
      thread.end();
    },
    reload() {
      tab.close();
      return openTab(profile, location.href, sessionStorage);
    },
    asksBeforeLeaving: () => !window.dispatchEvent(new Event('beforeunload', { cancelable: true })),
    followLink(hash) {
      location.hash = hash;
      window.dispatchEvent(Object.assign(new Event('hashchange'), { newURL: location.href }));
    },
    crash: (name) => workers[name].dispatchEvent(Object.assign(new Event('error'), { message: 'A crash.' })),
    /** The buttons under the verdict, by label. */
    offers: () => Object.fromEntries(page.nextSteps(tab.run.summary, tab.run.rows, tab.draft.input)),
    runAtOnce() {
      page.setSpeed('Instant');
      page.advance();
    },
    /** Presses "Confirm and run" in the dialog about what is real. */
    confirm() {
      const { proceed } = tab.dialog;
      page.confirmForeign([]);
      page.closeDialog();
      proceed();
    },
    /** Waits until this many cards ask for a person, and gives what they ask. */
    waits: (count = 1) =>
      eventually(() => {
        expect(tab.run.status).toBe('waiting');
        expect(tab.run.summary.waits).toHaveLength(count);
        return tab.run.summary.waits;
      }),
    reply: (wait, given) => page.answer(tab.run.summary.id, wait, { kind: wait.kind, call: wait.call, ...given }),
    /** A link to the scenario with the run on screen. */
    linkToRun: async () => `#${await page.engine().linkToRun(tab.run.summary.id, tab.draft)}`,
    /** Waits until the verdict's headline has these words, and the run that it is about is on screen. */
    ends: (words) =>
      eventually(async () => {
        expect(tab.run.summary?.end?.headline ?? tab.notice?.message ?? '').toMatch(words);
        expect(tab.run.status).not.toBe('starting');
        expect((await tab.events()).length).toBe(tab.run.summary.events);
      }),
    /** Waits for a notice with these words. */
    says: (words) => eventually(() => expect(tab.notice?.message ?? '').toMatch(words)),
    /** The log of the run on screen, through its export. */
    async events() {
      const text = await (await page.engine().exportShownRun(tab.run.summary.id)).text();
      const [, ...lines] = text.trim().split('\n');
      return lines.map((line) => parseJson(line));
    },
  };
  await page.start(CATALOG);
  await eventually(() => expect(tab.draft ?? tab.notice ?? page.usePage.getState().linkError).toBeDefined());
  return tab;
}

/** A browser profile. Its tabs share its storage, and it shares nothing with other profiles. */
export function createProfile() {
  const profile = {
    id: nanoid(),
    indexedDB: new IDBFactory(),
    localStorage: new WebStorage(),
    /** Set it to have every write to the database fail. */
    isFull: false,
    /** Set it to a pattern to have those workers, or modules outside `lib/page`, fail to download. */
    unreachable: undefined,
    isUnreachable: (path) => profile.unreachable?.test(path) ?? false,
    /** Opens a tab: on a scenario by its link, at an address, or else as a visit does. */
    open: async (what = '') => openTab(profile, typeof what === 'string' ? what : await linkTo(what)),
  };
  return profile;
}

/** A tab in a profile of its own. */
export const open = (what) => createProfile().open(what);

/** Opens a link to a scenario with a real model, and starts it. */
export async function startReal(input, key) {
  const tab = await open(input);
  if (key) tab.setKey(new URL(input.model.baseUrl).origin, { key, remembered: false });
  tab.advance();
  tab.confirm();
  return tab;
}

/** Opens the page as a first visit does, and runs its scenario to the end. */
export async function openStopped(profile = createProfile()) {
  const tab = await profile.open();
  tab.runAtOnce();
  await tab.ends('Stopped at step 5: the agent kept repeating');
  return tab;
}
