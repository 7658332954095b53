// Written by tools/write_contract.py from cdtutor/screens. Do not edit.

export type Reply =
  | NoticeReply
  | DownloadReply
  | DrawingReply
  | CodeReply
  | BokehReply;

export type SharedAction =
  | Ping
  | StartAfresh
  | BringBack
  | OpenWork
  | DownloadWork;

export type DeskAction =
  | TypeCell
  | RepairRow
  | MoveMethod
  | RenameDataset
  | RenameMethod
  | AddDataset
  | AddRanked
  | AddMethod
  | RemoveDataset
  | RemoveMethod
  | RemoveAllRows
  | ChooseLayout
  | ChooseRole
  | SwapRoles
  | ChooseRowUse
  | ChooseSource
  | ChooseDirection
  | ShowRows
  | CopyReading
  | AcceptPreview
  | CancelPreview
  | Paste
  | OpenTable
  | OpenExample
  | EmptyTable
  | AnswerQuestion
  | TypeAlpha
  | ChooseReading
  | ChooseOption
  | ChooseNouns
  | HoldPair
  | PointAtPair
  | Undo
  | Redo;

export type TutorAction =
  | TypeCell
  | RepairRow
  | MoveMethod
  | RenameDataset
  | RenameMethod
  | AddDataset
  | AddRanked
  | AddMethod
  | RemoveDataset
  | RemoveMethod
  | RemoveAllRows
  | ChooseLayout
  | ChooseRole
  | SwapRoles
  | ChooseRowUse
  | ChooseSource
  | ChooseDirection
  | ShowRows
  | CopyReading
  | AcceptPreview
  | CancelPreview
  | Paste
  | OpenTable
  | OpenExample
  | EmptyTable
  | AnswerQuestion
  | TypeAlpha
  | ChooseReading
  | ChooseOption
  | ChooseNouns
  | HoldPair
  | PointAtPair
  | Undo
  | Redo
  | ShowPanel
  | ShowStep
  | SetWhatIf
  | SetBand
  | CopyAsPython
  | ExportFile;

export type LessonAction =
  | TypeCell
  | RepairRow
  | MoveMethod
  | RenameDataset
  | RenameMethod
  | AddDataset
  | AddRanked
  | AddMethod
  | RemoveDataset
  | RemoveMethod
  | RemoveAllRows
  | ChooseLayout
  | ChooseRole
  | SwapRoles
  | ChooseRowUse
  | ChooseSource
  | ChooseDirection
  | ShowRows
  | CopyReading
  | AcceptPreview
  | CancelPreview
  | Paste
  | OpenTable
  | OpenExample
  | EmptyTable
  | AnswerQuestion
  | TypeAlpha
  | ChooseReading
  | ChooseOption
  | ChooseNouns
  | HoldPair
  | PointAtPair
  | Undo
  | Redo
  | Reveal
  | UseControl
  | RunBatch
  | SendBokeh;

export type PracticeAction =
  | WriteAnswer
  | WriteName
  | CheckAnswer
  | CheckAll
  | TakeHint
  | DrawAnother
  | WriteEntry
  | TakeEntry
  | ChangeEntry;

export type PartScreen =
  | HtmlScreen
  | FigureScreen
  | BesideScreen
  | ControlsScreen
  | PlotScreen
  | WorkbenchScreen;

export type AcceptPreview = {
  type: "AcceptPreview";
};

/** The browser chooses the id, so that the row can be typed in before Python answers. */
export type AddDataset = {
  type: "AddDataset";
  row: number;
  before?: number | null;
};

export type AddMethod = {
  type: "AddMethod";
  before?: number | null;
};

export type AddRanked = {
  type: "AddRanked";
  count: string;
  ranking: string;
};

/** None cancels the question. */
export type AnswerQuestion = {
  type: "AnswerQuestion";
  label: string | null;
};

export type AnswerScreen = {
  title: string;
  html: string;
  drawings: Array<DrawingScreen>;
  working: string;
};

