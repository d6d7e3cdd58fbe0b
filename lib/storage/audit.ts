import { database, type SavedAudit } from './database';

const KEY = 'current';

export async function loadAudit(): Promise<{ saved?: SavedAudit; files: File[] }> {
  const db = await database();
  return { saved: await db.get('audit', KEY), files: await db.getAll('auditLogs') };
}

export async function saveAudit(audit: SavedAudit): Promise<void> {
  const transaction = (await database()).transaction('audit', 'readwrite');
  await Promise.all([transaction.done, transaction.store.put(audit, KEY), transaction.commit()]);
}

export async function keepLog(file: File): Promise<void> {
  await (await database()).add('auditLogs', file);
}

export async function forgetLogs(): Promise<void> {
  await (await database()).clear('auditLogs');
}
