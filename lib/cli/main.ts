import { Command } from "commander";
import { registerServe } from "./serve";

const program = new Command("envcurator");
registerServe(program);
await program.parseAsync();
