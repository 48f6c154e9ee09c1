import { run } from "./run";

// Prisma downloads its schema engine unless one is named, though generating a client never runs it.
run("prisma", ["generate", "--no-hints"], { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" });
