import { type DependencyList, useEffect, useState } from 'react';
import { errorMessage } from '@/lib/core/errors';

/** The result of an async read. The previous result stays until the new one arrives. */
export function useAsync<Value>(
  read: () => Promise<Value>,
  dependencies: DependencyList,
): { value?: Value; error?: string } {
  const [state, setState] = useState<{ value?: Value; error?: string }>({});
  useEffect(() => {
    let isCurrent = true;
    read().then(
      (value) => isCurrent && setState({ value }),
      (error: unknown) => isCurrent && setState({ error: errorMessage(error) }),
    );
    return () => {
      isCurrent = false;
    };
    // biome-ignore lint/correctness/useExhaustiveDependencies: the caller lists what `read` depends on
  }, dependencies);
  return state;
}
