import * as z from 'zod';

export const addressSchema = z
  .url({ protocol: /^https?$/, error: 'must be an address that starts with http:// or https://', abort: true })
  // An address travels in links and logs, so it must have no room for a key.
  .refine((address) => !/^[^/]*\/\/[^/]*@|[?#]/.test(address), 'must hold no password, query or fragment');
