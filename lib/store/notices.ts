import { create } from 'zustand';
import { messageOf } from '../core/errors';

export interface Notice {
  message: string;
  action?: { label: string; run(): void };
}

/** One message at a time, until it is dismissed. `host`: its place in an open dialog, which would hide it. */
export const useNotice = create<{ notice?: Notice; host?: HTMLElement }>(() => ({}));

export function announce(message: string, action?: Notice['action']): void {
  useNotice.setState({ notice: { message, action } });
}

export function dismissNotice(): void {
  useNotice.setState({ notice: undefined });
}

/** Does something that a person asked for, and tells them if it fails. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    announce(messageOf(error));
  }
}
