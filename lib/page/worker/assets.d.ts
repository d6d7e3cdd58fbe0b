/** The bundler copies each of these files, and gives its address from the chunk that imports it. */
declare module '@wllama/wllama/esm/wasm/wllama.wasm' {
  const address: string;
  export default address;
}

declare module '@wllama/wllama-compat/wasm/*' {
  const address: string;
  export default address;
}
