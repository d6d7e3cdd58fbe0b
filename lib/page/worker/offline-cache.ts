/** Caches belong to an origin, which other copies of Reins may share. */
export const cacheNameOf = (scope: string, release: string): string => `reins ${scope} ${release}`;
