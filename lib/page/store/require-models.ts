import { openDialog } from './page';

/** Whether the browser has all these models. If not, it asks the user to get them, and then to `retry`. */
export async function requireModels(ids: string[], retry: () => void): Promise<boolean> {
  if (ids.length === 0) return true;
  const { refreshModels, useModels } = await import('./models');
  await refreshModels();
  const missing = ids.filter((id) => !useModels.getState().kept.has(id));
  if (missing.length > 0) openDialog({ is: 'get-models', ids: missing, proceed: retry });
  return missing.length === 0;
}
