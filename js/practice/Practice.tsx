import type { ComponentChildren } from "preact";
import { FileButton } from "../shared/FileButton";
import { Html } from "../shared/Html";
import { Status } from "../shared/Status";
import { Decision } from "./Decision";
import { Field } from "./Field";
import type { Key, Props } from "./fields";
import { MethodFields } from "./MethodFields";
import { PairBoxes } from "./PairBoxes";
import { Question } from "./Question";
import { RankGrid } from "./RankGrid";
import { saveWork } from "./saving";

export function Practice({ channel }: Props) {
  const { paper, questions, summary, ending } = channel.screen;
  const [first, second] = paper.methods;

  const button = (label: string, onClick: () => void) => (
    <button type="button" onClick={onClick}>
      {label}
    </button>
  );
  const number = (name: Key, prompt: string, label: string) => (
    <Question channel={channel} name={name} label={prompt}>
      <Field channel={channel} field={name} label={label} />
    </Question>
  );

  return (
    <div class="cdt-practice">
      <Html class="cdt-intro" html={paper.intro} />
      <div class="cdt-pages">
        {questions.rank_totals && (
          <div>
            {questions.ranks ? (
              <Step number={1} title="Rank" task="within each dataset; 1 is best">
                <Question channel={channel} name="ranks">
                  <RankGrid channel={channel} />
                </Question>
              </Step>
            ) : (
              <Step number={1} title="Rank" task="done: these are ranks already">
                <RankGrid channel={channel} />
              </Step>
            )}
            <Step number={2} title="Average" task="each method's total T and average rank R">
              <Question channel={channel} name="rank_totals" label="T">
                <MethodFields channel={channel} name="rank_totals" label="Rank total" />
              </Question>
              <Question channel={channel} name="avg_ranks" label="R">
                <MethodFields channel={channel} name="avg_ranks" label="Average rank" />
              </Question>
            </Step>
          </div>
        )}
        <div>
          <Step number={3} title="Friedman" task="null hypothesis: no method differs">
            {number("chi2", "χ²", "Chi-squared")}
            {number("df", "df", "Degrees of freedom")}
            <Question channel={channel} name="reject">
              <Decision channel={channel} />
            </Question>
            <details>
              <summary>Table of χ²</summary>
              <Html html={paper.chi2Table} />
            </details>
          </Step>
          <Step number={4} title="Critical difference">
            {number("q", "q", "q")}
            {number("cd", "CD", "CD")}
            <details>
              <summary>Table of q</summary>
              <Html html={paper.qTable} />
            </details>
          </Step>
          <Step number={5} title="Pairs" task="tick those that differ">
            <Question channel={channel} name="significant">
              <PairBoxes channel={channel} />
            </Question>
          </Step>
          <Step number={6} title="Groups" task={`as {${first}, ${second}} {…}, or none`}>
            <Question channel={channel} name="groups">
              <Field channel={channel} field="groups" label="Groups" size="line" />
            </Question>
          </Step>
        </div>
      </div>
      {ending && (
        <Step number={7} title="Conclusion">
          <Html html={ending} />
        </Step>
      )}
      <div class="cdt-foot">
        <Status channel={channel} />
        <p class="cdt-progress">{summary}</p>
        <div class="cdt-row">
          {button("Check all", () => channel.send({ type: "CheckAll" }))}
          {button("Save work", () => saveWork(channel))}
          <FileButton
            channel={channel}
            label="Open work"
            accept=".json,application/json"
            open={(_, content) => channel.send({ type: "OpenWork" }, { content })}
          />
        </div>
      </div>
    </div>
  );
}

type StepProps = { number: number; title: string; task?: string; children: ComponentChildren };

function Step({ number, title, task, children }: StepProps) {
  return (
    <div class="cdt-part">
      <div class="cdt-part-head">
        <h3>
          <span>{number}</span> {title}
        </h3>
        {task && <span class="cdt-aside">{task}</span>}
      </div>
      {children}
    </div>
  );
}
