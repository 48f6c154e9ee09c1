import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { AbilityGraphChart } from "@/components/charts/ability-graph-chart";
import { BarChart, type BarSeries } from "@/components/charts/bar-chart";
import { FAINT, SERIES } from "@/components/charts/colors";
import { LinkButton } from "@/components/ui/button";
import { formatCount, formatPercent } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import type { EnvironmentDetail } from "@/lib/contracts/environments";
import { links } from "@/lib/queries/links";

const KINDS: BarSeries[] = [
  { key: "core", label: "Core", color: SERIES[0] },
  { key: "soft", label: "Soft", color: SERIES[0], style: "hatched" },
  { key: "dropped", label: "Dropped: too rare", color: FAINT, style: "outline" },
];

export function EnvironmentProfile({
  poolId,
  environment,
}: {
  poolId: string;
  environment: EnvironmentDetail;
}): ReactNode {
  const router = useRouter();
  const { profile, graph, labelledTrajectories, heldOut } = environment;
  if (profile === null) {
    return (
      <Notice title="No ability profile" actions={<LinkButton href={links.import(poolId)}>Import files</LinkButton>}>
        Selection by abilities cannot pick it until it has labelled trajectories or a row in a profile table.
      </Notice>
    );
  }
  // Ability pages leave held-out environments out, so an ability of this one may have no page.
  const open = heldOut ? undefined : (ability: string): void => router.push(links.ability(poolId, ability));
  const counted = profile.some(({ episodes }) => episodes !== null);
  return (
    <div className="grid gap-4 xl:grid-cols-2">
      <BarChart
        title="Ability profile"
        caption={
          counted
            ? "The share of labelled trajectories that contain each ability."
            : "Frequencies as an imported table states them."
        }
        valueLabel="Frequency"
        domain={[0, 1]}
        format={formatPercent}
        series={KINDS.filter(({ key }) => profile.some(({ kind }) => kind === key))}
        bars={profile.map(({ ability, frequency, kind, episodes, interval }) => ({
          id: ability,
          value: frequency,
          series: kind,
          interval,
          detail:
            episodes === null
              ? undefined
              : `${formatCount(episodes)} of ${formatCount(labelledTrajectories)} trajectories`,
        }))}
        onSelect={open}
      />
      <AbilityGraphChart
        title="Ability graph"
        caption={
          graph.edges.length > 0 ? "An arrow leads to the ability that directly follows." : "No transitions are known."
        }
        graph={graph}
        onSelect={open}
      />
    </div>
  );
}
