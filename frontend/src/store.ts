/** The most recent drafts, in this browser's IndexedDB. Python says what their fields mean. */

export interface Draft {
  id: string;
  cell?: string;
  text: string;
  time: number;
}

export interface Changes {
  /** Oldest first. One without a time is stamped. */
  put: (Omit<Draft, "time"> & { time?: number })[];
  delete: string[];
}

const STORE = "drafts";

/** Resolves once the transaction has been committed; rejects if storage is barred or full. */
function transact<T>(work: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("bnwidgets", 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore(STORE, { keyPath: "id" }).createIndex("time", "time");
    };
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, "readwrite");
      const request = work(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

export async function newestFirst(): Promise<Draft[]> {
  return (await transact<Draft[]>((store) => store.index("time").getAll())).reverse();
}

/** Make the changes all at once, and keep only the `most` recent drafts, and as many bookmarks. */
export function change(changes: Changes, most: number): Promise<unknown> {
  return transact((store) => {
    const now = Date.now() - changes.put.length;
    changes.put.forEach((draft, at) => void store.put({ time: now + at, ...draft }));
    for (const id of changes.delete) store.delete(id);
    const oldestFirst = store.index("time").getAllKeys();
    oldestFirst.onsuccess = () => {
      for (const marks of [false, true]) {
        const ids = oldestFirst.result.filter((id) => String(id).startsWith("bookmark") === marks);
        for (const id of ids.slice(0, -most)) store.delete(id);
      }
    };
    return oldestFirst;
  });
}
