/** All of the page's database as JSON: its version, and each store's layout and records. */
export function dumpDatabase(page) {
  return page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve, reject) =>
        Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }),
      );
    const db = await done(indexedDB.open('reins'));
    const transaction = db.transaction([...db.objectStoreNames]);
    const stores = [...db.objectStoreNames].map(async (name) => {
      const store = transaction.objectStore(name);
      const { keyPath, autoIncrement } = store;
      const indexes = [...store.indexNames].map((index) => [index, store.index(index).keyPath]);
      const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
      const records = values.map(async (value, at) =>
        value instanceof File ? { key: keys[at], file: [value.name, await value.text()] } : { key: keys[at], value },
      );
      return [name, { keyPath, autoIncrement, indexes, records: await Promise.all(records) }];
    });
    const dump = { version: db.version, stores: Object.fromEntries(await Promise.all(stores)) };
    db.close();
    return dump;
  });
}

/** Leaves the page's origin with just the database of a dump, and Reins not yet started. */
export async function loadDatabase(page, dump) {
  await page.goto('./icon.svg');
  const load = async (json) => {
    const { version, stores } = JSON.parse(json);
    indexedDB.deleteDatabase('reins');
    const request = indexedDB.open('reins', version);
    request.onupgradeneeded = () => {
      for (const [name, { keyPath, autoIncrement, indexes, records }] of Object.entries(stores)) {
        const store = request.result.createObjectStore(name, { keyPath, autoIncrement });
        for (const [index, path] of indexes) store.createIndex(index, path);
        for (const { key, value, file } of records)
          store.put(file ? new File([file[1]], file[0]) : value, keyPath ? undefined : key);
      }
    };
    await new Promise((onsuccess, onerror) => Object.assign(request, { onsuccess, onerror }));
    request.result.close();
  };
  await page.evaluate(load, JSON.stringify(dump));
}

export const valuesIn = (dump, store) => dump.stores[store].records.map(({ value }) => value);
