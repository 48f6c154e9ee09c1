import type { ReactNode } from "react";

const STEPS = [
  ["Import", "Rollout logs or ability tables, and gradients if you have them."],
  ["Explore", "See what each environment teaches, and which are near-twins."],
  ["Hold out", "Set evaluation environments aside, so they cannot shape a selection."],
  ["Select", "Cover the pool's abilities with few environments, see why, and export."],
];

export function Welcome(): ReactNode {
  return (
    <header className="max-w-2xl py-6">
      <h1 className="font-semibold text-3xl tracking-tight">Choose the environments worth training on</h1>
      <p className="mt-3 text-[15px] text-muted leading-relaxed">
        EnvCurator shows which abilities a pool of RL environments teaches, then picks a small subset that covers them
        with little redundancy and little gradient conflict.
      </p>
    </header>
  );
}

export function WelcomeSteps(): ReactNode {
  return (
    <ol className="mt-6 grid gap-6 sm:grid-cols-4">
      {STEPS.map(([name, text], index) => (
        <li key={name} className="border-t pt-3">
          <p className="font-medium">
            <span className="mr-2 text-faint">{index + 1}</span>
            {name}
          </p>
          <p className="mt-1 text-muted">{text}</p>
        </li>
      ))}
    </ol>
  );
}
