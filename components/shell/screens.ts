import { type ComponentType, lazy } from 'react';
import { HOME, LESSONS_SCREEN, LIVE_SCREEN, TUNE_SCREEN, usePage } from '@/lib/page/store/page';
import { Playground } from '../playground/playground';

interface Screen {
  id: string;
  title: string;
  /** Renders the page's `main`. All but the playground are lazy, to keep the first load small. */
  Content: ComponentType;
}

const PLAYGROUND: Screen = { id: HOME, title: 'Playground', Content: Playground };

export const SCREENS: Screen[] = [
  PLAYGROUND,
  { id: LESSONS_SCREEN, title: 'Lessons', Content: lazy(() => import('../lessons/lessons')) },
  { id: TUNE_SCREEN, title: 'Tune', Content: lazy(() => import('../tune/tune')) },
  { id: 'audit', title: 'Audit', Content: lazy(() => import('../audit/audit')) },
];

const LIVE: Screen = { id: LIVE_SCREEN, title: 'Live', Content: lazy(() => import('../live/live')) };

export function useScreen(): Screen {
  const id = usePage(({ screen }) => screen);
  return [...SCREENS, LIVE].find((screen) => screen.id === id) ?? PLAYGROUND;
}
