import type { ReactNode } from "react";
import { NumberInput } from "@/components/ui/number-input";
import { Select } from "@/components/ui/select";
import type { PoolDetail } from "@/lib/contracts/pools";
import { NO_GRADIENTS, type SelectionSettings } from "@/lib/core/selection/settings";
import type { EditSettings } from "@/lib/queries/selection-url";
import { BanControls, PinControls } from "./constraint-controls";
import { MoreControls } from "./more-controls";
import { SettingSlider } from "./setting-slider";
import { setProfile } from "./settings-edits";

interface Props {
  pool: PoolDetail;
  settings: SelectionSettings;
  edit: EditSettings;
}

const WEIGHTS = [
  { term: "coverage", label: "Coverage", help: "Rewards core abilities that earlier picks lack." },
  { term: "redundancy", label: "Redundancy", help: "Penalises a profile like an earlier pick's." },
  { term: "conflict", label: "Conflict", help: "Penalises a gradient that opposes an earlier pick's." },
] as const;

function Group({ title, note, children }: { title: string; note?: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className="space-y-1.5 px-3 py-2.5">
      <div className="flex items-baseline justify-between gap-2">
        <h2 className="font-semibold text-xs">{title}</h2>
        <span className="text-[10px] text-faint">{note}</span>
      </div>
      {children}
    </section>
  );
}

function describeMeasured({ pool, settings: { gradientSet } }: Props): string | undefined {
  const set = pool.gradientSets.find(({ id, isDefault }) => (gradientSet === null ? isDefault : id === gradientSet));
  return set && `${set.measured} measured`;
}

function GradientSelect({ pool: { gradientSets }, settings: { gradientSet }, edit }: Props): ReactNode {
  const value = gradientSet ?? gradientSets.find((set) => set.isDefault)?.id ?? NO_GRADIENTS;
  const options = [
    ...gradientSets.map(({ id, name }) => ({ value: id, label: name })),
    { value: NO_GRADIENTS, label: gradientSets.length > 0 ? "None: conflict off" : "None imported" },
  ];
  if (!options.some((option) => option.value === value)) options.push({ value, label: "Not in this pool" });
  return (
    <Select
      aria-label="Gradient set"
      className="w-full truncate"
      value={value}
      options={options}
      onChange={(id) => edit((old) => ({ ...old, gradientSet: id }))}
    />
  );
}

export function Controls(props: Props): ReactNode {
  const { pool, settings, edit } = props;
  const byHand = settings.method === "manual";
  const noGradients = settings.gradientSet === NO_GRADIENTS || pool.gradientSets.length === 0;
  const constraints = { poolId: pool.id, settings, edit };
  return (
    <div className="divide-y rounded-lg border bg-surface">
      {byHand && (
        <Group title="Subset" note="scored as AES would">
          <PinControls {...constraints} />
        </Group>
      )}
      <Group title="Weights" note="paper: 1, 1, 1; scaling ours">
        {WEIGHTS.map(({ term, label, help }) => (
          <SettingSlider
            key={term}
            label={label}
            help={help}
            max={3}
            inputMax={1000}
            origin={term === "conflict" && noGradients ? "off" : undefined}
            disabled={term === "conflict" && noGradients}
            value={settings.weights[term]}
            onChange={(weight) => edit((old) => ({ ...old, weights: { ...old.weights, [term]: weight } }))}
          />
        ))}
      </Group>
      {!byHand && (
        <Group title="Budget" note="paper: none; rounds ours">
          <NumberInput
            aria-label="Budget"
            className="w-full"
            integer
            min={1}
            placeholder="Until all is covered"
            value={settings.budget}
            onChange={(budget) => edit((old) => ({ ...old, budget }))}
            onClear={() => edit((old) => ({ ...old, budget: null }))}
          />
        </Group>
      )}
      <Group title="Frequency thresholds">
        <SettingSlider
          label="Core"
          help="An ability is core where at least this share of an environment's trajectories has it."
          origin="ours: 0.5"
          value={settings.profile.coreFrequency}
          onChange={(coreFrequency) => edit(setProfile({ coreFrequency }))}
        />
        <SettingSlider
          label="Minimum"
          help="Rarer abilities are dropped from a profile."
          origin="paper: 0.1"
          value={settings.profile.minFrequency}
          onChange={(minFrequency) => edit(setProfile({ minFrequency }))}
        />
      </Group>
      <Group title="Gradients" note={describeMeasured(props)}>
        <GradientSelect {...props} />
      </Group>
      <Group title={byHand ? "Bans" : "Pins and bans"} note={byHand ? undefined : "pins enter first"}>
        {!byHand && <PinControls {...constraints} />}
        <BanControls {...constraints} />
      </Group>
      <MoreControls profile={settings.profile} models={pool.models} edit={edit} />
    </div>
  );
}