export type AskScreen = {
  text: string;
  choices: Array<string>;
  canCancel: boolean;
  unfinished: UnfinishedScreen | null;
};

export type BandScreen = {
  text: string;
  most: number;
  step: number;
};

export type BesideScreen = {
  kind: "beside";
  columns: Array<Array<HtmlScreen | FigureScreen | BesideScreen | ControlsScreen | PlotScreen | WorkbenchScreen>>;
};

/** BokehJS is attached. */
export type BokehReply = {
  kind: "bokeh";
};

/** The latest work that was replaced. Repeating it goes round all of them. */
export type BringBack = {
  type: "BringBack";
};

export type CancelPreview = {
  type: "CancelPreview";
};

export type ChangeEntry = {
  type: "ChangeEntry";
};

export type CheckAll = {
  type: "CheckAll";
};

export type CheckAnswer = {
  type: "CheckAnswer";
  key: string;
};

export type ChooseDirection = {
  type: "ChooseDirection";
  value: "ranks" | "scores" | "higher" | "lower";
};

/** One of the preview's offers, counting from 0. */
export type ChooseLayout = {
  type: "ChooseLayout";
  number: number;
};

/** Each is a word and its plural, which may be left empty if it is regular. */
export type ChooseNouns = {
  type: "ChooseNouns";
  dataset: [string, string];
  method: [string, string];
};

export type ChooseOption = {
  type: "ChooseOption";
  name: "test" | "correction" | "control" | "omnibus" | "missing" | "notation";
  value: string | null;
};

export type ChooseReading = {
  type: "ChooseReading";
  value: "ranks" | "scores" | "higher" | "lower";
};

/** `column` counts the previewed table's columns from 0. */
export type ChooseRole = {
  type: "ChooseRole";
  column: number;
  role: string;
};

/** `number` counts the file's rows from 1. */
export type ChooseRowUse = {
  type: "ChooseRowUse";
  number: number;
  use: "results" | "left out" | "header";
};

export type ChooseSource = {
  type: "ChooseSource";
  name: "sheet" | "table" | "encoding";
  value: string;
};

export type CodeReply = {
  kind: "python";
  text: string;
};

export type ColumnScreen = {
  id: number;
  name: string;
};

/** A button has no stops. */
export type ControlScreen = {
  kind: "slider" | "menu" | "button";
  key: string;
  label: string;
  stops: Array<string>;
  position: number;
};

export type ControlsScreen = {
  kind: "controls";
  items: Array<ControlScreen>;
};

export type CopyAsPython = {
  type: "CopyAsPython";
};

export type CopyReading = {
  type: "CopyReading";
};

/** `stale` findings are of an earlier table. */
export type DeskScreen = {
  grid: GridScreen;
  nouns: NounsScreen;
  alpha: string;
  canUndo: boolean;
  canRedo: boolean;
  question: AskScreen | null;
  preview: PreviewScreen | null;
  held: PairScreen | null;
  pointed: PairScreen | null;
  stale: boolean;
  findings: FindingsScreen | null;
};

/** The file's content is attached. */
export type DownloadReply = {
  kind: "download";
  filename: string;
};

export type DownloadWork = {
  type: "DownloadWork";
};

export type DrawAnother = {
  type: "DrawAnother";
};

/** An SVG is attached, from which the browser makes the file that Python cannot. */
export type DrawingReply = {
  kind: "drawing";
  filename: string;
};

export type DrawingScreen = {
  width: number;
  svg: string;
};

export type EmptyTable = {
  type: "EmptyTable";
};

export type EntryMenu = {
  field: string;
  label: string;
  items: Array<[string, string]>;
};

/** `problem` says why the table was not taken; `choices` answer it, if it is a question. */
export type EntryScreen = {
  menus: Array<EntryMenu>;
  problem: string;
  choices: Array<string>;
};

export type ExportFile = {
  type: "ExportFile";
  suffix: string;
};

export type FaultScreen = {
  text: string;
  cells: Array<number>;
  repairs: Array<string>;
};

