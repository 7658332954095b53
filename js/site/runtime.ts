/**
 * Starts Pyodide, for the page and for JupyterLite, from any file server. A server may compress
 * nothing, and may not know the types of .mjs and .wasm files, so the site has neither.
 */
export async function loadPyodide(options: { indexURL: string }) {
  const { indexURL } = options;
  const fetchPlainly = fetch.bind(globalThis);
  globalThis.fetch = async (url, ...rest) => {
    if (String(url) !== `${indexURL}pyodide.asm.wasm`) return fetchPlainly(url, ...rest);
    const packed = await fetchPlainly(`${url}.bin`);
    const wasm = packed.body?.pipeThrough(new DecompressionStream("gzip"));
    return new Response(wasm, { headers: { "Content-Type": "application/wasm" } });
  };
  const loader = import(`${indexURL}pyodide.js`);
  const core = import(`${indexURL}pyodide.asm.js`);
  const createPyodideModule = async (settings: object) => (await core).default(settings);
  return (await loader).loadPyodide({ ...options, createPyodideModule });
}
