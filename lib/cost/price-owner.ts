import type { Rates } from '../core/money';
import { isLocal } from '../core/network/no-reply';
import { isSoldModel } from './prices';

/** A scenario's model, finished or half typed. */
export interface PricedEntry {
  provider?: string;
  id?: string;
  pricedAs?: string;
  baseUrl?: string;
  price?: Partial<Rates>;
}

export const isFree = (price: PricedEntry['price']): boolean => price?.input === 0 && price.output === 0;

const modelName = ({ provider = 'mock', id, pricedAs }: PricedEntry) =>
  ['mock', 'browser'].includes(provider) ? pricedAs : id;
const originOf = (address = '') => (URL.canParse(address) ? new URL(address).origin : address);

/**
 * Whether the price that was given for one model is also the other's. Rates go with the model's name. "Free" goes with
 * its host as well, except that a server of one's own runs any open model for nothing.
 */
export function sharesPrice(priced: PricedEntry, other: PricedEntry): boolean {
  if ((priced.provider ?? 'mock') !== (other.provider ?? 'mock')) return false;
  const isSameName = modelName(priced) === modelName(other);
  if (!isFree(priced.price)) return isSameName;
  const [from, to] = [originOf(priced.baseUrl), originOf(other.baseUrl)];
  if (isLocal(from) && isLocal(to)) return isSameName || !isSoldModel(other.id ?? '', to);
  return isSameName && from === to;
}