export type FigureScreen = {
  kind: "figure";
  caption: string;
  drawings: Array<DrawingScreen>;
};

export type FindingsScreen = {
  headline: string;
  flips: string;
  notes: Array<string>;
  drawings: Array<DrawingScreen>;
  hasRuler: boolean;
  methods: Array<MethodScreen>;
  order: Array<number>;
  outcomes: Array<OutcomeScreen>;
};

/** A row is its id, its name and its line: the cells, tab-separated, and then the order of merit (for ranks) or the ranks (for scores). `headings` head and foot the names. */
export type GridScreen = {
  reading: "ranks" | "scores" | "higher" | "lower";
  headings: [string, string];
  columns: Array<ColumnScreen>;
  rows: Array<[number, string, string]>;
  faults: Record<number, FaultScreen>;
  cellLength: number;
};

/** Hold the ruler against two methods, counted from 0; None lets go. */
export type HoldPair = {
  type: "HoldPair";
  pair: [number, number] | null;
};

/** There is no `band` for ranks, nor without a direction. */
export type HowSureScreen = {
  pair: [number, number];
  band: BandScreen | null;
  answers: Array<AnswerScreen>;
};

export type HtmlScreen = {
  kind: "html";
  html: string;
};

/** `home` names the place where the work is kept, if there is one. News goes at the top. */
export type KeepingScreen = {
  home: string;
  text: string;
  isNews: boolean;
  isKept: boolean;
  hasWork: boolean;
  earlier: number;
};

/** `progress` is how much of a simulation is done; None when none is running. */
export type LessonScreen = {
  title: string;
  question: string;
  choices: Array<string>;
  reveal: RevealScreen | null;
  progress: number | null;
  parts: Array<HtmlScreen | FigureScreen | BesideScreen | ControlsScreen | PlotScreen | WorkbenchScreen>;
};

export type MarkScreen = {
  status: string;
  verdict: string;
  feedback: string;
  cells: Array<number>;
  replies: Record<string, string>;
};

/** A pair is its two methods, the figure that decides it, whether they differ, and whether the last edit flipped that. */
export type MatrixScreen = {
  caption: string;
  pairs: Array<[number, number, string, boolean, boolean]>;
};

/** Each view numbers its actions, so that it can tell which of them a screen has taken in. */
export type Message = {
  view: string;
  number: number;
  action: Record<string, unknown>;
};

/** `position` is its average rank or its rank sum. */
export type MethodScreen = {
  id: number;
  name: string;
  position: string;
  was: string;
};

/** Within one row: by one place (−1 is better), or onto another method's place. */
export type MoveMethod = {
  type: "MoveMethod";
  row: number;
  column: number;
  by?: number;
  onto?: number | null;
};

/** Why an action was refused, or what it did. */
export type NoticeReply = {
  kind: "notice";
  text: string;
};

export type NounsScreen = {
  dataset: string;
  datasets: string;
  method: string;
  methods: string;
};

export type OpenExample = {
  type: "OpenExample";
  name: string;
};

export type OpenTable = {
  type: "OpenTable";
  filename: string;
};

export type OpenWork = {
  type: "OpenWork";
};

/** An item is its value, its label and whether it is out of reach. "" stands for None. */
export type OptionMenu = {
  name: "test" | "correction" | "control" | "omnibus" | "missing" | "notation";
  label: string;
  value: string;
  items: Array<[string, string, boolean]>;
};

/** Of one step. A figure is its name, its value and its earlier value. */
export type OutcomeScreen = {
  title: string;
  figures: Array<[string, string, string]>;
  hasMoved: boolean;
};

export type PairScreen = {
  a: number;
  b: number;
  text: string;
};

/** A row is its name, and then its scores. */
export type PaperScreen = {
  intro: string;
  corner: string;
  methods: Array<string>;
  rows: Array<Array<string>>;
  steps: Array<StepScreen>;
};

/** `row` is None on the methods' names, and `column` on the datasets'. */
export type Paste = {
  type: "Paste";
  text: string;
  row: number | null;
  column: number | null;
};

