-- AlterTable
ALTER TABLE "Pool" ADD COLUMN     "deletedAt" TIMESTAMPTZ(3);

-- AlterTable
ALTER TABLE "Job" ADD COLUMN     "keyUrl" TEXT;

-- AlterTable
ALTER TABLE "LabelRun" ADD COLUMN     "spent" DOUBLE PRECISION NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Labelling" ADD COLUMN     "labelledAt" TIMESTAMPTZ(3),
ADD COLUMN     "lease" TEXT,
ADD COLUMN     "reserved" INTEGER NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "JobHelper" (
    "lease" TEXT NOT NULL,
    "jobId" TEXT NOT NULL,
    "heartbeatAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "JobHelper_pkey" PRIMARY KEY ("lease")
);

-- CreateTable
CREATE TABLE "ReadToken" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ReadToken_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "JobHelper_jobId_idx" ON "JobHelper"("jobId");

-- CreateIndex
CREATE UNIQUE INDEX "ReadToken_hash_key" ON "ReadToken"("hash");

-- CreateIndex
CREATE INDEX "Labelling_runId_lease_idx" ON "Labelling"("runId", "lease");

-- CreateIndex
CREATE INDEX "Labelling_runId_labelledAt_idx" ON "Labelling"("runId", "labelledAt");

-- AddForeignKey
ALTER TABLE "JobHelper" ADD CONSTRAINT "JobHelper_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "Job"("id") ON DELETE CASCADE ON UPDATE CASCADE;
