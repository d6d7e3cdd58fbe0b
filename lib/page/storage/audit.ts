import { database, type SavedAudit } from './database';
import { isIntact } from './intact';

const KEY = 'current';

export async function loadAudit(): Promise<{ saved?: SavedAudit; files: File[]; isDamaged?: boolean }> {
  const db = await database();
  const [saved, files] = [await db.get('audit', KEY), await db.getAll('auditLogs')];
  const isDamaged = saved !== undefined && !isIntact.audit(saved);
  return { saved: isDamaged ? undefined : saved, files: files.filter(isIntact.auditLogs), isDamaged };
}

export async function saveAudit(audit: SavedAudit): Promise<void> {
  const transaction = (await database()).transaction('audit', 'readwrite');
  await Promise.all([transaction.done, transaction.store.put(audit, KEY), transaction.commit()]);
}

export async function keepLogs(files: File[]): Promise<void> {
  for (const file of files) await (await database()).add('auditLogs', file);
}

export async function forgetLogs(): Promise<void> {
  await (await database()).clear('auditLogs');
}