/** Finds out whether Python is there. */
export type Ping = {
  type: "Ping";
};

/** `bokeh` is its version. A line of the legend is a label, a kind of mark and its accent. */
export type PlotScreen = {
  kind: "plot";
  finding: string;
  bokeh: string;
  figure: string;
  colours: Record<string, string>;
  data: Array<SeriesScreen>;
  legend: Array<[string, string, boolean]>;
};

/** The same in passing. The held pair comes back afterwards. */
export type PointAtPair = {
  type: "PointAtPair";
  pair: [number, number] | null;
};

/** `work` is the content of a saved file. Either the form or the sitting is shown. */
export type PracticeScreen = {
  work: Record<string, unknown>;
  entry: EntryScreen | null;
  sitting: SittingScreen | null;
};

/** `roles` are those that it could have, each with its label. */
export type PreviewColumn = {
  name: string;
  role: string;
  roles: Array<[string, string]>;
};

/** `follows` is false where rows that are not shown come just before it. */
export type PreviewRow = {
  number: number;
  follows: boolean;
  use: "results" | "left out" | "header";
  cells: Array<string>;
};

/** `obstacle` says why the table cannot be used yet. `offers` answer the `question`. */
export type PreviewScreen = {
  title: string;
  menus: Array<SourceMenu>;
  question: string;
  offers: Array<string>;
  offer: number;
  reading: "ranks" | "scores" | "higher" | "lower" | null;
  readings: Record<"ranks" | "scores" | "higher" | "lower", string>;
  size: string;
  notes: Array<string>;
  obstacle: string;
  columns: Array<PreviewColumn>;
  moreColumns: number;
  rows: Array<PreviewRow>;
  rowCount: number;
  firstRow: number;
  page: number;
  code: string;
};

/** A field is its name and its label. A grid's come from the paper's rows instead. */
export type QuestionScreen = {
  name: string;
  label: string;
  prompt: string;
  control: "grid" | "cells" | "number" | "line" | "either" | "ticks" | "sentences";
  fields: Array<[string, string]>;
  hints: Array<string>;
  mark: MarkScreen | null;
};

export type Redo = {
  type: "Redo";
};

export type RemoveAllRows = {
  type: "RemoveAllRows";
};

export type RemoveDataset = {
  type: "RemoveDataset";
  row: number;
};

export type RemoveMethod = {
  type: "RemoveMethod";
  column: number;
};

export type RenameDataset = {
  type: "RenameDataset";
  row: number;
  text: string;
};

export type RenameMethod = {
  type: "RenameMethod";
  column: number;
  text: string;
};

export type RepairRow = {
  type: "RepairRow";
  row: number;
  label: string;
};

/** With the position of the prediction; None skips to the answer. */
export type Reveal = {
  type: "Reveal";
  choice: number | null;
};

export type RevealScreen = {
  predicted: string | null;
  answer: string;
  response: string;
  takeaway: string;
};

/** The browser asks for each batch of a simulation, so that other actions get their turn. */
export type RunBatch = {
  type: "RunBatch";
};

export type SendBokeh = {
  type: "SendBokeh";
};

export type SeriesScreen = {
  x: Array<number>;
  y: Array<number>;
  text: Array<string>;
};

/** The largest difference that is too small to matter, as it is typed. */
export type SetBand = {
  type: "SetBand";
  text: string;
};

export type SetWhatIf = {
  type: "SetWhatIf";
  name: "kind" | "n" | "copies" | "method" | "a" | "b";
  text: string;
};

export type ShowPanel = {
  type: "ShowPanel";
  name: "steps" | "what-if" | "tests" | "how-sure";
};

export type ShowRows = {
  type: "ShowRows";
  first: number;
};

/** None shows them all. */
export type ShowStep = {
  type: "ShowStep";
  number: number | null;
};

