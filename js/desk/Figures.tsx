import type { OutcomeScreen } from "../shared/contract";

/** A step's key figures, each with what it was before the last edit. */
export function Figures({ figures }: { figures: OutcomeScreen["figures"] }) {
  return (
    <span class="cdt-outcome cdt-computed">
      {figures.map(([name, value, was]) => (
        <span key={name} data-figure={name}>
          {name && `${name} `}
          <b class={was ? "cdt-moved" : undefined}>{value}</b>
          {was ? <small>{` (was ${was})`}</small> : null}
        </span>
      ))}
    </span>
  );
}
