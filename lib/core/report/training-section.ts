import { type Analysis, type MetricResult, SCOPE_LABELS, type ScopeResult } from "../experiments/analysis";
import { describeDirection } from "../experiments/direction";
import { asPercent, decimalsFor, formatEstimate, formatP } from "../experiments/tables";
import {
  type Block,
  columns,
  heading,
  paragraph,
  type Section,
  type Table,
  warning,
  withoutEmptyColumns,
} from "./document";
import type { ReportedExperiment, ReportInput } from "./input";
import { amount } from "./numbers";

function scoresTable(analysis: Analysis, metric: MetricResult, { scope, arms, notes }: ScopeResult): Table {
  const decimals = decimalsFor(arms.flatMap(({ score, comparison }) => [score, comparison?.difference ?? score]));
  const optional = ["Relative gain", "Difference", "Adjusted p", "Verdict"];
  const table: Table = {
    type: "table",
    caption: `${metric.metric}, ${SCOPE_LABELS[scope].toLowerCase()} (${describeDirection(metric.lowerIsBetter)})`,
    columns: [
      ...columns("name", "Arm"),
      ...columns("number", analysis.unit === "split" ? "Splits" : "Seeds", "Mean", ...optional.slice(0, -1)),
      ...columns("prose", "Verdict"),
    ],
    rows: arms.map(({ arm, score, gain, comparison }) => [
      arm,
      amount(score.n),
      formatEstimate(score, decimals),
      gain && formatEstimate(asPercent(gain), 1, true, "%"),
      comparison?.difference ? formatEstimate(comparison.difference, decimals, true) : null,
      formatP(comparison?.adjustedP),
      comparison?.statement ?? null,
    ]),
    note: [
      "± is a 95% t interval.",
      ...(analysis.reference
        ? [`Differences are from ${analysis.reference}, paired by ${analysis.unit}, and p has Holm's adjustment.`]
        : []),
      ...(analysis.base ? [`Relative gain is over ${analysis.base}.`] : []),
      ...notes,
    ].join(" "),
  };
  return withoutEmptyColumns(table, optional);
}

function experimentBlocks({ name, description, arm, analysis }: ReportedExperiment): Block[] {
  if (!analysis) return [heading(name), paragraph("Absent. No results have been imported into this experiment.")];
  const whose =
    arm === null ? "No plan says which arm trained on this selection." : `This selection is the arm "${arm}".`;
  return [
    heading(name),
    paragraph([description, whose, ...analysis.notes].filter(Boolean).join(" ")),
    ...analysis.leaks.map(({ environment, reason }) =>
      warning(`Leaked, and kept out of every mean: ${environment}. ${reason}`),
    ),
    ...analysis.metrics.flatMap((metric) => metric.scopes.map((scope) => scoresTable(analysis, metric, scope))),
  ];
}

export function trainingSection({ experiments }: ReportInput): Section {
  const absent = paragraph("Training results are absent: no experiment is linked to this selection.");
  return {
    title: "Training results",
    blocks: experiments.length > 0 ? experiments.flatMap(experimentBlocks) : [absent],
  };
}
