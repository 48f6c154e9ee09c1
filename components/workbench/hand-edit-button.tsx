import { Pencil, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import type { SelectionSettings } from "@/lib/core/selection/settings";
import type { EditSettings } from "@/lib/queries/selection-url";
import type { Preview } from "@/lib/queries/selections";
import { pickedIds } from "./run-facts";

interface Props {
  settings: SelectionSettings;
  preview: Preview;
  edit: EditSettings;
}

/** Both directions add a history entry, so the browser's Back button recovers what was left. */
export function HandEditButton({ settings, preview: { run, isCurrent }, edit }: Props): ReactNode {
  const [earlierPins, setEarlierPins] = useState<string[]>([]);
  if (settings.method === "manual") {
    const pins = earlierPins.filter((id) => !settings.bans.includes(id));
    return (
      <Button onClick={() => edit((old) => ({ ...old, method: "aes", pins }), "push")}>
        <Undo2 aria-hidden /> Back to AES
      </Button>
    );
  }
  return (
    <Button
      className="transition-opacity! disabled:delay-300"
      disabled={!run || !isCurrent}
      onClick={() => {
        setEarlierPins(settings.pins);
        edit((old) => ({ ...old, method: "manual", pins: pickedIds(run!.result) }), "push");
      }}
    >
      <Pencil aria-hidden /> Edit by hand
    </Button>
  );
}
