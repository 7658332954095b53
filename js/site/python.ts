import type { FromWorker, Link, News, PythonPlan } from "./plan";
import { loadPyodide } from "./runtime";

/** cdtutor/site/visit.py. */
export type Visit = {
  open(place: string, home: string): string;
  take(place: string, snapshot: string, isRestored: boolean): boolean;
  receive(place: string, message: string, attachment: Uint8Array): News;
  look(place: string): News;
  snapshot(place: string): string;
  set_trouble(place: string, trouble: string): boolean;
  link(place: string): Link;
};

const START = `
import sys
from pyodide.ffi import JsBuffer, to_js
from cdtutor.site.on_demand import Fetcher, put_off

sys.dont_write_bytecode = True
put_off("urllib.request")
plain = lambda value: value.to_bytes() if isinstance(value, JsBuffer) else value
sys.meta_path.insert(0, Fetcher(later, lambda file: plain(fetch(file))))

from cdtutor.site.visit import Visit

visit = Visit()
lambda name, *arguments: to_js(getattr(visit, name)(*map(plain, arguments)))
`;

export async function startPython(
  app: string,
  plan: PythonPlan,
  tell: (news: FromWorker) => void,
): Promise<Visit> {
  let fail: (error: unknown) => void = () => {};
  // Pyodide only logs a download that failed, and then waits for ever.
  const failure = new Promise<never>((_, reject) => {
    fail = reject;
  });
  const download = counting(plan.bytes, (share) => tell({ kind: "progress", share }), fail);
  globalThis.fetch = async (url) => new Response(await download(String(url)));
  const options = { indexURL: app + plan.runtime, lockFileContents: plan.lock };
  const runtime = loadPyodide(options);
  const packs = Promise.all(plan.first.map(async (f) => (await fetch(app + f)).arrayBuffer()));
  const [pyodide, contents] = await Promise.race([Promise.all([runtime, packs]), failure]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const content of contents) pyodide.unpackArchive(content, "zip", { extractDir });

  const fetchPack = (file: string) => {
    tell({ kind: "fetching" });
    return fetchAtOnce(app + file);
  };
  const globals = pyodide.toPy({ later: plan.later, fetch: fetchPack });
  const call = pyodide.runPython(START, { globals });
  const methods = ["open", "take", "receive", "look", "snapshot", "set_trouble", "link"];
  const bound = methods.map((name) => [name, (...given: unknown[]) => call(name, ...given)]);
  return Object.fromEntries(bound);
}

/** A way to download that reports how much of all the downloads has arrived. */
function counting(total: number, report: (share: number) => void, fail: (e: unknown) => void) {
  const fetchPlainly = fetch.bind(globalThis);
  let arrived = 0;
  const download = async (url: string) => {
    const response = await fetchPlainly(url);
    if (!response.ok || !response.body) throw new Error(`${response.status} for ${url}`);
    const { readable, writable } = new TransformStream({
      transform(chunk, stream) {
        arrived += chunk.length;
        report(arrived / total);
        stream.enqueue(chunk);
      },
    });
    response.body.pipeTo(writable).catch(fail);
    return readable;
  };
  return (url: string) => {
    const body = download(url);
    body.catch(fail);
    return body;
  };
}

/** Python's import statement cannot wait for a promise, and a worker may block. */
function fetchAtOnce(url: string): Uint8Array | undefined {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? new Uint8Array(request.response) : undefined;
}
