// Builds the command and the library into dist/, and the page into out/. `npm run build -- cli` builds dist/ alone.
import { buildCli } from './build/bundles';
import { buildDeclarations } from './build/declarations';
import { unlessFresh } from './build/fingerprint';
import { buildPage } from './build/page';

const SHARED = ['lib', 'scripts', 'package.json', 'package-lock.json', 'tsconfig.json'];

await unlessFresh('dist/reins.js', SHARED, async () => {
  await buildCli('dist');
  buildDeclarations('dist/types');
});
if (!process.argv.includes('cli')) {
  await unlessFresh('out/index.html', [...SHARED, 'app', 'components', 'public', 'next.config.ts'], buildPage);
}
