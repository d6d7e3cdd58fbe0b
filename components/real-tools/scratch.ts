import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import type { JsonObject } from '@/lib/core/json';

interface Scratch {
  /** The MCP server that was last typed. */
  address: string;
  /** What code is tried with, by the argument's name. */
  trial: JsonObject;
}

/** What is typed around real tools and is no part of the scenario. It lasts as long as the tab. */
export const useScratch = create<Scratch>()(
  persist(() => ({ address: '', trial: {} }), {
    name: 'reins-real-tools',
    storage: createJSONStorage(() => sessionStorage),
  }),
);
