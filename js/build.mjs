// Bundles each widget, and the site, into cdtutor/widgets/static. Name some to build only those.
import { build } from "esbuild";

const BUNDLES = {
  tutor: "tutor/index.tsx",
  lesson: "lesson/index.tsx",
  practice: "practice/index.tsx",
  site: "site/index.ts",
  "site-runtime": "site/runtime.ts",
  "site-worker": "site/worker.ts",
  "site-offline": "site/offline.ts",
};

const named = process.argv.slice(2);
const chosen = named.length ? named : Object.keys(BUNDLES);

await build({
  entryPoints: Object.fromEntries(chosen.map((name) => [name, BUNDLES[name]])),
  outdir: process.env.BUNDLES ?? "../cdtutor/widgets/static",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  loader: { ".woff2": "base64" },
  banner: { js: "/* Includes Preact and morphdom, under the MIT licence: see LICENSES.txt. */" },
  logLevel: "warning",
});