/** A question that is not open yet is absent. The diagram and the conclusion must be earned. */
export type SittingScreen = {
  paper: PaperScreen;
  questions: Record<string, QuestionScreen>;
  summary: string;
  diagram: Array<DrawingScreen>;
  conclusion: string;
  offersAnother: boolean;
  isWithheld: boolean;
  handingIn: string;
};

export type SourceMenu = {
  name: "sheet" | "table" | "encoding";
  label: string;
  value: string;
  options: Array<[string, string]>;
};

export type StartAfresh = {
  type: "StartAfresh";
};

/** A lookup is a printed table's name and its HTML. */
export type StepScreen = {
  number: number;
  title: string;
  task: string;
  questions: Array<string>;
  lookups: Array<[string, string]>;
};

/** `current` is None when all the steps are shown. */
export type StepsScreen = {
  current: number | null;
  shown: Array<WorkedScreen>;
};

export type SwapRoles = {
  type: "SwapRoles";
};

/** `choice` answers the question that the table last raised. */
export type TakeEntry = {
  type: "TakeEntry";
  choice?: number | null;
};

export type TakeHint = {
  type: "TakeHint";
  key: string;
  level: number;
};

export type TestsScreen = {
  menus: Array<OptionMenu>;
  html: string;
};

/** What one number came from: other numbers of its step, whole columns, the `rows` of those columns if only some, and `givens`, which are "datasets", "methods", "alpha" or "ruler". */
export type TraceScreen = {
  meaning: string;
  numbers: Array<number>;
  methods: Array<number>;
  rows: Array<number> | null;
  ties: Array<[number, number]>;
  givens: Array<string>;
};

export type TutorScreen = {
  grid: GridScreen;
  nouns: NounsScreen;
  alpha: string;
  canUndo: boolean;
  canRedo: boolean;
  question: AskScreen | null;
  preview: PreviewScreen | null;
  held: PairScreen | null;
  pointed: PairScreen | null;
  stale: boolean;
  findings: FindingsScreen | null;
  examples: Record<string, string>;
  example: string;
  readings: Record<"ranks" | "scores" | "higher" | "lower", string>;
  notation: OptionMenu;
  panel: "steps" | "what-if" | "tests" | "how-sure";
  steps: StepsScreen | null;
  whatIf: WhatIfScreen | null;
  tests: TestsScreen | null;
  howSure: HowSureScreen | null;
};

export type TypeAlpha = {
  type: "TypeAlpha";
  text: string;
  gesture?: string | null;
};

export type TypeCell = {
  type: "TypeCell";
  row: number;
  column: number;
  text: string;
  gesture?: string | null;
};

export type Undo = {
  type: "Undo";
};

/** What to say in place of the question while the learner is in these rows or columns. */
export type UnfinishedScreen = {
  ids: Array<number>;
  text: string;
};

export type UseControl = {
  type: "UseControl";
  key: string;
  position?: number;
};

export type WhatIfScreen = {
  settings: Record<"kind" | "n" | "copies" | "method" | "a" | "b", string>;
  title: string;
  html: string;
  drawings: Array<DrawingScreen>;
};

export type WorkbenchScreen = {
  grid: GridScreen;
  nouns: NounsScreen;
  alpha: string;
  canUndo: boolean;
  canRedo: boolean;
  question: AskScreen | null;
  preview: PreviewScreen | null;
  held: PairScreen | null;
  pointed: PairScreen | null;
  stale: boolean;
  findings: FindingsScreen | null;
  kind: "desk";
};

/** `lead` and `rest` hold the arithmetic. In them, `data-trace` is a position in `traces`. */
export type WorkedScreen = {
  number: number;
  why: string;
  lead: string;
  matrix: MatrixScreen | null;
  rest: string;
  asides: Array<string>;
  traces: Array<TraceScreen>;
};

export type WriteAnswer = {
  type: "WriteAnswer";
  field: string;
  text: string;
};

export type WriteEntry = {
  type: "WriteEntry";
  field: string;
  text: string;
};

export type WriteName = {
  type: "WriteName";
  text: string;
};
