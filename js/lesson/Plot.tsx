import { useEffect, useRef, useState } from "preact/hooks";
import type { PlotScreen } from "../shared/contract";
import { type Drawn, draw } from "./bokeh";
import type { LessonChannel } from "./LessonChannel";
import { themed, useTheme } from "./theme";

type Props = { channel: LessonChannel; plot: PlotScreen; progress: number | null };

export function Plot({ channel, plot, progress }: Props) {
  const target = useRef<HTMLDivElement>(null);
  const [drawn, setDrawn] = useState<Drawn | null>(null);
  const theme = useTheme();

  useEffect(() => {
    const box = target.current;
    if (!box || channel.isSaved) return;
    let wanted = true;
    const drawing = draw(channel, plot.bokeh, themed(plot.figure, plot.colours, box), box);
    drawing.then(
      (done) => wanted && setDrawn(done),
      (error) => wanted && channel.say(`The plot could not be drawn: ${error}`),
    );
    return () => {
      wanted = false;
      drawing.then((done) => done.remove());
    };
  }, [plot.figure, theme]);

  useEffect(() => drawn?.show(plot.data), [drawn, JSON.stringify(plot.data)]);

  return (
    <figure class="cdt-plot">
      <div class="cdt-row cdt-legend" aria-hidden="true">
        {plot.legend.map(([label, kind, accent]) => (
          <span key={label} class="cdt-field">
            <i class={`cdt-key-${kind}${accent ? " cdt-key-accent" : ""}`} />
            {label}
          </span>
        ))}
      </div>
      {channel.isSaved ? (
        <p class="cdt-aside">The plot is drawn when the cell is run.</p>
      ) : (
        <div ref={target} class="cdt-canvas" role="img" aria-label="A plot. Its finding follows." />
      )}
      <progress
        aria-label="Simulation"
        value={progress ?? 0}
        class={progress === null ? "cdt-idle" : undefined}
      />
      <figcaption class="cdt-computed" aria-live="polite" aria-busy={progress !== null}>
        {plot.finding}
      </figcaption>
    </figure>
  );
}
