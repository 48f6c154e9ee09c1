import { database } from "./client";

export async function deleteStepsExcept(jobId: string, key: string): Promise<void> {
  await database().jobStep.deleteMany({ where: { jobId, key: { not: key } } });
}
