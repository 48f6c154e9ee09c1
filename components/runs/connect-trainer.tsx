import { type ReactNode, useEffect, useState } from "react";
import { CopyButton } from "@/components/selections/copy-button";
import { Card } from "@/components/ui/card";

const PYTHON = `from envcurator import Curriculum

curriculum = Curriculum.load("curriculum.json", name="first run")
ticket = curriculum.sample()  # one for each group of rollouts
curriculum.observe(ticket, ["success", "failure"])`;

function Snippet({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <div className="min-w-0 space-y-1.5">
      <pre className="overflow-x-auto rounded-md bg-raised p-3 text-xs">{text}</pre>
      <CopyButton size="sm" label={label} text={() => text} />
    </div>
  );
}

export function ConnectTrainer(): ReactNode {
  const [origin, setOrigin] = useState("http://HOST:PORT");
  useEffect(() => setOrigin(location.origin), []);
  const shell = `pip install ./python  # in the EnvCurator checkout\nexport ENVCURATOR_URL='${origin}'\nexport ENVCURATOR_TOKEN='PASTE-THE-TOKEN'`;
  return (
    <Card
      title="Connect a trainer"
      description="The token is in the link that the server printed. Give the address by which the trainer's machine reaches this server. If it cannot, train anyway, and import envcurator-runs/RUN_ID.jsonl afterwards."
    >
      <div className="grid gap-3 lg:grid-cols-[4fr_5fr]">
        <Snippet label="Copy the commands" text={shell} />
        <Snippet label="Copy the Python" text={PYTHON} />
      </div>
    </Card>
  );
}
