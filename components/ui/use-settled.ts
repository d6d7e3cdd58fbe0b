import { useEffect, useState } from 'react';

/** The usual longest gap between the two clicks of a double-click. */
export const DOUBLE_CLICK_MS = 500;

/** False while a component is so new that a click on it was meant for whatever was there before. */
export function useSettled(): boolean {
  const [isSettled, setSettled] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(true), DOUBLE_CLICK_MS);
    return () => clearTimeout(timer);
  }, []);
  return isSettled;
}
