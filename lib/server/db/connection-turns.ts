// A pool's thread that began to compute while one of its transactions was open would keep the embedded database's one
// connection from everyone. So the thread queues for it here, and work that follows a statement runs within that turn.
import { Turns } from "@/lib/server/turns";

let turns: Turns | null = null;

export function queueForConnection(): void {
  turns = new Turns(1);
}

/** The turn lasts until what its end has woken is done. */
export async function takeConnectionTurn(): Promise<() => void> {
  const end = await turns?.take();
  return () => end && void setImmediate(end);
}

/** For long work that something other than a statement has woken. */
export async function betweenTransactions(): Promise<void> {
  (await takeConnectionTurn())();
}
