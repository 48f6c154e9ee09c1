"use client";

import { useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { NeedsData } from "@/components/pools/needs-data";
import { Button, LinkButton } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { exportLabels, getVocabulary, type VocabularySummary } from "@/lib/contracts/vocabulary";
import { countOf } from "@/lib/core/wording";
import { endpointQuery, endpointUrl } from "@/lib/queries/client";
import { AbilityTable } from "./ability-table";
import { History, UndoDialog } from "./history";
import { Proposals } from "./proposals";

const DOWNLOADS = {
  trajectories: "Labelled trajectories",
  profiles: "Profile table",
  transitions: "Transitions",
};

export function VocabularyPage({ poolId }: { poolId: string }): ReactNode {
  const query = useQuery(endpointQuery(getVocabulary, { params: { poolId } }));
  return (
    <>
      <PageHeader
        title="Vocabulary"
        description="Which raw labels count as one ability. Profiles follow each edit at once, and raw labels are never changed. Held-out environments count in nothing here."
        actions={query.data?.downloads.map((part) => (
          <LinkButton
            key={part}
            download
            href={endpointUrl(exportLabels, { params: { poolId }, query: { part } })}
            title="As it feeds profiles now, for envcurator select"
          >
            <Download aria-hidden /> {DOWNLOADS[part]}
          </LinkButton>
        ))}
      />
      <QueryBoundary query={query}>
        {(summary) => (
          <>
            {summary.leaks.length > 0 && <Leaks poolId={poolId} summary={summary} />}
            {summary.labels === 0 ? (
              <NeedsData poolId={poolId} what="abilities" />
            ) : (
              <>
                <Proposals poolId={poolId} />
                <AbilityTable poolId={poolId} summary={summary} />
              </>
            )}
            <History poolId={poolId} />
          </>
        )}
      </QueryBoundary>
    </>
  );
}

function Leaks({ poolId, summary }: { poolId: string; summary: VocabularySummary }): ReactNode {
  const [asking, setAsking] = useState(false);
  const { leaks, leakingEdits, version } = summary;
  const undo = leakingEdits.length > 0 && (
    <Button writes size="sm" onClick={() => setAsking(true)}>
      Undo {countOf(leakingEdits.length, "edit")}
    </Button>
  );
  return (
    <>
      <Notice tone="warn" title="Every new selection carries this notice" actions={undo}>
        {leaks.map((leak) => (
          <p key={leak}>{leak}</p>
        ))}
      </Notice>
      {asking && (
        <UndoDialog poolId={poolId} version={version} positions={leakingEdits} onClose={() => setAsking(false)}>
          These rest on environments that are now held out, or build on an edit that does. You can then look for merges
          again among the labels that remain.
        </UndoDialog>
      )}
    </>
  );
}
