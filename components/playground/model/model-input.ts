import { copyJson } from '@/lib/core/json';
import { type Endpoint, type Host, hostOf, originOf } from '@/lib/models/providers/hosts';
import { currentDraft, edit } from '@/lib/page/store/draft';
import type { ScenarioInput } from '@/lib/scenario/schema';

export type ModelInput = NonNullable<ScenarioInput['model']>;

/** Where a real model lives. Undefined for those in the page, and while an address is only half typed. */
export function locateModel({
  provider = 'mock',
  baseUrl,
}: ModelInput): { endpoint: Endpoint; origin: string; host?: Host } | undefined {
  if (provider === 'mock' || provider === 'browser') return undefined;
  const endpoint = { provider, baseUrl };
  try {
    return { endpoint, origin: originOf(endpoint), host: hostOf(endpoint) };
  } catch {
    return undefined;
  }
}

export function hostLabelOf(model: ModelInput): string {
  const place = locateModel(model);
  return place?.host?.label ?? place?.origin.replace(/^https?:\/\//, '') ?? 'no address';
}

/** A price or an id belongs to one host, so neither follows a switch. The mock's rules wait for a switch back. */
export function switchModel(next: ModelInput): void {
  const { id: _id, baseUrl: _baseUrl, price: _price, ...kept } = currentDraft().input.model ?? {};
  edit(['model'], copyJson({ ...kept, ...next }));
}
