import {
  Activity,
  Bookmark,
  BookOpenText,
  ChartScatter,
  CircleCheck,
  FlaskConical,
  Globe,
  Layers,
  Lock,
  type LucideIcon,
  MessagesSquare,
  Play,
  Shapes,
  SlidersHorizontal,
  Split,
  Table2,
  Tags,
  Upload,
  WandSparkles,
  Waypoints,
} from "lucide-react";
import type { PoolDetail } from "@/lib/contracts/pools";
import { links } from "@/lib/queries/links";

export interface NavigationItem {
  label: string;
  icon: LucideIcon;
  href: (poolId: string) => string;
  /** The folders under the pool's address that belong to it; "" is the pool's own page. */
  segments: string[];
  count?: (pool: PoolDetail) => number;
}

/** In the order in which a study goes. */
export const NAVIGATION: { heading: string; purpose: string; items: NavigationItem[] }[] = [
  {
    heading: "Bring in",
    purpose: "Import rollout logs or ability tables, and set the evaluation environments aside.",
    items: [
      { label: "Import", icon: Upload, href: links.import, segments: ["import"] },
      {
        label: "Trajectories",
        icon: MessagesSquare,
        href: links.trajectories,
        segments: ["trajectories", "trajectory"],
        count: (pool) => pool.trajectories,
      },
      { label: "Outcomes", icon: CircleCheck, href: links.outcomes, segments: ["outcomes"] },
      {
        label: "Held-out split",
        icon: Lock,
        href: links.holdout,
        segments: ["holdout"],
        count: (pool) => pool.heldOut,
      },
    ],
  },
  {
    heading: "Profile",
    purpose: "Label what the agent does, with a model or by rules, unless your files already say.",
    items: [
      { label: "Labelling", icon: Tags, href: links.labelling, segments: ["labelling"] },
      { label: "Vocabulary", icon: BookOpenText, href: links.vocabulary, segments: ["vocabulary"] },
      { label: "Facets", icon: Shapes, href: links.facets, segments: ["facets"] },
    ],
  },
  {
    heading: "Explore",
    purpose: "See what each environment teaches, and which are alike or in conflict.",
    items: [
      {
        label: "Environments",
        icon: Table2,
        href: links.pool,
        segments: ["", "environment"],
        count: (pool) => pool.environments,
      },
      {
        label: "Abilities",
        icon: Waypoints,
        href: links.abilities,
        segments: ["abilities", "ability"],
        count: (pool) => pool.abilities,
      },
      { label: "Map", icon: ChartScatter, href: links.map, segments: ["map"] },
      { label: "Gradients", icon: Split, href: links.gradients, segments: ["gradients"] },
    ],
  },
  {
    heading: "Select",
    purpose: "Cover the abilities with few environments, and check the picks against chance.",
    items: [
      { label: "Workbench", icon: SlidersHorizontal, href: links.select, segments: ["select"] },
      {
        label: "Saved selections",
        icon: Bookmark,
        href: links.selections,
        segments: ["selections", "compare"],
        count: (pool) => pool.selections,
      },
    ],
  },
  {
    heading: "Fill gaps",
    purpose: "Reshape tasks that are too easy or too hard, or generate new ones.",
    items: [
      { label: "Live environments", icon: Play, href: links.live, segments: ["live", "bridges", "wrappers"] },
      { label: "Reshape", icon: WandSparkles, href: links.reshape, segments: ["reshape"] },
      { label: "Phantom worlds", icon: Globe, href: links.worlds, segments: ["worlds"] },
    ],
  },
  {
    heading: "Train",
    purpose: "Hand a curriculum to your trainer, follow the run and compare the results.",
    items: [
      { label: "Curricula", icon: Layers, href: links.curricula, segments: ["curricula"] },
      { label: "Runs", icon: Activity, href: links.runs, segments: ["runs"] },
      { label: "Experiments", icon: FlaskConical, href: links.experiments, segments: ["experiments"] },
    ],
  },
];
