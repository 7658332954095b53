import type { FindingsScreen } from "../shared/contract";

/** The conclusion and the key figures, which stay in sight while the table is edited. */
export function Findings({ findings, stale }: { findings: FindingsScreen | null; stale: boolean }) {
  return (
    <div class="cdt-findings">
      <p class="cdt-aside">
        {stale && findings && <strong class="cdt-stale-mark">Out of date</strong>}
        {findings?.firstLine}
      </p>
      <p class="cdt-headline cdt-computed" aria-live="polite">
        {findings?.headline ?? "No result yet."}
      </p>
      <div class="cdt-figures cdt-computed">
        {findings?.figures.map(([name, value, was]) => (
          <span key={name} data-figure={name}>
            {`${name} `}
            <b>{value}</b>
            {was ? <small>{` (was ${was})`}</small> : null}
          </span>
        ))}
      </div>
    </div>
  );
}
