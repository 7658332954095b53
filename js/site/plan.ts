/** What cdtutor/site/building.py tells the page. Files are named from app/. */
export type Plan = {
  /** Changes with cdtutor's code, and so with the shape of a screen. */
  build: string;
  bundles: Record<string, string>;
  python: PythonPlan;
  /** JupyterLite's version. */
  lite: string;
  screens: Record<string, string>;
  firstSheet: string;
};

export type PythonPlan = {
  runtime: string;
  lock: string;
  /** The packs that the first edit needs, with cdtutor's first. */
  first: string[];
  /** Each other module's pack. */
  later: Record<string, string>;
  /** The size of the downloads that show as progress. */
  bytes: number;
};

/** The presenter's `Response`. There is no screen if it is as it was. */
export type News = {
  screen?: string;
  done: Record<string, number>;
  replies: [json: string, content?: Uint8Array][];
};
export type Link = { fragment?: string; refusal?: string };

export type ToWorker =
  | { kind: "start"; site: string; plan: Omit<Plan, "screens"> }
  | { kind: "open"; place: string; home: string; kept: string }
  | { kind: "message"; place: string; json: string; content?: ArrayBuffer }
  | { kind: "link"; place: string };

export type FromWorker =
  | { kind: "progress"; share: number }
  | { kind: "ready" }
  | { kind: "fetching" }
  | { kind: "failed"; reason: string }
  | { kind: "refused"; place: string; reason: string }
  | { kind: "news"; place: string; news: News }
  | { kind: "link"; link: Link };
