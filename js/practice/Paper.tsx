import type { ComponentChildren } from "preact";
import type { StepScreen } from "../shared/contract";
import { Drawing } from "../shared/Drawing";
import { Html } from "../shared/Html";
import type { SittingProps } from "./fields";
import { Question } from "./Question";
import { RankGrid, tableWidth } from "./RankGrid";

const FRIEDMAN = 3;
const CONCLUSION = 7;

/** The ranks on the left, the tests on the right, and the conclusion beneath once it is earned. */
export function Paper({ channel, sitting }: SittingProps) {
  const { paper, questions, diagram, conclusion } = sitting;
  const steps = (from: number, before: number) =>
    paper.steps
      .filter(({ number }) => from <= number && number < before)
      .filter((step) => step.questions.some((name) => name in questions))
      .map((step) => (
        <Part key={step.number} {...step}>
          {step.questions.map((name) => {
            const question = questions[name];
            return (
              question && <Question key={name} channel={channel} name={name} question={question} />
            );
          })}
          {step.lookups.map(([name, html]) => (
            <details key={name}>
              <summary>{name}</summary>
              <Html html={html} />
            </details>
          ))}
        </Part>
      ));

  return (
    <>
      <Html class="cdt-intro" html={paper.intro} />
      <div class="cdt-pages">
        {paper.rows.length > 0 && (
          <div style={{ "--cdt-table": `${tableWidth(paper)}ch` }}>
            {paper.steps[0]?.number !== 1 && (
              <Part number={1} title="Rank" task="done: these are ranks already">
                <RankGrid channel={channel} paper={paper} />
              </Part>
            )}
            {steps(1, FRIEDMAN)}
          </div>
        )}
        <div>{steps(FRIEDMAN, CONCLUSION)}</div>
      </div>
      <div class="cdt-pages">
        <div>{steps(CONCLUSION, Infinity)}</div>
        {diagram.length > 0 && (
          <div class="cdt-part">
            <Drawing layouts={diagram} />
            <Html html={conclusion} />
          </div>
        )}
      </div>
    </>
  );
}

type PartProps = Pick<StepScreen, "number" | "title" | "task"> & { children: ComponentChildren };

function Part({ number, title, task, children }: PartProps) {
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
