import { Command } from "commander";
import { version } from "@/package.json";
import { registerAudit } from "./audit";
import { registerBackup, registerRestore } from "./backup";
import { registerEnv } from "./env";
import { registerExportCurriculum } from "./export-curriculum";
import { registerImport } from "./import";
import { registerImportRun } from "./import-run-log";
import { registerInspect } from "./inspect";
import { registerLabel } from "./label";
import { reportFailure } from "./output";
import { registerPhantom } from "./phantom";
import { registerReproduce } from "./reproduce";
import { registerResults } from "./results";
import { registerRollout } from "./rollout";
import { registerSelect } from "./select";
import { registerServe } from "./serve";
import { registerWorker } from "./worker";

const program = new Command("envcurator")
  .description("Pick, check and schedule the environments that an RL agent trains on.")
  .version(version)
  .showHelpAfterError("Add --help to see the options.");
registerServe(program);
registerSelect(program);
registerInspect(program);
registerImport(program);
registerLabel(program);
registerReproduce(program);
registerAudit(program);
registerBackup(program);
registerEnv(program);
registerExportCurriculum(program);
registerImportRun(program);
registerPhantom(program);
registerRestore(program);
registerResults(program);
registerRollout(program);
registerWorker(program);

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

await program.parseAsync().catch(reportFailure);
