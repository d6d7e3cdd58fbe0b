/** Caches belong to an origin, which other copies of Reins may share. */
export const offlineCacheName = (scope: string, release: string): string => `reins ${scope} ${release}`;
