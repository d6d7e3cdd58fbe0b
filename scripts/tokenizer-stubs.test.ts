import { build } from 'esbuild';
import { expect, it } from 'vitest';
import { makeSmallVocabulary } from '../lib/cost/testing/small-vocabulary';
import { tokenizerStubs } from './tokenizer-stubs';

it.each(['browser', 'node'])('bundles a working open-weight tokenizer for %s, without ONNX', async (platform) => {
  const { outputFiles, metafile } = await build({
    entryPoints: ['lib/cost/vocabularies/open-weight.ts'],
    plugins: [tokenizerStubs],
    platform,
    format: 'iife',
    globalName: 'bundle',
    bundle: true,
    metafile: true,
    write: false,
    logLevel: 'error',
  });
  expect(Object.keys(metafile.inputs).join()).not.toMatch(/onnxruntime|sharp/);
  const { openVocabulary } = new Function(`${outputFiles[0].text}; return bundle`)();
  expect(openVocabulary('small', makeSmallVocabulary()).count('hello world!')).toBe(3);
});
