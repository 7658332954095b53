import type { MethodScreen, TraceScreen } from "../shared/contract";

type Props = { id: string; all: MethodScreen[]; lit: Partial<TraceScreen>; figureOnly?: boolean };

const GIVENS: Record<string, string> = {
  datasets: ".cdt-grid tbody th",
  methods: ".cdt-grid thead [data-column]",
  alpha: ".cdt-alpha [type=number]",
};

/** Lights parts of the grid and the diagram by a style rule, so that nothing is drawn again. */
export function Lit({ id, all, lit, figureOnly }: Props) {
  const { methods = [], rows, ties = [], givens = [] } = lit;
  const column = (method: number) => (method < 0 ? "th" : `[data-column="${all[method]?.id}"]`);
  // The header is row 1.
  const cell = (row: number, method: number) => `[aria-rowindex="${row + 2}"]>${column(method)}`;
  const cells = [
    ...methods.flatMap((method) => rows?.map((row) => cell(row, method)) ?? column(method)),
    ...ties.map(([row, method]) => cell(row, method)),
    ...givens.flatMap((given) => GIVENS[given] ?? []),
  ];
  const shapes = [
    ...(rows ? [] : methods).map((method) => `[data-methods="${method}"]`),
    ...(givens.includes("ruler") ? [".cdt-line-ruler", ".cdt-text-ruler"] : []),
  ];
  const rule = (within: string, selectors: string[], style: string) =>
    selectors.length ? `#${id} ${within}:is(${selectors.join()}){${style}}` : "";
  const accent = "--cdt-ink:var(--cdt-accent);--cdt-muted:var(--cdt-accent)";
  return (
    <style>
      {rule("", figureOnly ? [] : cells, "background:var(--cdt-lit)") +
        rule(".cdt-figure ", shapes, `${accent};stroke-width:2.5px;r:4.5px`) +
        rule(".cdt-figure text", shapes, "stroke:var(--cdt-accent);stroke-width:.6px")}
    </style>
  );
}
